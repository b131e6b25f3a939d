// The real ntfy, on loopback. Its server has to be on the PATH, in version 2.16 or later.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Client } from '../support/client.mjs';
import { callWaiter, startSlowGame } from '../support/ntfy.mjs';
import { folderFor } from '../support/operator.mjs';
import { startFastServer } from '../support/server.mjs';
import { playTurn } from '../support/table.mjs';
import { eventually } from '../support/wait.mjs';
import { run } from './support/commands.mjs';
import { freePort } from './support/ports.mjs';

/** Everyone may read, and only the holder of `token` may publish, as docs/notices.md advises. */
async function startNtfy(t) {
  await run(['ntfy', 'serve', '--help']).catch(() => assert.fail("this proof needs ntfy's server on the PATH"));
  const folder = folderFor(t);
  const address = `127.0.0.1:${await freePort()}`;
  const file = join(folder, 'server.yml');
  const settings = {
    'listen-http': address,
    'auth-file': join(folder, 'users.db'),
    'auth-default-access': 'read-only',
    // Its cache in memory fails a poll that meets a write.
    'cache-file': join(folder, 'cache.db'),
    'visitor-request-limit-burst': 100_000,
  };
  writeFileSync(file, JSON.stringify(settings));
  const env = { PATH: process.env.PATH, NTFY_CONFIG_FILE: file, NTFY_PASSWORD: 'only for this test' };

  const ntfy = spawn('ntfy', ['serve'], { env, stdio: 'ignore' });
  const exited = once(ntfy, 'close');
  t.after(() => ntfy.kill() && exited);
  const url = `http://${address}`;
  await eventually(() => fetch(`${url}/v1/health`).catch(() => null), 'ntfy to start');

  await run(['ntfy', 'user', 'add', 'pasch'], { env });
  await run(['ntfy', 'access', 'pasch', '*', 'write-only'], { env });
  const [token] = /tk_\w+/.exec(await run(['sh', '-c', 'ntfy token add pasch 2>&1'], { env }));
  return { url, token };
}

async function messagesOf({ url }, topic) {
  const response = await fetch(`${url}/${topic}/json?poll=1`);
  const lines = await response.text();
  assert.ok(response.ok, lines);
  return lines.split('\n').filter(Boolean).map(JSON.parse);
}

test('ntfy gets a turn notice and then a nudge that clears it, with names as they were typed', async (t) => {
  const ntfy = await startNtfy(t);
  const flags = ['--ntfy-url', ntfy.url, '--ntfy-token', ntfy.token, '--public-url', 'http://nas.test:8080'];
  const server = await startFastServer(t, ...flags);
  const game = await startSlowGame(server, ['Zoë \\n =?utf-8?q?a=0Ab?=', '👍🏽 \\n =?utf-8?q?c=0Ad?=']);
  const { topic } = await game.waiter.act({ type: 'notify', ntfy: true, language: 'de' });
  const message = (index) => eventually(async () => (await messagesOf(ntfy, topic))[index], `message ${index}`);
  const visible = (text) => text.replaceAll('\u2060', '');

  await callWaiter(game);
  const turn = await message(0);
  assert.equal(turn.title, 'Du bist dran');
  assert.equal(visible(turn.message), `Mit ${game.moverName} · Noch 3 Tage`);
  assert.equal(turn.click, `http://nas.test:8080/r/${game.code}`);

  game.mover.send({ type: 'nudge' });
  const nudge = await message(1);
  assert.equal(visible(nudge.title), `${game.moverName} wartet auf dich`);
  assert.deepEqual([turn.priority, nudge.priority], [4, 4]);
  assert.notEqual(nudge.sequence_id, turn.sequence_id);

  await message(2);
  await playTurn(await Client.join(server, game.code, { token: game.waiter.token }));
  for (const [index, { sequence_id }] of [turn, nudge].entries()) {
    const clearing = await message(2 + index);
    assert.deepEqual([clearing.event, clearing.sequence_id], ['message_clear', sequence_id]);
  }
});

test('without the token, ntfy refuses and the log says so', async (t) => {
  const ntfy = await startNtfy(t);
  const server = await startFastServer(t, '--ntfy-url', ntfy.url);
  const { waiter } = await startSlowGame(server);
  await waiter.act({ type: 'notify', ntfy: true, test: true });
  await eventually(() => server.log.includes('it answered 403'));
});
