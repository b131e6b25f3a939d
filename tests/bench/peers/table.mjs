// One room of four clients, playing one move at a time.
//
// A target (see targets/) exports:
// - `command({ program, port, dataDir })`, the command line of its server;
// - `healthPath`, if an open port does not yet mean that the server is ready;
// - `seatPlayers(port, table)`, which connects the clients, reports to the table through `saw`, `fail` and `onClose`,
//   and resolves to `{ send(type, move), isOver() }`.
import { COLUMNS, FIELDS, PLAYERS } from './game.mjs';

/** The dice held in each of a turn's throws. An entry follows them. */
const HOLDS = [[], [0, 1], [0, 1, 3]];
const MOVES_PER_TURN = HOLDS.length + 1;
const STALL_MS = 10_000;

export class Table {
  #fail;
  #room;
  #seen = Array(PLAYERS).fill(-1);
  #awaited = null;
  #moves = 0;
  #closers = [];
  #closed = false;
  #busy = true;
  #watchdog = setTimeout(() => {
    if (this.#busy) this.fail(new Error(`a room made no progress for ${STALL_MS} ms`));
  }, STALL_MS);

  /** Resolves when all players see a started game. */
  static async open(target, port, fail) {
    const table = new Table(fail);
    table.#room = await target.seatPlayers(port, table);
    await table.#allSee(0);
    table.#busy = false;
    return table;
  }

  constructor(fail) {
    this.#fail = fail;
  }

  /** Makes the next move and resolves when all players have seen it. */
  async move() {
    const step = this.#seen[0];
    const hold = HOLDS[this.#moves % MOVES_PER_TURN];
    const round = Math.floor(this.#moves / MOVES_PER_TURN / PLAYERS);
    this.#moves += 1;
    this.#busy = true;
    this.#watchdog.refresh();
    if (hold) {
      this.#room.send('roll', { step, held: hold });
    } else {
      const column = Math.floor(round / FIELDS.length) % COLUMNS;
      this.#room.send('score', { step, field: FIELDS[round % FIELDS.length], column });
    }
    await this.#allSee(step + 1);
    this.#busy = false;
  }

  isOver() {
    return this.#room.isOver();
  }

  /** Notes that the player in `seat` has seen the game at `step`. */
  saw(seat, step) {
    this.#seen[seat] = step;
    if (this.#awaited && Math.min(...this.#seen) >= this.#awaited.step) {
      this.#awaited.resolve();
      this.#awaited = null;
    }
  }

  fail(error) {
    if (!this.#closed) this.#fail(error);
  }

  onClose(closer) {
    this.#closers.push(closer);
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#watchdog);
    for (const closer of this.#closers) closer();
  }

  #allSee(step) {
    if (Math.min(...this.#seen) >= step) return Promise.resolve();
    return new Promise((resolve) => {
      this.#awaited = { step, resolve };
    });
  }
}
