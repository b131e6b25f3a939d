import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { FilledCell } from '../../pad/filled-cell';
import { type RoomScope, useRoom } from '../../room/context';
import { strings } from '../../shared/browser/settings';
import { cellName } from '../../shared/i18n/format';
import type { Field, PlayerId, Scored } from '../../shared/protocol';
import { classes } from '../../shared/ui/classes';
import { Icon } from '../../shared/ui/icon';
import { type Offer, offerAt } from '../offers';
import type { Cell } from '../turn-input';

/** The choice in words, for a screen reader. */
export function choiceWords({ view }: RoomScope, place: Cell, offer: Offer): string {
  const t = strings.value;
  const words = `${cellName(t, view.room.rules, place)}: ${t.points({ n: offer.points })}`;
  return [words, offer.isDouble && t.sheet.double, offer.extra > 0 && t.sheet.extraOf({ points: offer.extra })]
    .filter(Boolean)
    .join(', ');
}

export function Extra({ offer }: { offer: Offer }) {
  return offer.extra > 0 ? <span class="extra">+{offer.extra}</span> : null;
}

/** The cell that the coach advises, if it is one of this field. */
export function advisedCell({ hints }: RoomScope, field: Field): Cell | null {
  const best = hints.best.value;
  return best?.type === 'score' && best.field === field ? best : null;
}

export function choiceAttributes(
  { server }: RoomScope,
  place: Cell,
  isPicked: boolean,
): JSX.HTMLAttributes<HTMLButtonElement> & Record<`data-${string}`, unknown> {
  return {
    'aria-pressed': isPicked,
    'aria-disabled': !server.canAct.value,
    'aria-busy': isPicked && server.pending.value === 'score',
    'data-field': place.field,
    'data-column': place.column,
  };
}

/** The entry to point out: the last one, unless its maker is to move again. */
export function useFreshEntry(): Scored | null {
  const { focus } = useRoom();
  return useComputed(() => {
    const [entry, turn] = [focus.lastEntry.value, focus.turn.value];
    const isOverwritten = turn?.player === entry?.player && turn?.awaits === 'move';
    return turn && !isOverwritten ? entry : null;
  }).value;
}

/** An open cell that the mover at this device can fill. In a dialog it only picks, and leads back to the dice. */
function OfferedCell({ place, offer }: { place: Cell; offer: Offer }) {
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
      class={classes('cell', {
        double: isDouble,
        zero: points + offer.extra === 0,
        advised: advisedCell(room, place.field)?.column === place.column,
      })}
      aria-label={choiceWords(room, place, offer)}
      {...choiceAttributes(room, place, isPicked)}
      onClick={tap}
    >
      {points}
      <Extra offer={offer} />
      {isPicked && <Icon name="check" />}
    </button>
  );
}

/** An empty cell of the mover, with what the dice would score there. */
function OpenCell({ place }: { place: Cell }) {
  const t = strings.value.sheet;
  const { focus, view } = useRoom();
  const offer = offerAt(view.turn, place);
  if (!offer) return <span class="unseen">{t.open}</span>;
  if (focus.isMyTurn.value) return <OfferedCell place={place} offer={offer} />;
  const { points, isDouble } = offer;
  return (
    <span class={classes('cell preview', { double: isDouble, zero: points === 0 })}>
      <span class="unseen">{t.wouldGive} </span>
      {points}
    </span>
  );
}

function Entry({ player, place, points }: { player: PlayerId; place: Cell; points: number }) {
  const fresh = useFreshEntry();
  const isFresh = fresh?.player === player && fresh.field === place.field && fresh.column === place.column;
  return <FilledCell cell={{ player, ...place }} points={points} isFresh={isFresh} />;
}

/** Only the open cells that the mover may write in are redrawn on a throw. */
export function SheetCell({ player, place, isWritable }: { player: PlayerId; place: Cell; isWritable: boolean }) {
  const entry = useRoom().view.sheets[player]?.columns[place.column]?.fields[place.field];
  if (entry !== undefined) return <Entry player={player} place={place} points={entry} />;
  return isWritable ? <OpenCell place={place} /> : <span class="unseen">{strings.value.sheet.open}</span>;
}
