// What the dice on the table would give. It all comes from the server, like every score.
import type { Field, Turn, View } from '../shared/protocol';
import type { Cell } from './turn-input';

export interface Offer {
  points: number;
  isDouble: boolean;
  /** For another five of a kind, on top of the points. */
  extra: number;
}

/** For a cell that is open; null where the rules do not allow it now. */
export function offerAt(turn: Turn | null, { field, column }: Cell): Offer | null {
  if (!turn?.columns.includes(column)) return null;
  // Where every column offers the same, the server leaves `cells` out.
  const offers = turn.cells
    ? turn.cells.find((cell) => cell.column === column)
    : { ...turn, extra: 0, extra_in: undefined };
  const points = offers?.options[field];
  if (!offers || points === undefined) return null;
  return {
    points,
    isDouble: offers.doubles.includes(field),
    extra: (offers.extra_in ?? field) === field ? offers.extra : 0,
  };
}

export function bestDouble({ doubles, options }: Turn): Field | undefined {
  return [...doubles].sort((a, b) => (options[b] ?? 0) - (options[a] ?? 0))[0];
}

/** The most that the dice would earn as another five of a kind. */
export function extraOnOffer({ cells = [] }: Turn): number {
  return Math.max(0, ...cells.map(({ extra }) => extra));
}

/** The one field that the order of filling leaves, if it leaves no choice. */
export function dueField({ cells = [] }: Turn): Field | undefined {
  const [field, ...others] = new Set(cells.flatMap(({ options }) => Object.keys(options) as Field[]));
  return others.length === 0 ? field : undefined;
}

export function areFiveAlike(dice: number[]): boolean {
  return new Set(dice).size === 1;
}

export function isJoker({ room, sheets }: View, { player, dice, columns }: Turn): boolean {
  const hasItsFive = (column: number): boolean => sheets[player]?.columns[column]?.fields.five_of_a_kind !== undefined;
  return room.rules.joker !== 'none' && areFiveAlike(dice) && columns.some(hasItsFive);
}
