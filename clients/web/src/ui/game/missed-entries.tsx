import { cellName } from '../../i18n/format';
import { nameOf } from '../../state/view';
import { allStrings } from '../all-strings';
import { useRoom } from '../context';
import { Icon, IconButton } from '../parts/icon';

/** What the clock or a bot has entered for a player at this device. */
export function MissedEntries() {
  const t = allStrings.value;
  const { view, missed } = useRoom();
  const entries = missed.entries.value;
  const last = entries[entries.length - 1];
  if (!last || view.room.phase === 'lobby') return null;
  return (
    <div class="notice missed" role="status">
      <Icon name={last.by === 'clock' ? 'clock' : 'bot'} />
      <p>
        <b>{last.by === 'clock' ? t.missed.byClock : t.missed.byBot}</b>{' '}
        {entries.length > 1 && `${t.missed.turns(entries.length)} `}
        {t.events.scored(nameOf(view, last.player), last.points, cellName(t, view.room.rules, last))}
      </p>
      <IconButton icon="close" label={t.close} onClick={() => missed.dismiss()} />
    </div>
  );
}
