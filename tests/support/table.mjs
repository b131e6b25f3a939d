// Seats scripted clients at a table and lets them play turns and whole games.
import { Client } from './client.mjs';
import { throwFaces } from './dice.mjs';

export const THREE_NAMES = ['Ada', 'Ben', 'Cem'];
export const FULL_HOUSE = [2, 2, 5, 5, 5];
export const LONGEST_LINE = { type: 'chat', text: '👍🏽'.repeat(500) };

/** Seats one client for each name, and returns them once each sees all the others. */
export async function seatPlayers(server, code, names, options) {
  const clients = [];
  for (const name of names) clients.push(await Client.join(server, code, { name }, options));
  const last = clients.at(-1).player;
  await Promise.all(clients.map((client) => client.until(({ players }) => last in players)));
  return clients;
}

/** Creates a room and seats the players. The first client is the host. */
export async function openLobby(server, { names = ['Ada', 'Ben'], rules, from } = {}) {
  const code = await server.createRoom(rules);
  return { code, clients: await seatPlayers(server, code, names, { from }) };
}

/** Creates a room, seats the players and starts the game. The first client is the host. */
export async function startGame(server, options) {
  const { code, clients } = await openLobby(server, options);
  await clients[0].act({ type: 'start' });
  await Promise.all(clients.map((client) => client.until(({ room }) => room.phase === 'playing')));
  return { code, clients };
}

/** Resumes each client's seat on a new connection, and returns the new clients once each sees all the others. */
export async function resumeSeats(server, clients) {
  const resumed = [];
  for (const { view, token } of clients) resumed.push(await Client.join(server, view.room.code, { token }));
  await catchUp(resumed);
  return resumed;
}

/** Waits until every client has seen what any of them has. */
export function catchUp(clients) {
  const latest = Math.max(...clients.map(({ view }) => view.rev));
  return Promise.all(clients.map((client) => client.until(({ rev }) => rev >= latest)));
}

function chooseGift({ room, turn }) {
  const [first, second] = turn.recipients;
  return { type: 'gift', to: room.rules.gift_policy === 'split' ? [first, second] : [first, first] };
}

function chooseEntry({ sheets, turn }) {
  const bestFirst = Object.keys(turn.options).sort((a, b) => turn.options[b] - turn.options[a]);
  const field = turn.doubles[0] ?? bestFirst[0];
  const { columns } = sheets[turn.player];
  return { type: 'score', field, column: turn.columns.find((column) => !(field in columns[column].fields)) };
}

/** The positions of the most frequent face, but never all five. */
function chooseHeld(dice) {
  const positionsOf = (face) => [...dice.keys()].filter((position) => dice[position] === face);
  const groups = dice.map(positionsOf).sort((a, b) => b.length - a.length);
  return groups[0].slice(0, 4);
}

/** A legal move for the mover, without its `step`: it takes every double, and uses every throw and bonus throw. */
export function chooseMove(view) {
  const { turn, players } = view;
  if (turn.awaits === 'gift') return chooseGift(view);
  if (turn.throws === 0) return { type: 'roll' };
  const bonus = turn.throws_left === 0;
  if (turn.doubles.length > 0 || (bonus && players[turn.player].bonus_throws === 0)) return chooseEntry(view);
  return { type: 'roll', held: chooseHeld(turn.dice), bonus };
}

/** The client whose turn it is. */
export function moverOf(clients) {
  return clients.find((client) => client.player === client.view.turn.player);
}

/** The clients, given in seat order, starting with the mover. */
export function inTurnOrder(clients) {
  const mover = clients.indexOf(moverOf(clients));
  return [...clients.slice(mover), ...clients.slice(0, mover)];
}

/** Has the mover throw `faces` and fill `field`, and returns the entry's update once all have seen it. */
export async function enterFaces(server, clients, faces, field) {
  const mover = moverOf(clients);
  await throwFaces(server, mover, faces);
  const update = await mover.move({ type: 'score', field });
  await catchUp(clients);
  return update;
}

/** Makes the next move at a table whose mover is among `clients`, and returns its update once all have seen it. */
export async function playMove(clients, choose = chooseMove) {
  const mover = moverOf(clients);
  const { step } = mover.view.turn;
  const update = await mover.move(choose(mover.view));
  await Promise.all(clients.map((client) => client.until(({ turn }) => turn?.step !== step)));
  return update;
}

/** Plays until `condition(view)` holds or the game is over. */
export async function playUntil(clients, condition, choose) {
  const [first] = clients;
  while (first.view.turn && !condition(first.view)) await playMove(clients, choose);
}

/** Plays this client's turns, at its own pace, until the game is over. */
export async function playAlong(client, choose = chooseMove) {
  const isMine = ({ turn }) => turn?.player === client.player;
  while (await client.until((view) => isMine(view) || view.room.phase !== 'playing').then(() => isMine(client.view))) {
    await client.move(await choose(client.view));
  }
}

export function playGame(clients, choose) {
  const isTogether = clients[0].view.room.rules.turn_order === 'together';
  if (isTogether) return Promise.all(clients.map((client) => playAlong(client, choose)));
  return playUntil(clients, () => false, choose);
}

/** Waits for this client's turn and plays it to its end, gift included. The others may be anyone, such as pages. */
export async function playTurn(client, choose = chooseMove) {
  const isMine = ({ turn }) => turn?.player === client.player;
  await client.until(isMine);
  while (isMine(client.view)) await client.move(choose(client.view));
}

/** A game of the host and of people without a device, who all throw their own dice. Returns the host's client. */
export async function startPad(server, { names = THREE_NAMES, rules } = {}) {
  const [host] = (await openLobby(server, { names: names.slice(0, 1), rules })).clients;
  await host.act({ type: 'own_dice', player: host.player, own: true });
  for (const name of names.slice(1)) await host.act({ type: 'add_player', name });
  await host.act({ type: 'start' });
  return host;
}
