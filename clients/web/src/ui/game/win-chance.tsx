import { strings } from '../../device/settings';
import { percent } from '../../i18n/format';
import type { PlayerId } from '../../protocol';
import { useRoom } from '../context';
import { Icon } from '../parts/icon';

/** A figure, and for the standings a bar, which needs no room of its own. */
export function WinChance({ player }: { player: PlayerId }) {
  const { table } = useRoom();
  const chance = table.winChances.value?.[player];
  if (chance === undefined || table.players.value[player]?.left) return null;
  const figure = percent(chance, true);
  const label = `${strings.value.players.chance}: ${figure}`;
  return (
    <small class="win-chance" role="img" aria-label={label} title={label} style={{ '--share': chance }}>
      <span>
        <Icon name="crown" />
        {figure}
      </span>
    </small>
  );
}
