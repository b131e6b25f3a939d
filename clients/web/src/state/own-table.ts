import type { GameSummary } from '../archive/documents';
import type { KnownRoom, Memory } from './memory';

/** Each costs a request, while the player waits for their game. */
const MOST_CANDIDATES = 5;

function mayBeOwn({ isOwn, phase, tokens, names }: KnownRoom): boolean {
  return isOwn === undefined && phase !== null && tokens.length === 1 && names.length <= 2;
}

function hasOnePerson({ players }: GameSummary): boolean {
  return players.filter(({ bot }) => !bot).length === 1;
}

/**
 * The code of the table where this device plays alone and against the computer. Seats from the spare copy or a personal
 * link come without that mark, so such a table is known by its games.
 */
export async function findOwnTable(
  memory: Memory,
  latestGames: (code: string) => Promise<GameSummary[]>,
): Promise<string | null> {
  const rooms = memory.rooms();
  const marked = rooms.find(({ isOwn, phase }) => isOwn && phase !== null);
  if (marked) return marked.code;

  const candidates = rooms.filter(mayBeOwn).slice(0, MOST_CANDIDATES);
  const histories = await Promise.all(candidates.map(({ code }) => latestGames(code)));
  const found = candidates.find(({ phase, names }, index) => {
    const games = histories[index] ?? [];
    return games.length > 0 ? games.every(hasOnePerson) : phase === 'playing' && names.length === 1;
  });
  return found?.code ?? null;
}
