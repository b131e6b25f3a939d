import { strings } from '../../device/settings';
import type { PlayerId } from '../../protocol';
import { type Offer, offerAt } from '../../state/offers';
import type { Cell as Place } from '../../state/turn-input';
import { useRoom } from '../context';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';
import { choiceAttributes, choiceWords, useFreshEntry } from './choice';

/** An open cell that the mover at this device can fill. In a dialog it only picks, and leads back to the dice. */
function OfferedCell({ place, offer }: { place: Place; offer: Offer }) {
  const { points, isDouble } = offer;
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
      aria-label={choiceWords(room, place, offer)}
      {...choiceAttributes(room, place, isPicked)}
      onClick={tap}
    >
      {points}
      {isPicked && <Icon name="check" />}
    </button>
  );
}

/** What the dice would give is in pencil. */
function OpenCell({ place }: { place: Place }) {
  const t = strings.value.sheet;
  const { table, view } = useRoom();
  const offer = offerAt(view.turn, place);
  if (!offer) return <span class="unseen">{t.open}</span>;
  if (table.isMyTurn.value) return <OfferedCell place={place} offer={offer} />;
  const { points, isDouble } = offer;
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
