import { strings } from '../../device/settings';
import type { PlayerId } from '../../protocol';
import type { Cell as Place } from '../../state/turn-input';
import { useRoom } from '../context';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';
import { choiceAttributes, choiceWords, useFreshEntry } from './choice';

/** An open cell that the mover at this device can fill. In a dialog it only picks, and leads back to the dice. */
function Offer({ place, points, isDouble }: { place: Place; points: number; isDouble: boolean }) {
  const room = useRoom();
  const { input, panel, open } = room;
  const isPicked = input.isPicked(place);

  function tap(): void {
    if (panel.value) input.pick(place);
    else input.tap(place);
    open(null);
  }

  return (
    <button
      type="button"
      class={classes('cell', { double: isDouble, zero: points === 0 })}
      aria-label={choiceWords(room, place, { points, isDouble })}
      {...choiceAttributes(room, place, isPicked)}
      onClick={tap}
    >
      {points}
      {isPicked && <Icon name="check" />}
    </button>
  );
}

/** What the dice would give is in pencil, and comes from the server like every score. */
function OpenCell({ place }: { place: Place }) {
  const t = strings.value.sheet;
  const { table, view } = useRoom();
  const points = view.turn?.columns.includes(place.column) ? view.turn.options[place.field] : undefined;
  if (points === undefined) return <span class="unseen">{t.open}</span>;
  const isDouble = view.turn?.doubles.includes(place.field) ?? false;
  if (table.isMyTurn.value) return <Offer place={place} points={points} isDouble={isDouble} />;
  return (
    <span class={classes('cell preview', { double: isDouble, zero: points === 0 })}>
      <span class="unseen">{t.wouldGive} </span>
      {points}
    </span>
  );
}

function Entry({ player, place, points }: { player: PlayerId; place: Place; points: number }) {
  const fresh = useFreshEntry();
  const isFresh = fresh?.player === player && fresh.field === place.field && fresh.column === place.column;
  return <span class={classes('cell entry', { fresh: isFresh })}>{points}</span>;
}

/** Only the open cells that the mover may write in follow the dice. */
export function Cell({ player, place, isWritable }: { player: PlayerId; place: Place; isWritable: boolean }) {
  const entry = useRoom().view.sheets[player]?.columns[place.column]?.fields[place.field];
  if (entry !== undefined) return <Entry player={player} place={place} points={entry} />;
  return isWritable ? <OpenCell place={place} /> : <span class="unseen">{strings.value.sheet.open}</span>;
}
