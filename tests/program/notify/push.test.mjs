// Web Push, against push services of the test's own on loopback.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { makeAuthority } from '../../support/authority.mjs';
import { Client } from '../../support/client.mjs';
import { callWaiter, startSlowGame } from '../../support/ntfy.mjs';
import { fails } from '../../support/operator.mjs';
import { hang, PushService } from '../../support/push-service.mjs';
import { Server, startServer } from '../../support/server.mjs';
import { openLobby, playGame, playTurn, startGame } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';

function startServerFor(t, authority, services, ...flags) {
  const hosts = services.map(({ origin }) => origin.replace('https://', '')).join(',');
  const env = { SSL_CERT_FILE: authority.file, PASCH_PUSH_HOST: hosts };
  return startServer(t, { flags: ['--no-rate-limits', ...flags], env });
}

/** A server that may send to two services. */
async function setUp(t, ...flags) {
  const authority = makeAuthority(t);
  const service = await PushService.start(t, authority.issue('DNS:localhost'));
  const other = await PushService.start(t, authority.issue('IP:127.0.0.1'), '127.0.0.1');
  return { authority, service, other, server: await startServerFor(t, authority, [service, other], ...flags) };
}

/** Subscribes the device at a new table, asks for a test notice, and returns the seat's client. */
async function sendTest(server, device) {
  const [client] = (await openLobby(server, { names: ['Ada'] })).clients;
  await device.subscribe(client, { test: true });
  return client;
}

const devicesOf = async (client) => (await client.act({ type: 'notify' })).devices;
const logged = (server, text) => eventually(() => server.log.includes(text), `"${text}" in the log`);

test('a player who has left is called to their turn, signed, encrypted and in their language', async (t) => {
  const { server, service } = await setUp(t, '--public-url', 'https://dice.example.org');
  const game = await startSlowGame(server);
  const device = await service.newDevice().subscribe(game.waiter, { language: 'de' });
  await callWaiter(game);

  const { notice, headers, claims, servername } = await device.push();
  const body = `Mit ${game.moverName} · Noch 3 Tage`;
  assert.deepEqual(notice, { room: game.code, kind: 'turn', your_turn: true, title: 'Du bist dran', body });
  assert.equal(claims.sub, 'https://dice.example.org');
  assert.equal(servername, 'localhost');
  assert.equal(headers.urgency, 'high');
  assert.ok(headers.ttl > 2 * 86_400 && headers.ttl <= 3 * 86_400, headers.ttl);
  for (const secret of [game.code, game.mover.token, game.waiter.token]) {
    assert.ok(!JSON.stringify(headers).includes(secret));
  }
});

test('a topic stands for one table on one device, and one signature serves many pushes', async (t) => {
  const { server, service } = await setUp(t);
  const [device, neighbour] = [service.newDevice(), service.newDevice()];
  const client = await sendTest(server, device);
  const first = await device.push(0);
  await device.subscribe(client, { test: true });
  const again = await device.push(1);
  await sendTest(server, device);
  await neighbour.subscribe(client, { test: true });

  assert.match(first.headers.topic, /^[\w-]{32}$/);
  assert.equal(again.headers.topic, first.headers.topic);
  assert.equal(again.headers.authorization, first.headers.authorization);
  assert.notEqual((await device.push(2)).headers.topic, first.headers.topic);
  assert.notEqual((await neighbour.push()).headers.topic, first.headers.topic);
});

test('odd names stay text, and reach no header', async (t) => {
  const { server, service } = await setUp(t);
  const game = await startSlowGame(server, ['"},<b>{0}\\r\\nTTL: 0 👍🏽', '\'%s\\" Topic: Zoë {}']);
  const device = await service.newDevice().subscribe(game.waiter);
  await callWaiter(game);
  const { notice, headers } = await device.push();
  assert.equal(notice.body, `With ${game.moverName} · 3 days left`);
  const expected = 'authorization connection content-encoding content-length content-type host topic ttl urgency';
  assert.equal(Object.keys(headers).sort().join(' '), `${expected} user-agent`);
});

test('there is no connection and no thread for sending until there is a notice for a subscriber', async (t) => {
  const { server, service } = await setUp(t);
  const threads = () => readdirSync(`/proc/${server.pid}/task`).length;
  const game = await startSlowGame(server);
  const before = threads();
  await callWaiter(game);
  const device = await service.newDevice().subscribe(game.mover);
  assert.equal(threads(), before);
  assert.equal(service.connections, 0);

  await device.subscribe(game.mover, { test: true });
  await device.push();
  assert.ok(threads() > before);
  assert.equal(service.connections, 1);
});

test("a subscription and the server's key survive a crash", async (t) => {
  const { server, service } = await setUp(t);
  const { code, mover, waiter } = await startSlowGame(server);
  const device = await service.newDevice().subscribe(waiter);
  await server.restart();
  await playTurn(await Client.join(server, code, { token: mover.token }));
  assert.equal((await device.push()).notice.kind, 'turn');
});

test('a private address is no contact, since Apple refuses those', async (t) => {
  for (const url of ['https://localhost:8443', 'https://nas.local', 'https://192.168.1.5', 'https://nas']) {
    const { server, service } = await setUp(t, '--public-url', url);
    const device = service.newDevice();
    await sendTest(server, device);
    assert.match((await device.push()).claims.sub, /^mailto:/);
  }
});

test('a call that its service has not taken is sent after a crash, with nobody there', async (t) => {
  const { server, service } = await setUp(t);
  const game = await startSlowGame(server);
  const device = await service.newDevice([503, { 'Retry-After': '600' }]).subscribe(game.waiter);
  await callWaiter(game);
  await device.push(0);
  await server.restart();
  assert.equal((await device.push(1)).notice.kind, 'turn');
});

