// A scripted player on a real WebSocket. It keeps its view of the room the way docs/protocol.md tells clients to,
// and checks every message that it gets against the schema.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import WebSocket from 'ws';
import { assertServerMessage } from './schema.mjs';
import { withinPatience } from './wait.mjs';

/** The events (or messages) that tell a sender that its message was accepted. */
const ANSWERS = {
  join: 'state',
  ping: 'pong',
  configure: 'configured',
  reorder: 'reordered',
  start: 'started',
  hold: 'held',
  roll: 'rolled',
  score: 'scored',
  write: 'scored',
  correct: 'corrected',
  own_dice: 'own_dice',
  add_player: 'joined',
  deal_in: 'dealt_in',
  gift: 'gifted',
  takeback: 'taken_back',
  chat: 'chat',
  react: 'reaction',
  leave: 'state',
  remove: ['left', 'sitting_out'],
  add_bot: 'joined',
  sit_out: 'sitting_out',
  quick_start: 'started',
  end_game: 'ended',
  rematch: 'rematch',
  claim_host: 'host_changed',
  pass_host: 'host_changed',
  stand_in: 'stand_in',
  hint: 'hint',
  knock: 'knocking',
  await_knock: ['knocking', 'knock_ended'],
  cancel_knock: 'knock_ended',
  admit: 'admitted',
  confirm_device: 'devices',
  remove_device: 'devices',
  profile: 'profile',
  set_owner: 'owner_changed',
  set_club: 'club',
  unbar: 'club',
  merge: 'club',
  save_rules: 'club',
  forget_rules: 'club',
  handicap: 'handicap',
  pause: 'paused',
  nudge: 'nudged',
  hurry: 'hurried',
  notify: 'notify',
};

function replaceEntries(entries, changes) {
  return Object.fromEntries(Object.entries({ ...entries, ...changes }).filter(([, entry]) => entry !== null));
}

function applyUpdate(view, update) {
  assert.ok(view, 'an update came before the first state');
  assert.equal(update.rev, view.rev + 1, 'rev rises by one with each update');
  return {
    rev: update.rev,
    room: update.room ?? view.room,
    players: replaceEntries(view.players, update.players),
    sheets: replaceEntries(view.sheets, update.sheets),
    turns: replaceEntries(view.turns, update.turns),
    turn: 'turn' in update ? update.turn : view.turn,
  };
}

export class Client {
  /** `{ rev, room, players, sheets, turns, turn }`, replaced and never changed in place. */
  view = null;
  welcome = null;
  /** The devices of this client's person, as it was last told. */
  devices = [];
  /** Everything received, parsed and as the text that came. */
  messages = [];
  frames = [];
  closeCode = null;
  #fault = null;
  #waiters = new Set();
  #lastId = 0;

  /** Opens the room's socket without joining. `from` is a source address; other options go to `ws`. */
  static async connect(server, code, { from, ...options } = {}) {
    const url = `ws://127.0.0.1:${server.port}${server.basePath ?? ''}/ws/${encodeURIComponent(code)}`;
    const client = new Client(new WebSocket(url, { localAddress: from, perMessageDeflate: false, ...options }));
    await withinPatience(once(client.socket, 'open'), () => `${url} to open`);
    return client;
  }

  /** Connects and joins with `{ name }`, `{ token }` or `{ spectate: true }`. */
  static async join(server, code, how, options) {
    const client = await Client.connect(server, code, options);
    await client.act({ type: 'join', ...how });
    return client;
  }

