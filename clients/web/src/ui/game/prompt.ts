// The two lines above the dice: whose turn it is, and what to do or what just happened.
import { describeEvent } from '../../i18n/describe';
import type { Strings } from '../../i18n/en';
import { cellName, markedName } from '../../i18n/format';
import type { Turn, View } from '../../protocol';
import type { Hand } from '../../state/hand';
import type { Table } from '../../state/table';
import { nameOf } from '../../state/view';

export function headline(t: Strings, table: Table, view: View): string {
  const mover = view.turn?.player ?? '';
  const name = markedName(t, nameOf(view, mover), view.players[mover]?.bot);
  if (table.isMine(mover)) return t.turn.yours(name);
  if (view.players[mover]?.stand_in) return t.bots.playsFor(name);
  if (!view.players[mover]?.connected) return t.turn.absent(name);
  return view.turn?.awaits === 'gift' ? t.turn.choosesGift(name) : t.turn.theirs(name);
}

export function lastMove(t: Strings, table: Table, view: View): string {
  const event = table.history.lastEntry.value;
  return event ? describeEvent(t, { event: { ...event, to: [] }, view }) : '';
}

/** What the mover can do with the dice that lie there. */
export function advice(t: Strings, hand: Hand, { room }: View, turn: Turn): string {
  const picked = hand.picked.value;
  if (picked) {
    const losesDouble = turn.doubles.length > 0 && !turn.doubles.includes(picked.field);
    const say = losesDouble ? t.turn.confirmWithoutDouble : t.turn.confirm;
    return say(cellName(t, room.rules, picked), turn.options[picked.field] ?? 0);
  }
  const [double] = [...turn.doubles].sort((a, b) => (turn.options[b] ?? 0) - (turn.options[a] ?? 0));
  if (double) return t.turn.double(t.fields[double], turn.options[double] ?? 0);
  if (turn.throws_left === 0 && hand.bonusThrows.value === 0) return t.turn.mustFill;
  if (hand.holdsAll.value) return t.turn.holdsAll;
  return turn.throws_left > 0 ? t.turn.holdOrFill : t.turn.fillOrBonus;
}
