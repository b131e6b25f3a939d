// Rooms with a past, and the ways into them.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { Client } from './client.mjs';
import { catchUp, enterFaces, moverOf, openLobby, playGame, THREE_NAMES } from './table.mjs';

/** A room in which one short game was played, back in its lobby. The first client owns it. */
export async function openClub(server, names = THREE_NAMES) {
  const { code, clients } = await openLobby(server, { names, rules: { fields: ['chance'] } });
  await nextGame(clients);
  await playGame(clients);
  await clients[0].act({ type: 'rematch' });
  await catchUp(clients);
  return { code, clients };
}

export async function nextGame(clients, rules) {
  const [host] = clients;
  if (host.view.room.phase === 'finished') await host.act({ type: 'rematch' });
  if (rules) await host.act({ type: 'configure', rules });
  await host.act({ type: 'start' });
  await catchUp(clients);
}

/** Plays a game of Chance alone, in which each client throws five of their face in `faces`. */
export async function playChance(server, clients, faces, rules) {
  await nextGame(clients, rules);
  while (clients[0].view.turn) {
    await enterFaces(server, clients, Array(5).fill(faces[clients.indexOf(moverOf(clients))]), 'chance');
  }
}

/** Closes a client, and waits until the witness has seen it go. */
export async function goAway(client, witness) {
  await client.close();
  await witness.until(({ players }) => !players[client.player].connected);
}

/** Resolves to the knock's number and the token that it is to turn into a key. */
export async function knock(server, code, name) {
  const token = randomBytes(16).toString('hex');
  const client = await Client.connect(server, code);
  const answer = await client.act({ type: 'knock', name, new_token: token });
  await client.close();
  return { knock: answer.knock, token };
}

export async function fetchOf(server, code, path) {
  const { status, json, text } = await server.request('GET', `/api/rooms/${code}/${path}`);
  assert.equal(status, 200, text);
  return json ?? text;
}
