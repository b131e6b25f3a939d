// A record as the room that it once was. The record has every sum, so no scoring rule is needed here.
import type { GameRecord, Placing, Player, PlayerId, RecordedMove, Sheet, View } from '../shared/protocol';

// What a record does not tell.
const ANY_PLAYER = {
  connected: true,
  stand_in: null,
  hints: 0,
  bonus_throws: 0,
  member: true,
  colour: null,
  emoji: '',
};
const ANY_ROOM = {
  hurried: false,
  paused: false,
  paused_by: null,
  host: null,
  waiting: [],
  places: {},
  name: '',
  owners: [],
  closed: false,
  knocks: [],
  barred: [],
  saved_rules: [],
  sitting_out: [],
  own: false,
  heir: null,
  unconfirmed: [],
  screens: [],
  restored: null,
  earlier_seals: [],
};

function emptySheet(columns: number, total: number): Sheet {
  const column = () => ({ fields: {}, upper: 0, upper_bonus: 0, lower: 0, total: 0 });
  return { columns: Array.from({ length: columns }, column), total };
}

function write(sheets: Record<PlayerId, Sheet>, move: RecordedMove): void {
  if (move.type !== 'scored' && move.type !== 'taken_back' && move.type !== 'corrected') return;
  const sheet = sheets[move.player];
  const column = sheet?.columns[move.column];
  if (!sheet || !column || !move.sums) return;
  const emptied = move.type === 'corrected' ? move.from : move.field;
  delete column.fields[emptied];
  delete column.written?.[emptied];
  if (move.type !== 'taken_back') column.fields[move.field] = move.points;
  if (move.type === 'corrected' || (move.type === 'scored' && move.written))
    column.written = { ...column.written, [move.field]: { double: move.double } };
  const { sheet_total, ...sums } = move.sums;
  Object.assign(column, { extra: 0 }, sums);
  sheet.total = sheet_total;
}

/** The room after the first `count` moves. */
export function viewAfter(record: GameRecord, count = record.moves.length): View {
  const { game, rules, winners, ended_early, commitment, seed } = record;
  const moves = record.moves.slice(0, count);
  const leavers = moves.flatMap((move) => (move.type === 'left' ? [move.player] : []));
  const players: Record<PlayerId, Player> = {};
  const sheets: Record<PlayerId, Sheet> = {};
  for (const { id, name, bot, own_dice, handicap = null } of record.players) {
    players[id] = { ...ANY_PLAYER, name, bot, own_dice, handicap, left: leavers.includes(id) };
    sheets[id] = emptySheet(rules.columns, handicap?.points ?? 0);
  }
  for (const move of moves) write(sheets, move);
  const seats = record.players.map(({ id }) => id);
  const result = { game, rules, winners, ended_early, commitment, seed };
  const room = { ...ANY_ROOM, code: record.room, phase: 'finished' as const, seats, ...result };
  return { rev: count, room, players, sheets, turns: {}, turn: null };
}

/** Where all threw together, a round is easier to follow one player after the other. The result is the same. */
export function turnByTurn(record: GameRecord): GameRecord {
  if (record.rules.turn_order !== 'together' || record.players.some(({ dealt_in }) => dealt_in)) return record;
  const seats = new Map(record.players.map(({ id }, seat) => [id, seat]));
  let round = 0;
  const ranked = record.moves.map((move) => {
    const seat = 'player' in move ? seats.get(move.player ?? '') : undefined;
    return { move, round: seat === undefined ? round++ : round, seat: seat ?? seats.size };
  });
  return { ...record, moves: ranked.sort((a, b) => a.round - b.round || a.seat - b.seat).map(({ move }) => move) };
}

/** The highest total first, and those who left last. */
export function byTotal({ room, players, sheets }: View): PlayerId[] {
  const score = (player: PlayerId): number => (players[player]?.left ? -1 : (sheets[player]?.total ?? 0));
  return [...room.seats].sort((a, b) => score(b) - score(a));
}

/** The player's round at that step, from 1. */
export function roundAt({ moves }: GameRecord, player: PlayerId, step: number): number {
  const earlier = moves.filter((move) => move.step < step && 'player' in move && move.player === player);
  const count = (type: RecordedMove['type']): number => earlier.filter((move) => move.type === type).length;
  return count('scored') - count('taken_back') + 1;
}

/** The highest total first, and those who left last. */
export function ranked(players: Placing[]): Placing[] {
  return [...players].sort((a, b) => Number(a.left) - Number(b.left) || b.total - a.total);
}
