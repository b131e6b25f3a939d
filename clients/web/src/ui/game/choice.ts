// What a choice of field has in common, on the board and on the whole sheet.
import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { strings } from '../../device/settings';
import { cellName } from '../../i18n/format';
import type { Scored } from '../../protocol';
import type { Offer } from '../../state/offers';
import type { Cell } from '../../state/turn-input';
import { type RoomState, useRoom } from '../context';

/** The choice in words, for a screen reader. */
export function choiceWords({ view }: RoomState, place: Cell, offer: Offer): string {
  const t = strings.value;
  const words = `${cellName(t, view.room.rules, place)}: ${t.points(offer.points)}`;
  return offer.isDouble ? `${words}, ${t.sheet.double}` : words;
}

export function choiceAttributes(
  { table }: RoomState,
  place: Cell,
  isPicked: boolean,
): JSX.HTMLAttributes<HTMLButtonElement> & Record<`data-${string}`, unknown> {
  return {
    'aria-pressed': isPicked,
    'aria-disabled': !table.canAct.value,
    'aria-busy': isPicked && table.pending.type.value === 'score',
    'data-field': place.field,
    'data-column': place.column,
  };
}

/** The entry to point out: the last one, unless its maker is to move again. */
export function useFreshEntry(): Scored | null {
  const { table } = useRoom();
  return useComputed(() => {
    const [entry, turn] = [table.lastEntry.value, table.turn.value];
    const isOverwritten = turn?.player === entry?.player && turn?.awaits === 'move';
    return turn && !isOverwritten ? entry : null;
  }).value;
}
