// What a player must not miss. Unlike a notice, a sign stays until it has been seen to.
import { strings } from '../device/settings';
import { cellName } from '../i18n/format';
import { nameOf } from '../state/view';
import { useRoom } from './context';
import { Icon, IconButton } from './parts/icon';

/** It lies on a dialog's title, so that nothing in the dialog moves. */
export function TurnSign() {
  const { isTurnBehindPanel, open } = useRoom();
  if (!isTurnBehindPanel.value) return null;
  return (
    <button type="button" class="button primary turn-sign" onClick={() => open(null)}>
      {strings.value.turn.toTheDice}
    </button>
  );
}

export function MissedSign() {
  const t = strings.value;
  const { view, missed } = useRoom();
  const entries = missed.entries.value;
  const last = entries[entries.length - 1];
  if (!last || view.room.phase === 'lobby') return null;
  return (
    <div class="notice missed" role="status">
      <Icon name={last.by === 'clock' ? 'clock' : 'bot'} />
      <p>
        <b>{last.by === 'clock' ? t.turn.missedByClock : t.turn.missedByBot}</b>{' '}
        {entries.length > 1 && `${t.turn.missedTurns(entries.length)} `}
        {t.events.scored(nameOf(view, last.player), last.points, cellName(t, view.room.rules, last))}
      </p>
      <IconButton icon="close" label={t.close} onClick={() => missed.dismiss()} />
    </div>
  );
}
