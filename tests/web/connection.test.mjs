import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settled } from 'node:timers/promises';
import { client } from './client-code.mjs';
import { ManualPlatform } from './fixtures.mjs';

function connect() {
  const platform = new ManualPlatform();
  const outages = [];
  const connection = new client.Connection(platform, {
    onOpen() {},
    onMessage() {},
    onOutage: (outage) => outages.push(outage),
  });
  return { platform, connection, outages };
}

/** Fails the socket, and returns the pause before the next. */
function failOnce(platform) {
  platform.socket.fail();
  return platform.skip();
}

test('retries for ever, with pauses that grow to five seconds', () => {
  const { platform } = connect();
  const pauses = Array.from({ length: 2000 }, () => failOnce(platform));
  assert.equal(platform.sockets.length, 2001);
  assert.ok(pauses[0] <= 250 && pauses[1] > pauses[0] && pauses[2] > pauses[1]);
  assert.ok(pauses.slice(5).every((pause) => pause >= 3750 && pause <= 5000));
});

test('only a socket that has lasted resets the backoff', () => {
  const { platform } = connect();
  for (let attempt = 0; attempt < 6; attempt++) failOnce(platform);
  platform.socket.open();
  assert.ok(failOnce(platform) > 3000);
  platform.socket.open();
  platform.socket.receive({ type: 'pong', now: 0 });
  assert.ok(failOnce(platform) <= 250);
});

test('finds a half-open socket within eight seconds', () => {
  const { platform, outages } = connect();
  platform.socket.open();
  while (outages.length === 0) assert.notEqual(platform.skip(), null);
  assert.ok(platform.now() <= 8000);
  assert.deepEqual(platform.socket.sent, [{ type: 'ping' }]);
  assert.ok(platform.socket.isClosed);
});

test('keeps a quiet socket open for as long as pings are answered', () => {
  const { platform, outages } = connect();
  platform.socket.open();
  while (platform.now() < 180_000) {
    assert.ok(platform.skip() < 60_000, 'a proxy would have cut it');
    platform.socket.receive({ type: 'pong', now: 0 });
  }
  assert.deepEqual([outages, platform.sockets.length], [[], 1]);
});

test('gives up on a socket that neither opens nor fails', () => {
  const { platform, outages } = connect();
  platform.skip();
  assert.deepEqual(outages, ['lost']);
  platform.skip();
  assert.equal(platform.sockets.length, 2);
});

test('waking up tests an open socket, and skips the pause of a lost one', () => {
  const { platform, connection } = connect();
  platform.socket.open();
  connection.wake();
  assert.deepEqual(platform.socket.sent, [{ type: 'ping' }]);
  platform.socket.fail();
  connection.wake();
  assert.deepEqual([platform.sockets.length, platform.now()], [2, 0]);
});

test('never sends later what could not be sent at once', () => {
  const { platform, connection } = connect();
  assert.equal(connection.send({ type: 'start' }), false);
  platform.socket.open();
  assert.deepEqual(platform.socket.sent, []);
});

test('stays closed', () => {
  const { platform, connection } = connect();
  platform.socket.fail();
  connection.close();
  connection.wake();
  assert.deepEqual([platform.skip(), platform.sockets.length], [null, 1]);
});

test('blames a proxy only after three refused upgrades in a row', async () => {
  const { platform, outages } = connect();
  const verdicts = [];
  const refused = 'upgrade_required';
  for (const answer of [refused, refused, null, refused, refused, refused, 'server_full']) {
    platform.probeAnswer = answer;
    failOnce(platform);
    await settled();
    verdicts.push(outages.at(-1));
  }
  assert.deepEqual(verdicts, ['lost', 'lost', 'lost', 'lost', 'lost', 'no_upgrade', 'busy']);
});
