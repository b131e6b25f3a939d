// What the host can do, and who is host when the host goes away.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertInStep, told } from '../../support/checks.mjs';
import { Client } from '../../support/client.mjs';
import { startFastServer } from '../../support/server.mjs';
import {
  enterFaces,
  FULL_HOUSE,
  inTurnOrder,
  openLobby,
  playGame,
  resumeSeats,
  startGame,
  THREE_NAMES,
} from '../../support/table.mjs';

test('configure changes the given rules and keeps the others', async (t) => {
  const server = await startFastServer(t);
  const { clients } = await openLobby(server, { rules: { columns: 2, points: { large_straight: 45 } } });
  const { rules } = clients[0].view.room;
  await clients[0].act({ type: 'configure', rules: { upper_threshold: 63, points: { full_house: 30 } } });
  const { room } = await assertInStep(server, clients);
  assert.deepEqual(room.rules, { ...rules, upper_threshold: 63, points: { ...rules.points, full_house: 30 } });
});

test('turns follow the order that the host gave the seats', async (t) => {
  const server = await startFastServer(t);
  const {
    clients: [ada, ben, cem],
  } = await openLobby(server, { names: THREE_NAMES, rules: { fields: ['chance'] } });
  await ada.act({ type: 'reorder', seats: [cem.player, ben.player, ada.player] });
  await ada.act({ type: 'start' });
  await assertInStep(server, [ada, ben, cem]);
  const order = inTurnOrder([cem, ben, ada]).map(({ player }) => player);
  await playGame([ada, ben, cem]);
  assert.deepEqual(
    ada.events.filter(({ type }) => type === 'scored').map(({ player }) => player),
    order,
  );
});

test('a game ended early is marked, and won by the standing totals', async (t) => {
  const server = await startFastServer(t);
  const { clients } = await startGame(server);
  const { event, turn } = await enterFaces(server, clients, FULL_HOUSE, 'chance');
  await clients[0].act({ type: 'end_game' });
  await told(clients[1], { type: 'ended', step: turn.step });
  const { room } = await assertInStep(server, clients);
  assert.deepEqual([room.phase, room.ended_early, room.winners], ['finished', true, [event.player]]);
  assert.notEqual(room.seed, null);
});

test('a rematch keeps seats and rules, starts one seat on, and has new dice and later steps', async (t) => {
  const server = await startFastServer(t);
  const rules = { fields: ['chance'], starting_bonus_throws: 1 };
  const { clients } = await startGame(server, { names: THREE_NAMES, rules });
  const [host] = clients;
  const starters = inTurnOrder(clients);
  const first = host.view;
  for (const game of [2, 3, 4]) {
    const { commitment } = host.view.room;
    await playGame(clients);
    const lastStep = host.events.at(-1).step;
    await host.act({ type: 'rematch' });
    const lobby = await assertInStep(server, clients);
    assert.deepEqual([lobby.room.phase, lobby.room.winners, lobby.room.seed, lobby.sheets], ['lobby', [], null, {}]);

    await host.act({ type: 'start' });
    const { room, players, sheets, turn } = await assertInStep(server, clients);
    assert.deepEqual(
      [room, players, sheets],
      [
        { ...first.room, game, commitment: room.commitment, evening: { ...room.evening, games: game - 1 } },
        first.players,
        first.sheets,
      ],
    );
    assert.notEqual(room.commitment, commitment);
    assert.equal(turn.player, starters[(game - 1) % 3].player);
    assert.ok(turn.step > lastStep);
  }
});

test('a host who reloads stays host, and one who leaves passes the role on at once', async (t) => {
  const server = await startFastServer(t, '--host-grace-seconds', '600');
  const {
    clients: [ada, ben, cem],
  } = await openLobby(server, { names: THREE_NAMES });
  await Promise.all([ada.close(), ben.close()]);
  await told(cem, { type: 'presence', player: ada.player });
  await told(cem, { type: 'presence', player: ben.player });
  const [back] = await resumeSeats(server, [ada]);
  assert.equal(back.view.room.host, ada.player);

  await back.act({ type: 'leave' });
  assert.equal((await assertInStep(server, [back, cem])).room.host, cem.player);
});

test('a room that everyone has left takes the next to sit as host', async (t) => {
  const server = await startFastServer(t);
  const {
    clients: [ada],
  } = await openLobby(server, { names: ['Ada'] });
  await ada.act({ type: 'leave' });
  assert.equal(ada.view.room.host, null);
  await ada.act({ type: 'join', name: 'Ada' });
  assert.equal(ada.view.room.host, ada.player);
});

describe('a host who stays away', { concurrency: true }, () => {
  const start = (t) => startFastServer(t, '--host-grace-seconds', '1');

  test('is replaced after the grace, and as the owner has the role back on returning', async (t) => {
    const server = await start(t);
    const {
      clients: [ada, ben],
    } = await openLobby(server);
    const goneAt = Date.now();
    await ada.close();
    await told(ben, { type: 'host_changed', player: ben.player });
    assert.ok(Date.now() - goneAt >= 900);
    await ben.act({ type: 'start' });
    const [back] = await resumeSeats(server, [ada]);
    assert.equal((await assertInStep(server, [back, ben])).room.host, ada.player);
  });

  test('is replaced by a member who is present, and not by an absent one', async (t) => {
    const server = await start(t);
    const {
      code,
      clients: [ada, ben, cem],
    } = await startGame(server, { names: THREE_NAMES });
    const waiting = await Client.join(server, code, { name: 'Dora', next_game: true });
    await ben.close();
    await ada.close();
    assert.equal((await told(waiting, { type: 'host_changed' })).event.player, cem.player);
  });

  test('is replaced after a restart too', async (t) => {
    const server = await start(t);
    const { clients } = await openLobby(server);
    await server.restart();
    const [ben] = await resumeSeats(server, [clients[1]]);
    await ben.until(({ room }) => room.host === ben.player);
    await ben.act({ type: 'start' });
  });
});
