// tests/rooms/evening_test.cpp has the tally itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fetchOf, openClub } from '../../support/club.mjs';
import { startFastServer } from '../../support/server.mjs';
import { openLobby, playTurn } from '../../support/table.mjs';

test('people who are merged have one entry in the evening, and the history says so', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await openClub(server);
  const [ada] = clients;
  const { p2, p3 } = ada.view.room.evening.players;
  await ada.act({ type: 'merge', from: 'p3', to: 'p2' });
  const { players } = ada.view.room.evening;
  assert.deepEqual([Object.keys(players), players.p2.points], [['p1', 'p2'], p2.points + p3.points]);
  const [game] = (await fetchOf(server, code, 'games')).games;
  assert.deepEqual([game.players[2].counts_as, game.started_at <= game.ended_at], ['p2', true]);
});

test('a bot that is seated anew goes on with its tally', async (t) => {
  const server = await startFastServer(t);
  const [ada] = (await openLobby(server, { names: ['Ada'], rules: { fields: ['chance'] } })).clients;
  for (const id of ['p2', 'p3']) {
    await ada.act({ type: 'add_bot', level: 'easy' });
    await ada.act({ type: 'start' });
    await playTurn(ada);
    await ada.until(({ room }) => room.phase === 'finished');
    assert.deepEqual(Object.keys(ada.view.room.evening.players), ['p1', id]);
    await ada.act({ type: 'rematch' });
    await ada.act({ type: 'remove', player: id });
  }
});