  constructor(socket) {
    this.socket = socket;
    socket.on('message', (data) => this.#receive(String(data)));
    socket.on('error', () => {}); // A `close` follows.
    socket.on('close', (code) => {
      this.closeCode = code;
      this.#wake();
    });
  }

  get player() {
    return this.welcome.player;
  }

  get token() {
    return this.welcome.token;
  }

  get device() {
    return this.welcome.device;
  }

  get events() {
    return this.messages.filter(({ type }) => type === 'update').map(({ event }) => event);
  }

  /** Sends an object as JSON, or a string as it is, and does not wait. */
  send(message) {
    this.socket.send(typeof message === 'string' ? message : JSON.stringify(message));
  }

  /** Sends a message and returns the server's answer: the update or message that accepts it, or the error. */
  ask(message) {
    const id = ++this.#lastId;
    const answer = this.next(
      (received) => {
        if (received.type === 'error') return received.id === id || received.id === null;
        if (received.type === 'devices') return false; // The event of that name is the answer.
        const { type, step, player } = received.event ?? received;
        const isOthers = this.view?.turns[player] && player !== this.player && (step !== undefined || type === 'held');
        return [ANSWERS[message.type]].flat().includes(type) && (!isOthers || ['left', 'dealt_in'].includes(type));
      },
      `an answer to ${JSON.stringify(message).slice(0, 200)}`,
    );
    this.send(typeof message === 'string' ? message : { id, ...message });
    return answer;
  }

  /** Like `ask`, for a message that must be accepted. */
  async act(message) {
    const answer = await this.ask(message);
    assert.notEqual(answer.type, 'error', `${JSON.stringify(message)} got ${JSON.stringify(answer)}`);
    return answer;
  }

  /** Like `act`, with the current `step` filled in. */
  move(message) {
    return this.act({ step: (this.view.turn ?? this.view.turns[this.player]).step, ...message });
  }

  /** Like `ask`, for a message that must get the error `code`. */
  async refused(message, code) {
    const answer = await this.ask(message);
    assert.equal(answer.code, code, `${JSON.stringify(message).slice(0, 200)} got ${JSON.stringify(answer)}`);
    return answer;
  }

  /** Waits until `condition(view)` is truthy, and returns that value. Fails if the socket closes first. */
  until(condition, what = String(condition)) {
    let waiter;
    const outcome = new Promise((resolve, reject) => {
      waiter = () => {
        try {
          if (this.#fault) throw this.#fault;
          const value = condition(this.view);
          if (value) resolve(value);
          else if (this.closeCode) throw new Error(`Closed with ${this.closeCode} while waiting for ${what}`);
        } catch (error) {
          reject(error);
        }
      };
    });
    this.#waiters.add(waiter);
    waiter();
    const describe = () => `${what}; the last message was ${this.frames.at(-1)}`;
    return withinPatience(outcome, describe).finally(() => this.#waiters.delete(waiter));
  }

  /** The first message from now on that `matches`. */
  next(matches, what = String(matches)) {
    const start = this.messages.length;
    return this.until(() => this.messages.slice(start).find(matches), what);
  }

  /** The first message that `matches`, whether it has come already or not. */
  received(matches) {
    return this.until(() => this.messages.find(matches), String(matches));
  }

  /** Waits for the socket to close, and returns the close code. */
  closed() {
    return this.until(() => this.closeCode, 'the socket to close');
  }

  /** Stops reading until `socket.resume()`. The socket is ended with the test `t`, since it would not hear a close. */
  stopReading(t) {
    this.socket.pause();
    t.after(() => this.socket.terminate());
  }

  close() {
    this.socket.close();
    return this.closed();
  }

  #receive(frame) {
    try {
      const message = JSON.parse(frame);
      this.frames.push(frame);
      this.messages.push(message);
      assertServerMessage(message);
      this.#apply(message);
    } catch (error) {
      this.#fault ??= error;
    }
    this.#wake();
  }

  #apply(message) {
    const { type, ...members } = message;
    if (type === 'welcome') this.welcome = message;
    if (type === 'welcome' || type === 'devices') this.devices = message.devices;
    if (type === 'state') this.view = members;
    if (type === 'update') this.view = applyUpdate(this.view, message);
  }

  #wake() {
    for (const waiter of this.#waiters) waiter();
  }
}
