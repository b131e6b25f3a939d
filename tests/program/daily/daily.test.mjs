// The game of the day. The simulation takes it through midnights and changes of summer time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertUnchanged } from '../../support/checks.mjs';
import { Client } from '../../support/client.mjs';
import { findCard, letIn, nextGame, openClub } from '../../support/club.mjs';
import { askDaily, FIRST_DAY, joinDaily, NEXT_DAY, playDaily } from '../../support/daily.mjs';
import { commitmentTo, facesOfDay } from '../../support/dice.mjs';
import { startFakeNtfy } from '../../support/ntfy.mjs';
import { backUp, copyByHand, RESTORE_COMMANDS, whileStopped } from '../../support/restores.mjs';
import { assertConforms } from '../../support/schema.mjs';
import { startServer } from '../../support/server.mjs';
import { playGame, playMove } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';

const FIELDS = ['ones', 'sixes', 'chance'];

async function setUp(t, ...flags) {
  const env = { TZ: FIRST_DAY };
  const server = await startServer(t, { env, flags: ['--no-rate-limits', ...flags] });
  const { code, clients } = await openClub(server);
  await clients[0].act({ type: 'configure', rules: { fields: FIELDS, columns: 3, hints: true } });
  const sleep = () => whileStopped(server, () => Object.assign(env, { TZ: NEXT_DAY }));
  return { server, code, clients, sleep };
}

async function standings(server, client, query) {
  const { json } = await askDaily(server, client, query);
  assertConforms('daily_standings', json);
  return json;
}

const totalOf = (daily) => daily.view.sheets[daily.player].total;
const throwsOf = (daily) => daily.events.filter(({ type }) => type === 'rolled');

test('equal choices score alike, beside the table’s game, and totals stay hidden until I have finished', async (t) => {
  const { server, code, clients } = await setUp(t);
  const [ada, ben] = clients;
  assert.equal((await findCard(server, code, ben)).daily, undefined);
  await nextGame(clients);
  let adas;
  await assertUnchanged(server, ben, async () => {
    adas = await playDaily(server, ada);
  });
  const { room, sheets } = adas.view;
  assert.deepEqual([room.rules.fields, sheets.p1.columns.length, room.seed], [FIELDS, 1, null]);
  await adas.refused({ type: 'roll', step: 0 }, 'wrong_phase');
  assert.equal((await joinDaily(server, ada)).view.turn, null);
  assert.equal((await findCard(server, code, ben)).daily, 'open');

  await ada.act({ type: 'end_game' });
  await nextGame(clients, { fields: ['twos'] });
  const bens = await joinDaily(server, ben);
  await playMove([bens]);
  for (const type of ['hint', 'takeback']) await bens.refused({ type, step: 1 }, 'illegal_move');
  const hidden = await standings(server, ben);
  assert.deepEqual(hidden.players, [
    { id: 'p1', name: 'Ada' },
    { id: 'p2', name: 'Ben' },
  ]);
  assert.deepEqual([hidden.month, hidden.seed], [[], null]);
  assert.equal((await askDaily(server, ben, '/review')).status, 404);
  assert.equal((await findCard(server, code, ben)).daily, 'begun');

  await playGame([bens]);
  const { players, seed } = await standings(server, ben);
  assert.deepEqual([players.map(({ total }) => total), seed], [[totalOf(adas), totalOf(adas)], null]);
  const review = await eventually(() => askDaily(server, ben, '/review').then(({ json }) => json.expert && json));
  assertConforms('daily_review', review);
  assert.deepEqual(review.players.p1, review.players.p2);
  assert.deepEqual([review.players.p1.total, review.expert.rounds.length], [totalOf(adas), 3]);
  assert.ok(review.expert.cost < 0.01);
});

test('only a member plays it or reads of it', async (t) => {
  const { server, code, clients } = await setUp(t);
  const visitor = await Client.join(server, code, { name: 'Dora' });
  await (await Client.connect(server, code)).refused({ type: 'join', token: visitor.token, daily: true }, 'not_member');
  assert.equal((await askDaily(server, visitor)).json.code, 'not_member');
  assert.equal((await askDaily(server, clients[0], '?day=tomorrow')).status, 400);
  assert.deepEqual((await standings(server, clients[0])).players, []);
});

