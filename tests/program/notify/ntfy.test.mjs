// Notices through ntfy, against a stand-in. The hosting proof `ntfy` uses the real one.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Client } from '../../support/client.mjs';
import { callWaiter, startFakeNtfy, startSlowGame } from '../../support/ntfy.mjs';
import { fails, folderFor } from '../../support/operator.mjs';
import { startFastServer, startServer } from '../../support/server.mjs';
import { openLobby, playTurn } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';

const TOKEN = 'tk_onlyforthistest';

test("a turn notice is JSON for the seat's topic, with a link to the table and no seat's token", async (t) => {
  const ntfy = await startFakeNtfy(t);
  const env = { PASCH_NTFY_URL: `${ntfy.url}/ntfy`, PASCH_NTFY_TOKEN: TOKEN, PASCH_PUBLIC_URL: 'http://nas.test' };
  const server = await startServer(t, { env, basePath: '/pasch', flags: ['--no-rate-limits'] });
  const game = await startSlowGame(server, ['Zoë "Click: x" 👍🏽', 'Jörg "},{" <b>']);
  const { topic, ntfy_url } = await game.waiter.act({ type: 'notify', ntfy: true });
  assert.equal(ntfy_url, `${ntfy.url}/ntfy`);
  assert.deepEqual(ntfy.requests, []);
  await callWaiter(game);

  const { path, headers, json } = await ntfy.message();
  const { sequence_id, ...shown } = json;
  const message = `With ${game.moverName} · 3 days left`;
  assert.deepEqual(shown, {
    topic,
    title: 'Your turn',
    message,
    click: `http://nas.test/pasch/r/${game.code}`,
    priority: 4,
  });
  assert.match(sequence_id, /^[\w-]{32}$/);
  assert.equal(path, '/ntfy/');
  assert.equal(headers.authorization, `Bearer ${TOKEN}`);
  const names = ['authorization', 'connection', 'content-length', 'content-type', 'host', 'user-agent'];
  assert.deepEqual(Object.keys(headers).sort(), names);
});

test('each call is a new one that clears the last, also after a restart, and a move withdraws it', async (t) => {
  const ntfy = await startFakeNtfy(t);
  const server = await startFastServer(t, '--ntfy-url', ntfy.url);
  const game = await startSlowGame(server);
  const { topic } = await game.waiter.act({ type: 'notify', ntfy: true });
  await callWaiter(game);
  const turn = await ntfy.message(0);
  await game.mover.act({ type: 'nudge' });
  const [nudge, clearing] = [await ntfy.message(1), await ntfy.message(2)];
  assert.notEqual(nudge.json.sequence_id, turn.json.sequence_id);
  assert.deepEqual([clearing.method, clearing.path], ['PUT', `/${topic}/${turn.json.sequence_id}/clear`]);

  await server.restart();
  await playTurn(await Client.join(server, game.code, { token: game.waiter.token }));
  assert.equal((await ntfy.message(3)).path, `/${topic}/${nudge.json.sequence_id}/clear`);
});

test('a topic outlasts a restart, and without a public address there is no link', async (t) => {
  const ntfy = await startFakeNtfy(t);
  const server = await startFastServer(t, '--ntfy-url', ntfy.url);
  const { code, clients } = await openLobby(server);
  await clients[0].act({ type: 'notify', ntfy: true, test: true });
  const first = await ntfy.message(0);
  assert.equal(first.json.click, undefined);
  assert.equal(first.headers.authorization, undefined);
  assert.match(server.log, /Without --public-url .* no link/);

  await server.restart();
  await (await Client.join(server, code, { token: clients[0].token })).act({ type: 'notify', test: true });
  assert.deepEqual((await ntfy.message(1)).json, first.json);
});

test('failures are tried again and end no topic, and the log has neither the topic nor the token', async (t) => {
  const ntfy = await startFakeNtfy(t);
  const file = join(folderFor(t), 'token');
  writeFileSync(file, `${TOKEN}\r\n`);
  const server = await startFastServer(t, '--ntfy-url', ntfy.url, '--ntfy-token-file', file, '--log-level', 'debug');
  const [client] = (await openLobby(server)).clients;
  ntfy.statuses.push(502, 404);
  const { topic } = await client.act({ type: 'notify', ntfy: true, test: true });

  assert.equal((await ntfy.message(1)).headers.authorization, `Bearer ${TOKEN}`);
  await eventually(() => /ntfy at 127\.0\.0\.1:\d+: it answered 404/.test(server.log));
  assert.equal((await client.act({ type: 'notify' })).topic, topic);
  for (const secret of [topic, TOKEN]) assert.ok(!server.log.includes(secret), server.log);
});

test('bad settings are refused without repeating a secret', async () => {
  assert.match(await fails(['--ntfy-url', 'ntfy.test'], {}, 2), /--ntfy-url \(PASCH_NTFY_URL\) takes an address/);
  assert.doesNotMatch(await fails(['--ntfy-url', `https://ada:${TOKEN}@ntfy.test`], {}, 2), new RegExp(TOKEN));
  assert.doesNotMatch(await fails(['--ntfy-token', `${TOKEN}\nX: y`], {}, 2), new RegExp(TOKEN));
});
