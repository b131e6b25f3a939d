import type { PlayerId, Turn, View } from '../protocol';
import { isTogether, waitsForAbsent } from './view';

/** The turns of a slow game that wait for someone who is away. A pause is a holiday from nudges too. */
export function turnsToNudge(view: View): Turn[] {
  if (view.room.rules.pace !== 'slow' || view.room.paused) return [];
  const turns = isTogether(view) ? Object.values(view.turns) : [view.turn];
  return turns.flatMap((turn) => (turn && waitsForAbsent({ players: view.players, turn }) ? [turn] : []));
}

/** The first of these players who takes part in the game, and so may pause and nudge. */
export function participantAmong({ room, players }: View, mine: PlayerId[]): PlayerId | undefined {
  return mine.find((player) => room.seats.includes(player) && !players[player]?.left);
}
