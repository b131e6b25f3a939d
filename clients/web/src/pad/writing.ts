// Who may write what for own dice. The points themselves come from the server.

import type { Cell } from '../play/turn-input';
import { turnFor } from '../room/client/turn-focus';
import type { Field, PlayerId, Turn, View } from '../shared/protocol';

/** A cell of somebody's sheet. */
export interface PadCell extends Cell {
  player: PlayerId;
}

export interface Value {
  points: number;
  /** Undefined where the points say it. */
  isDouble: boolean | undefined;
}

/** False once the clock or a stand-in has thrown for that seat. */
export function isByHand({ players }: Pick<View, 'players'>, turn: Turn | null): turn is Turn {
  return turn !== null && turn.throws === 0 && players[turn.player]?.own_dice === true;
}

/** Whether the rules take an entry there now, be it out of turn. */
export function isWritable(view: View, { player, field, column }: PadCell): boolean {
  const turn = turnFor(view, player);
  const isNext = view.sheets[player]?.columns[column]?.next?.includes(field) ?? false;
  return isNext && isByHand(view, turn) && turn.awaits === 'move';
}

/** Undefined unless the cell holds an entry for own dice. */
export function writtenAt({ sheets }: Pick<View, 'sheets'>, { player, field, column }: PadCell) {
  const sums = sheets[player]?.columns[column];
  const said = sums?.written?.[field];
  return said && { double: false, extra: 0, bonus_throws: 0, ...said, points: sums.fields[field] ?? 0 };
}

/** Whether five alike bring an extra there, or are a joker. */
export function mayBeFiveAlike({ room, sheets }: View, { player, field, column }: PadCell): boolean {
  const hasItsFive = sheets[player]?.columns[column]?.fields.five_of_a_kind !== undefined;
  return hasItsFive && field !== 'five_of_a_kind' && room.values?.five_alike[field] !== undefined;
}

/** The open fields to which an entry can be moved. */
export function otherFields({ room, sheets }: View, { player, column }: PadCell): Field[] {
  if ((room.rules.field_orders[column] ?? 'free') !== 'free') return [];
  return room.rules.fields.filter((field) => sheets[player]?.columns[column]?.fields[field] === undefined);
}

/** In rising order, and the doubles last. The mover's own turn knows what a forced joker rules out. */
export function valuesFor(view: View, cell: PadCell, isFiveAlike: boolean): Value[] {
  const { player, field } = cell;
  const { plain = {}, doubles = {}, five_alike = {} } = view.room.values ?? {};
  const turn = turnFor(view, player);
  const knowsCell = turn?.player === player && turn.columns.length === 1 && isWritable(view, cell);
  const legal = knowsCell ? turn.values?.[field] : undefined;
  const listed = (all: number[] = [], isDouble?: boolean): Value[] =>
    all.filter((points) => legal?.includes(points) ?? true).map((points) => ({ points, isDouble }));
  return isFiveAlike ? listed(five_alike[field]) : [...listed(plain[field], false), ...listed(doubles[field], true)];
}

/** Whom the giver may pick. It is empty if the rules leave no choice, or no turn follows. */
export function recipientsToPick({ room, players }: View, giver: PlayerId): PlayerId[] {
  const { gift_policy, gift_choice } = room.rules;
  const opponents = room.seats.filter((each) => each !== giver && !players[each]?.left && !players[each]?.catching_up);
  const needed = { one: 1, split: 2, all: Number.POSITIVE_INFINITY, none: Number.POSITIVE_INFINITY }[gift_policy];
  return room.phase === 'playing' && gift_choice === 'giver' && opponents.length > needed ? opponents : [];
}
