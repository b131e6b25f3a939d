import type { DailyPlay, DailyRound } from '../shared/protocol';

/** A square for each round that threw away less than so many points. */
const SQUARES: [below: number, square: string][] = [
  [0.5, '🟩'],
  [2, '🟨'],
  [6, '🟧'],
];
const SQUARE_OF_BLUNDER = '🟥';

/** It gives away neither dice nor fields. */
export function squaresOf({ rounds }: DailyPlay): string {
  return rounds.map(({ cost }) => SQUARES.find(([below]) => cost < below)?.[1] ?? SQUARE_OF_BLUNDER).join('');
}

export interface Parting {
  round: number;
  mine: DailyRound;
  theirs: DailyRound;
}

/** The first round that two who began alike ended with different entries. */
export function partingOf(me: DailyPlay, other: DailyPlay): Parting | null {
  for (const [index, mine] of me.rounds.entries()) {
    const theirs = other.rounds[index];
    if (theirs && (theirs.field !== mine.field || theirs.points !== mine.points))
      return { round: index + 1, mine, theirs };
  }
  return null;
}
