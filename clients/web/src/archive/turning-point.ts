import type { PlayerId, Scored } from '../protocol';
import type { GameRecord, GameReview } from './documents';

export interface TurningPoint {
  /** In `win_chances`. */
  index: number;
  entry: Scored;
  winner: PlayerId;
  before: number;
  after: number;
}

export function turningPointOf(record: GameRecord, review: GameReview): TurningPoint | null {
  const index = review.turning_point ?? 0;
  // The chances begin with those at the start, and so are one ahead of the entries.
  const { step, player } = review.entries[index - 1] ?? {};
  const entry = record.moves.find((move) => move.type === 'scored' && move.step === step && move.player === player);
  const [winner = ''] = record.winners;
  const [before, after] = review.players[winner]?.win_chances.slice(index - 1) ?? [];
  if (entry?.type !== 'scored' || before === undefined || after === undefined) return null;
  return { index, entry, winner, before, after };
}
