import { viewAfter } from '../history/record-views';
import type {
  GameRecord,
  GameReview,
  Ledger,
  Mistake,
  Participant,
  PlayerId,
  RatedMove,
  Scored,
  View,
} from '../shared/protocol';

type Parts = Pick<Ledger, 'start' | 'luck' | 'gifts' | 'mistakes' | 'unplayed'>;

const tenths = (points: number): number => Math.round(points * 10);

/** A score's parts with their signs, rounded to tenths so that they still add up: luck takes the remainder. */
export function partsOf(ledger: Ledger): Parts {
  const [start, gifts] = [tenths(ledger.start), tenths(ledger.gifts)];
  const [mistakes, unplayed] = [0 - tenths(ledger.mistakes), 0 - tenths(ledger.unplayed)];
  const luck = tenths(ledger.total) - start - gifts - mistakes - unplayed;
  return { start: start / 10, luck: luck / 10, gifts: gifts / 10, mistakes: mistakes / 10, unplayed: unplayed / 10 };
}

/** Luck is compared only among those who played to the end with the server's dice: fewer turns leave less room for it. */
export function luckiestOf(record: GameRecord, review: GameReview): { players: PlayerId[]; luck: number } | null {
  const finishers = record.players.flatMap(({ id, own_dice }) => {
    const ledger = review.players[id];
    return ledger && !own_dice && partsOf(ledger).unplayed === 0 ? [{ id, luck: partsOf(ledger).luck }] : [];
  });
  const luck = Math.max(...finishers.map((each) => each.luck));
  return finishers.length < 2
    ? null
    : { players: finishers.filter((each) => each.luck === luck).map(({ id }) => id), luck };
}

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

const REGULAR_THROWS = 3;

/** A costly position, to be played again. */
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

/** The coach lists holds of the same faces once, whichever dice show them. So holds are compared by this. */
export function facesAt(dice: number[], positions: number[]): string {
  return String(positions.map((position) => dice[position]).sort());
}

export function throwHolding({ dice, moves }: Puzzle, held: number[]): RatedMove | undefined {
  return moves.find((move) => move.type === 'roll' && facesAt(dice, move.held) === facesAt(dice, held));
}

export function costOf({ best }: Puzzle, move: RatedMove): number {
  return Math.max(0, best.expected - move.expected);
}

/** A player of a reviewed game. `label` is the name, marked if it is a bot's. */
export type Reviewed = Participant & { label: string; ledger: Ledger };
