import type { GameSummary } from '../shared/protocol';

const LONGEST_GAP_MS = 6 * 3_600_000;

function follows({ ended_at, started_at = ended_at, paper }: GameSummary, earlier: GameSummary): boolean {
  return Math.max(started_at - earlier.ended_at, ended_at - started_at) < LONGEST_GAP_MS && !paper === !earlier.paper;
}

/** For games with the latest first. Those from paper have only a day, and keep to themselves. */
export function byEvening(games: GameSummary[]): GameSummary[][] {
  const evenings: GameSummary[][] = [];
  for (const [index, game] of games.entries()) {
    const later = games[index - 1];
    if (later && follows(later, game)) evenings[evenings.length - 1]?.push(game);
    else evenings.push([game]);
  }
  return evenings;
}

/** By wins and then by points, as `room.evening` has it. Nobody, unless two games count. */
export function winnersOf(evening: GameSummary[]): string[] {
  const counted = evening.filter(({ ended_early, players }) => !ended_early && players.length > 1);
  const tally = new Map<string, { name: string; wins: number; points: number }>();
  for (const { id, counts_as = id, bot, name, won, total } of counted.flatMap(({ players }) => players)) {
    const key = bot ? ` ${name}` : counts_as;
    const sum = tally.get(key) ?? { name, wins: 0, points: 0 };
    tally.set(key, { name: sum.name, wins: sum.wins + Number(won), points: sum.points + total });
  }
  const ranked = [...tally.values()].sort((a, b) => b.wins - a.wins || b.points - a.points);
  const isBest = ({ wins, points }: (typeof ranked)[number]) => wins === ranked[0]?.wins && points === ranked[0].points;
  return counted.length < 2 ? [] : ranked.filter(isBest).map(({ name }) => name);
}
