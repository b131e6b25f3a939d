import { isolate } from '../shared/i18n/names';
import type { Player, PlayerId, Room, Turn, Update, View } from '../shared/protocol';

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
    turns: withChanges(view.turns, update.turns),
    turn: update.turn === undefined ? view.turn : update.turn,
  };
}

export function isTogether({ room }: Pick<View, 'room'>): boolean {
  return room.rules.turn_order === 'together';
}

/**
 * When the operator last restored the table, or 0. Game numbers and steps are unique only while this stays the same.
 */
export function restoredAt(room: Room | null): number {
  return room?.restored?.at ?? 0;
}

/** Whether the running or finished game has one player. */
export function isSolo({ room }: Pick<View, 'room'>): boolean {
  return room.phase !== 'lobby' && room.seats.length === 1;
}

/** Someone who was only taken out of the game has `left` too, but is still at the table. */
export function hasSeat(player: Player | undefined): boolean {
  return player !== undefined && (!player.left || player.member || player.connected);
}

/** Someone with own dice needs no device, since the host can write for them. */
export function isAway(player: Player | undefined): boolean {
  return player !== undefined && !player.connected && !player.own_dice;
}

/** Everyone with a seat who is no bot. */
export function peopleOf({ players }: Pick<View, 'players'>): PlayerId[] {
  return Object.entries(players).flatMap(([id, player]) => (hasSeat(player) && !player.bot ? [id] : []));
}

/** The name of a player, isolated so that it can stand in text of either direction. */
export function nameOf({ players }: Pick<View, 'players'>, player: PlayerId | null): string {
  return isolate(players[player ?? '']?.name ?? '?');
}

/** The name of whoever knocks. For someone who has a seat it is the seat's name, however they typed it. */
export function knockerOf({ room, players }: Pick<View, 'room' | 'players'>, knock: number): string {
  const { player, name = '?' } = room.knocks.find((each) => each.knock === knock) ?? {};
  return isolate(players[player ?? '']?.name ?? name);
}

interface Standing {
  player: PlayerId;
  total: number;
  place: number | null;
}

export function standingOf({ room, sheets }: View, player: PlayerId): Standing {
  return { player, total: sheets[player]?.total ?? 0, place: room.places[player] ?? null };
}

/** By place, equals in seat order, and last those who have none. */
export function standings(view: View): Standing[] {
  const rank = ({ place }: Standing): number => place ?? Number.MAX_SAFE_INTEGER;
  return view.room.seats.map((player) => standingOf(view, player)).sort((a, b) => rank(a) - rank(b));
}

function entriesOf({ sheets }: View, player: PlayerId): number {
  return (sheets[player]?.columns ?? []).reduce((count, { fields }) => count + Object.keys(fields).length, 0);
}

function roundsOf({ room }: View): number {
  return room.rules.columns * room.rules.fields.length;
}

/** The mover's round, from 1, and the number of rounds in the game. */
export function roundOf(view: View): { n: number; total: number } {
  const entries = entriesOf(view, view.turn?.player ?? '');
  return { n: view.turn && view.turn.awaits !== 'move' ? entries : entries + 1, total: roundsOf(view) };
}

/** How many entries the player is behind the last of those who are not catching up. */
export function missedTurnsOf(view: View, player: PlayerId): number {
  const others = view.room.seats.filter((each) => !view.players[each]?.left && !view.players[each]?.catching_up);
  const fewest = Math.min(roundsOf(view), ...others.map((each) => entriesOf(view, each)));
  return Math.max(1, fewest - entriesOf(view, player));
}

/** Who moves after `mover`; null if nobody else will. */
export function nextAfter(view: View, mover: PlayerId): PlayerId | null {
  if (isTogether(view)) return null;
  const { seats } = view.room;
  const seat = seats.indexOf(mover);
  const later = [...seats.slice(seat + 1), ...seats.slice(0, seat)];
  const takesTurns = (player: PlayerId): boolean => !view.players[player]?.left && !view.players[player]?.catching_up;
  return later.find((player) => takesTurns(player) && entriesOf(view, player) < roundsOf(view)) ?? null;
}

/** Whether the turn has a move to make, and its player is away with no bot to stand in. */
export function waitsForAbsent({ players, turn }: Pick<View, 'players' | 'turn'>): boolean {
  const mover = players[turn?.player ?? ''];
  return isAway(mover) && turn?.awaits !== 'round' && !mover?.stand_in;
}

interface Chase {
  /** The points that would take the mover past everyone; 0 or less if they lead already. */
  needed: number;
  /** Nobody moves after them, so to lead is to win. */
  isDecisive: boolean;
}

/**
 * What is at stake in the mover's last turn; null before it, for a player who is alone, and while others throw too.
 */
export function chaseOf(view: View): Chase | null {
  if (isTogether(view) || Object.keys(view.turns).length > 0) return null;
  const mover = view.turn?.player;
  if (!mover || entriesOf(view, mover) !== roundsOf(view) - 1 || view.turn?.awaits !== 'move') return null;
  const rival = standings(view).find(({ player, place }) => player !== mover && place !== null);
  if (!rival) return null;
  return { needed: rival.total + 1 - standingOf(view, mover).total, isDecisive: nextAfter(view, mover) === null };
}

/** The turns of a slow game that wait for someone who is away. Nobody can be nudged while the game is paused. */
export function turnsToNudge(view: View): Turn[] {
  if (view.room.rules.pace !== 'slow' || view.room.paused) return [];
  const turns = isTogether(view) ? Object.values(view.turns) : [view.turn];
  return turns.flatMap((turn) => (turn && waitsForAbsent({ players: view.players, turn }) ? [turn] : []));
}

/** The first of these players who takes part in the game, and so may pause and nudge. */
export function participantAmong({ room, players }: View, mine: PlayerId[]): PlayerId | undefined {
  return mine.find((player) => room.seats.includes(player) && !players[player]?.left);
}

export function isOnlyOwner({ room }: Pick<View, 'room'>, player: PlayerId | null | undefined): boolean {
  return room.owners.length === 1 && room.owners[0] === player;
}

export const hasPastGames = ({ game, phase, has_paper }: Room): boolean =>
  game > (phase === 'playing' ? 1 : 0) || has_paper === true;

export function canBeDealtIn({ room, players }: View, player: PlayerId): boolean {
  return room.takes_latecomers === true && room.waiting.includes(player) && !players[player]?.bot;
}
