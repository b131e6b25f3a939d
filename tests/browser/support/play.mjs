// Brings games to the positions that tests and pictures need. The dice are real, so this plays until they come.
import assert from 'node:assert/strict';
import { moverOf, playMove, playUntil, startGame } from '../../support/table.mjs';

const RED_FIELDS = ['five_of_a_kind', 'large_straight', 'full_house', 'small_straight'];

/** A game that has not begun, with the first mover first. */
export async function freshGame(server, options) {
  const { code, clients } = await startGame(server, options);
  const mover = moverOf(clients);
  return { code, clients, host: clients[0], mover, others: clients.filter((client) => client !== mover) };
}

/** An entry that takes a double if there is one, and else keeps the red fields open for one. */
export function patientEntry({ turn, sheets }) {
  const open = Object.keys(turn.options).sort((a, b) => RED_FIELDS.indexOf(a) - RED_FIELDS.indexOf(b));
  const field = turn.doubles[0] ?? open[0];
  const column = turn.columns.find((index) => !(field in sheets[turn.player].columns[index].fields));
  return { field, column };
}

/** A game whose mover has just thrown a double, after `rounds` rounds at least and before the last. */
export async function gameWithDouble(server, options, rounds = 0) {
  for (;;) {
    const { code, clients } = await startGame(server, options);
    const { columns, fields } = clients[0].view.room.rules;
    const isReady = ({ turn, sheets }) => {
      const filled = sheets[turn.player].columns.flatMap((column) => Object.keys(column.fields)).length;
      return turn.doubles.length > 0 && filled >= rounds && filled < columns * fields.length - 1;
    };
    await playUntil(clients, isReady);
    if (clients[0].view.turn) {
      const mover = moverOf(clients);
      return { code, clients, mover, others: clients.filter((client) => client !== mover) };
    }
    await Promise.all(clients.map((client) => client.close()));
  }
}

/** Plays to the first throw of this client's next turn. */
export async function playToTurnOf(clients, client) {
  await playMove(clients);
  await playUntil(clients, ({ turn }) => turn.player === client.player && turn.throws === 1);
}

/** Lets `act` make one move on a page, and waits until the watcher has seen it. */
export async function oneMove(watcher, visitor, act) {
  const { step } = watcher.view.turn;
  await visitor.reaches(step);
  await act();
  await watcher.until(({ turn }) => turn?.step !== step);
}

/** The final screen must show the winners and totals that the server has. */
export async function assertResult(visitor, { room, players, sheets }) {
  await visitor.sees(room.winners.length === 1 ? `${players[room.winners[0]].name} wins!` : 'share the win!');
  const expected = room.seats.map((player) => [players[player].name, sheets[player].total]);
  assert.deepEqual(
    await visitor.standings(),
    expected.sort((a, b) => b[1] - a[1]),
  );
}

/** Makes a turn of one throw and one entry. */
export const hastyMove = (view) =>
  view.turn.throws === 0 ? { type: 'roll' } : { type: 'score', ...patientEntry(view) };