test("Microsoft's 406 is tried again", async (t) => {
  const { server, service } = await setUp(t);
  const device = service.newDevice([406]);
  await sendTest(server, device);
  assert.equal((await device.push(1)).notice.kind, 'test');
});

for (const status of [404, 410]) {
  test(`${status} ends a subscription for good`, async (t) => {
    const { server, service } = await setUp(t);
    const client = await sendTest(server, service.newDevice([status]));
    await eventually(async () => (await devicesOf(client)) === 0);
    await server.restart();
    assert.equal(await devicesOf(await Client.join(server, client.view.room.code, { token: client.token })), 0);
  });
}

test('a throttled notice waits as long as it is told, and one that fails is tried again', async (t) => {
  const { server, service, other } = await setUp(t);
  const throttled = service.newDevice([429, { 'Retry-After': '3' }]);
  const failing = other.newDevice([503], (response) => response.destroy());
  const clients = [await sendTest(server, throttled), await sendTest(server, failing)];

  assert.ok((await throttled.push(1)).time - (await throttled.push(0)).time >= 2900);
  assert.equal((await failing.push(2)).notice.kind, 'test');
  for (const client of clients) assert.equal(await devicesOf(client), 1);
  assert.ok(server.log.includes(`${service.host}: it answered 429`), server.log);
  assert.doesNotMatch(server.log, /\/push\//);
});

test('a refusal or a redirect is the end of that notice, and not of the subscription', async (t) => {
  const { server, service, other } = await setUp(t);
  const elsewhere = { Location: other.newDevice().subscription.endpoint };
  const devices = [service.newDevice([403]), service.newDevice([307, elsewhere])];
  for (const device of devices) assert.equal(await devicesOf(await sendTest(server, device)), 1);
  await logged(server, 'it answered 403');
  await logged(server, 'it answered 307');

  // A second try of theirs would have come before this one's third.
  const later = service.newDevice([500], [500]);
  await sendTest(server, later);
  await later.push(2);
  for (const device of devices) assert.equal(device.requests.length, 1);
  assert.equal(other.connections, 0);
});

test('a service that hangs gets four connections, and holds up no move, no other service and no shutdown', async (t) => {
  const { server, service, other } = await setUp(t);
  const hanging = Array.from({ length: 20 }, () => service.newDevice(hang));
  for (const device of hanging) await sendTest(server, device);
  await hanging[3].push();

  const served = other.newDevice();
  await sendTest(server, served);
  await served.push();
  await playGame((await startGame(server)).clients);
  await server.shutDown();
  // Each connection is given up after ten seconds, so a server that had waited for the queue would have made them all.
  assert.ok(service.connections < hanging.length);
  if (!server.log.includes('in time')) assert.equal(service.connections, 4);
});

test('an answer that never comes or whose header never ends is given up, and an endless body is not read', async (t) => {
  const { server, service } = await setUp(t);
  const silent = service.newDevice(hang);
  const wordy = service.newDevice([201, { 'X-Padding': 'x'.repeat(100_000) }]);
  const endless = service.newDevice((response) => response.writeHead(410, { 'Content-Length': 1e12 }).write('x'));
  await sendTest(server, silent);
  await sendTest(server, wordy);
  const client = await sendTest(server, endless);

  await eventually(async () => (await devicesOf(client)) === 0);
  await wordy.push(1);
  await silent.push(1);
  await logged(server, 'it did not answer in time');
});

test('nothing is sent to a service whose certificate is untrusted or for another host', async (t) => {
  const authority = makeAuthority(t);
  const services = [
    await PushService.start(t, makeAuthority(t).issue('DNS:localhost')),
    await PushService.start(t, authority.issue('DNS:other.test')),
    await PushService.start(t, authority.issue('DNS:localhost'), '127.0.0.1'),
  ];
  const server = await startServerFor(t, authority, services);
  for (const service of services) {
    const device = service.newDevice();
    await sendTest(server, device);
    await logged(server, `${service.host}: its certificate is bad`);
    assert.deepEqual(device.requests, []);
  }
});

test('a relay on plain HTTP works while the operator names it, and no longer', async (t) => {
  const relay = await PushService.start(t);
  const first = await startServer(t, { flags: ['--push-host', relay.origin] });
  const device = relay.newDevice();
  const { view, token } = await sendTest(first, device);
  await device.push();
  await first.shutDown();

  const second = await new Server({ dataDir: first.dataDir }).start();
  try {
    const client = await Client.join(second, view.room.code, { token });
    await client.act({ type: 'notify', test: true });
    await logged(second, 'flags no longer allow it');
    const push = relay.newDevice().subscription;
    const { message } = await client.refused({ type: 'notify', push }, 'bad_subscription');
    assert.match(message, /--push-host/);
    assert.equal(relay.connections, 1);
  } finally {
    await second.stop();
  }
});

test('keys that nothing could be encrypted for are refused', async (t) => {
  const { server, service } = await setUp(t);
  const [client] = (await openLobby(server)).clients;
  const { endpoint, keys } = service.newDevice().subscription;
  const offTheCurve = Buffer.alloc(65, 4).toString('base64url');
  for (const bad of [{ p256dh: offTheCurve }, { auth: keys.auth.slice(0, 20) }]) {
    await client.refused({ type: 'notify', push: { endpoint, keys: { ...keys, ...bad } } }, 'bad_subscription');
  }
  assert.equal(await devicesOf(client), 0);
});

test('--push-host takes only hosts', async () => {
  assert.match(await fails(['--push-host', 'push.test/path'], {}, 2), /--push-host \(PASCH_PUSH_HOST\) takes hosts/);
});
