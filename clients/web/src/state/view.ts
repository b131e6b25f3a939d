import type { PlayerId, Update, View } from '../protocol';

function withChanges<T>(entries: Record<PlayerId, T>, changes?: Record<PlayerId, T | null>): Record<PlayerId, T> {
  if (!changes) return entries;
  const result = { ...entries };
  for (const [player, entry] of Object.entries(changes)) {
    if (entry === null) delete result[player];
    else result[player] = entry;
  }
  return result;
}

export function applyUpdate(view: View, update: Update): View {
  return {
    rev: update.rev,
    room: update.room ?? view.room,
    players: withChanges(view.players, update.players),
    sheets: withChanges(view.sheets, update.sheets),
    turn: update.turn === undefined ? view.turn : update.turn,
  };
}

export function nameOf(view: View, player: PlayerId | null): string {
  return view.players[player ?? '']?.name ?? '?';
}

export interface Standing {
  player: PlayerId;
  total: number;
  /** Equal totals share a place, and who left has none. */
  place: number | null;
}

/** Best first, equals in seat order, leavers last. */
export function standings(view: View): Standing[] {
  const all = view.room.seats.map((player) => ({ player, total: view.sheets[player]?.total ?? 0 }));
  const playing = all.filter(({ player }) => !view.players[player]?.left).sort((a, b) => b.total - a.total);
  const leavers = all.filter(({ player }) => view.players[player]?.left);
  return [
    ...playing.map((row) => ({ ...row, place: playing.findIndex(({ total }) => total === row.total) + 1 })),
    ...leavers.map((row) => ({ ...row, place: null })),
  ];
}

/** The mover's round, from 1, and the number of rounds in the game. */
export function roundOf({ room, sheets, turn }: View): [number, number] {
  const columns = sheets[turn?.player ?? '']?.columns ?? [];
  const filled = columns.reduce((count, column) => count + Object.keys(column.fields).length, 0);
  return [turn?.awaits === 'gift' ? filled : filled + 1, room.rules.columns * room.rules.fields.length];
}
