// A device that says for all of its seats at once where its notices go, and hears what the services answer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callWaiter, startFakeNtfy, startSlowGame } from '../../support/ntfy.mjs';
import { PushService } from '../../support/push-service.mjs';
import { startFastServer } from '../../support/server.mjs';
import { eventually } from '../../support/wait.mjs';

async function setUp(t) {
  const [service, ntfy] = [await PushService.start(t), await startFakeNtfy(t)];
  const flags = ['--push-host', service.origin, '--ntfy-url', ntfy.url, '--admin-password', 'operator'];
  const server = await startFastServer(t, ...flags);
  const games = [await startSlowGame(server), await startSlowGame(server)];
  const seats = games.map(({ code, waiter }) => ({ code, token: waiter.token }));
  const notify = (body) =>
    server.request('POST', `/api/rooms/${games[0].code}/notify-all`, { body: { seats, ...body } });
  return { server, service, ntfy, games, seats, notify };
}

test('one request gives every table the same topic and language, also tables that are not in memory', async (t) => {
  const { server, ntfy, games, seats, notify } = await setUp(t);
  for (const game of games) await callWaiter(game);
  await server.restart();
  const strangers = [
    { ...seats[0], token: seats[1].token },
    { code: '00000000', token: seats[0].token },
  ];
  const { json } = await notify({ seats: [strangers[0], ...seats, strangers[1]], ntfy: true, language: 'de' });
  const { topic } = json.seats[1];
  assert.deepEqual(
    json.seats.map((seat) => seat?.topic),
    [undefined, topic, topic, undefined],
  );
  for (const index of [0, 1]) {
    const { json: message } = await ntfy.message(index);
    assert.deepEqual([message.topic, message.title], [topic, 'Du bist dran']);
  }
});

test('a pass carries a topic to a later table, and nothing else can name one', async (t) => {
  const { games, seats, notify } = await setUp(t);
  const [{ topic, topic_pass }] = (await notify({ seats: [seats[0]], ntfy: true })).json.seats;
  const { waiter } = games[1];
  for (const forged of [topic, `${topic}.`, topic_pass.replace(topic, 'mine'), `${topic_pass}x`]) {
    const answer = await waiter.act({ type: 'notify', ntfy: true, topic_pass: forged, topic: 'mine' });
    assert.match(answer.topic, /^pasch-[0-9a-f]{32}$/);
    assert.notEqual(answer.topic, topic);
  }
  assert.equal((await waiter.act({ type: 'notify', ntfy: true, topic_pass })).topic, topic);
});

test("a test says what each service has answered, and the operator's page keeps the last answer", async (t) => {
  const { server, service, ntfy, notify } = await setUp(t);
  const answers = [
    [201, 'delivered'],
    [403, 'refused'],
    [401, 'refused'],
    [410, 'gone'],
    [503, 'failed'],
  ];
  for (const [status, outcome] of answers) {
    const device = service.newDevice([status, { 'Retry-After': '600' }]);
    const { json } = await notify({ push: device.subscription, test: true });
    assert.deepEqual(json.tests, [{ channel: 'push', outcome, status }]);
    if (status === 503) {
      const again = await notify({ push: device.subscription, test: true });
      assert.deepEqual(again.json.tests, [{ channel: 'push', outcome: 'throttled', status: null }]);
    }
    assert.equal(device.requests.length, 1);
  }
  ntfy.statuses.push(403);
  const cutOff = service.newDevice((response) => response.destroy(), [503]);
  const { tests } = (await notify({ push: cutOff.subscription, ntfy: true, test: true })).json;
  assert.deepEqual(
    tests.sort((a, b) => a.channel.localeCompare(b.channel)),
    [
      { channel: 'ntfy', outcome: 'refused', status: 403 },
      { channel: 'push', outcome: 'failed', status: null },
    ],
  );

  const { json } = await server.request('POST', '/api/admin', { body: { action: 'overview', password: 'operator' } });
  assert.deepEqual(
    json.last_answers.map(({ outcome }) => outcome),
    ['failed', 'refused'],
  );
  assert.equal(json.last_answers[1].reason, 'it answered 403');
});

test('a subscription that has ended counts as added when it comes again, and an unlisted one is refused', async (t) => {
  const { service, games, notify } = await setUp(t);
  const { subscription: push } = service.newDevice([410]);
  const added = async () => (await notify({ push })).json.seats.map((seat) => seat.added ?? false);
  assert.deepEqual(await added(), [true, true]);
  assert.deepEqual(await added(), [false, false]);
  await games[0].mover.act({ type: 'pause' });
  await eventually(async () => (await games[0].waiter.act({ type: 'notify' })).devices === 0);
  assert.deepEqual(await added(), [true, false]);

  const refused = await notify({ push: { ...push, endpoint: 'http://127.0.0.1:1/elsewhere' } });
  assert.deepEqual([refused.status, refused.json.code], [400, 'bad_subscription']);
});

test('a nudge says who gets no notice, and their turn keeps who has nudged', async (t) => {
  const { games } = await setUp(t);
  const [plain, subscribed] = games;
  await subscribed.waiter.act({ type: 'notify', ntfy: true });
  for (const [game, unreached] of [
    [plain, [plain.waiter.player]],
    [subscribed, undefined],
  ]) {
    await callWaiter(game);
    assert.deepEqual((await game.mover.act({ type: 'nudge' })).event.unreached, unreached);
    assert.equal(game.mover.view.turn.nudged_by, game.mover.player);
  }
});
