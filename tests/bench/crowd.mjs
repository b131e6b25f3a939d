// Scripted players who are cheap enough to run by the hundred: they parse only what concerns their own turn.

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';

/** A turn is three throws with two taps on dice between them, and an entry. */
const PAUSES_IN_A_TURN = 4;

export class Player {
  bytes = 0;
  refusals = 0;
  #answeredStep = -1;
  #pauseMs = 0;

  /** `thinkMs()` gives the length of each turn. */
  static async join(server, code, name, thinkMs) {
    const player = new Player(new WebSocket(`ws://127.0.0.1:${server.port}/ws/${code}`), thinkMs);
    await once(player.socket, 'open');
    player.send({ type: 'join', name });
    await once(player.socket, 'message');
    return player;
  }

  constructor(socket, thinkMs) {
    this.socket = socket;
    this.thinkMs = thinkMs;
    this.finished = new Promise((resolve) => {
      socket.on('message', (data) => {
        this.bytes += data.length;
        if (data.includes('"phase":"finished"')) resolve();
        else if (!data.includes('"type":"update"') || data.includes('"turn":{')) this.#read(JSON.parse(data));
      });
    });
  }

  send(message) {
    this.socket.send(JSON.stringify(message));
  }

  #read({ type, player, turn }) {
    if (type === 'welcome') this.id = player;
    if (type === 'error') this.refusals += 1;
    if (turn && turn.player === this.id && turn.step !== this.#answeredStep) this.#answer(turn);
  }

  async #answer({ step, throws, options, doubles, columns: [column] }) {
    this.#answeredStep = step;
    if (throws === 0) this.#pauseMs = this.thinkMs() / PAUSES_IN_A_TURN;
    if (this.#pauseMs > 0) await sleep(this.#pauseMs);
    if (throws === 3 || doubles.length > 0) {
      if (this.#pauseMs > 0) await sleep((3 - throws) * this.#pauseMs);
      this.send({ type: 'score', step, field: doubles[0] ?? Object.keys(options)[0], column });
      return;
    }
    const held = throws === 0 ? [] : [0];
    if (throws > 0) this.send({ type: 'hold', step, held });
    this.send({ type: 'roll', step, held });
  }
}

export async function seatCrowd(server, code, count, thinkMs) {
  const players = [];
  for (let seat = 1; seat <= count; seat++) players.push(await Player.join(server, code, `Player ${seat}`, thinkMs));
  return players;
}

/** Starts the game, and resolves at its end. */
export async function playOut(players) {
  players[0].send({ type: 'start' });
  await Promise.all(players.map(({ finished }) => finished));
  for (const { socket } of players) socket.terminate();
}
