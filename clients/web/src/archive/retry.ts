// A costly position, to be played again.
import type { PlayerId, RatedMove, View } from '../protocol';
import type { GameRecord, Mistake } from './documents';
import { viewAfter } from './replay';

const REGULAR_THROWS = 3;

export type Puzzle = Mistake & { moves: RatedMove[] };

/** Those that the person made, in the order of the game. */
export function puzzlesOf(mistakes: Mistake[]): Puzzle[] {
  return mistakes.filter((mistake): mistake is Puzzle => mistake.moves !== undefined).sort((a, b) => a.step - b.step);
}

/** The room as it was when the player had to decide. */
export function viewBefore(record: GameRecord, player: PlayerId, step: number): View {
  const index = record.moves.findIndex((move) => move.step === step && 'player' in move && move.player === player);
  return viewAfter(record, index);
}

export function throwsLeftIn({ throws }: Puzzle): number {
  return Math.max(0, REGULAR_THROWS - throws);
}

/** The coach lists holds of the same faces once, whichever dice show them. */
export function throwHolding({ dice, moves }: Puzzle, held: number[]): RatedMove | undefined {
  const facesAt = (positions: number[]): string => String(positions.map((position) => dice[position]).sort());
  return moves.find((move) => move.type === 'roll' && facesAt(move.held) === facesAt(held));
}

export function costOf({ best }: Puzzle, move: RatedMove): number {
  return Math.max(0, best.expected - move.expected);
}