test('letting oneself in under a friend’s name shows no dice, and uses no try of theirs', async (t) => {
  const { server, code, clients } = await setUp(t);
  await playDaily(server, clients[0]);
  const impostor = await letIn(server, clients[2], 'Ada');
  assert.equal((await askDaily(server, impostor, '/review')).status, 403);
  const socket = await Client.connect(server, code);
  await socket.refused({ type: 'join', token: impostor.token, daily: true }, 'unconfirmed');
});

test('people who are merged share one try, which counts once for the month', async (t) => {
  const { server, code, clients } = await setUp(t);
  const [ada, ben, cem] = clients;
  const total = totalOf(await playDaily(server, ben));
  await playDaily(server, cem);
  await ada.act({ type: 'merge', from: 'p3', to: 'p2' });
  const { month } = await standings(server, cem);
  assert.deepEqual(month, [{ id: 'p2', name: 'Ben', days: 1, wins: 0, points: total }]);
  await ada.act({ type: 'merge', from: 'p1', to: 'p2' });
  assert.equal((await joinDaily(server, ada)).view.turn, null);
  assert.deepEqual([(await findCard(server, code, ada)).daily, (await standings(server, ada)).mine], ['done', 'p2']);
});

test('people who are merged while both have it open go on in one game', async (t) => {
  const { server, clients } = await setUp(t);
  const [bens, cems] = await Promise.all(clients.slice(1).map((client) => joinDaily(server, client)));
  await playMove([bens]);
  await clients[0].act({ type: 'merge', from: 'p3', to: 'p2' });
  await eventually(() => cems.view.turn.step === 1, 'the merged game');
  await playGame([cems]);
  await eventually(() => bens.view.turn === null, 'its end');
  assert.equal(totalOf(bens), totalOf(cems));
});

test('the next day reveals the seed, ends an open game as it stands, and counts streaks', async (t) => {
  const { server, clients, sleep } = await setUp(t);
  const [ada, ben, cem] = clients;
  const first = await playDaily(server, ada);
  await playMove([await joinDaily(server, ben)]);
  const { daily: day, commitment } = first.view.room;
  await sleep();

  const past = await standings(server, cem, `?day=${day}`);
  assert.equal(commitmentTo(past.seed), commitment);
  assert.deepEqual(throwsOf(first)[0].dice, facesOfDay(past.seed, 1, 1));
  assert.deepEqual(
    past.players.map(({ total, finished }) => [total, finished]),
    [
      [totalOf(first), true],
      [0, false],
    ],
  );
  assert.equal((await joinDaily(server, ben)).view.turn.step, 0);
  assert.notEqual((await playDaily(server, ada)).view.room.commitment, commitment);
  const { players, previous } = await standings(server, ada);
  assert.deepEqual([players[0].streak, previous], [2, day]);
});

for (const [how, restore] of Object.entries(RESTORE_COMMANDS)) {
  test(`${how} gives nobody a second try`, async (t) => {
    const { server, code, clients } = await setUp(t);
    const [ada, ben] = clients;
    await playMove([await joinDaily(server, ben)]);
    const file = await backUp(t, server);
    const total = totalOf(await playDaily(server, ada));
    await restore(server, code, file);
    const again = await joinDaily(server, ada);
    assert.deepEqual([again.view.turn, totalOf(again)], [null, total]);
    assert.equal((await joinDaily(server, ben)).view.turn.step, 1);
  });
}

test('a backup that is copied by hand cannot know who has played since, and calls the day off', async (t) => {
  const { server, code, clients } = await setUp(t);
  await playMove([await joinDaily(server, clients[1])]);
  const file = await backUp(t, server);
  await playDaily(server, clients[0]);
  await copyByHand(server, code, file);
  assert.equal((await joinDaily(server, clients[0])).view.turn, null);
});

test('only who has asked for it is told that a friend has played', async (t) => {
  const ntfy = await startFakeNtfy(t);
  const { server, clients } = await setUp(t, '--ntfy-url', ntfy.url);
  const [ada, ben, cem] = clients;
  await ben.act({ type: 'notify', ntfy: true });
  const { topic } = await cem.act({ type: 'notify', ntfy: true, daily: true });
  await Promise.all([ben.close(), cem.close()]);
  await playDaily(server, ada);
  const { json } = await ntfy.message();
  assert.deepEqual([json.topic, /Ada/.test(json.title + json.message)], [topic, true]);
  await server.shutDown();
  assert.equal(ntfy.requests.length, 1);
});
