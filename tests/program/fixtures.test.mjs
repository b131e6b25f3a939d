// What a release has stored opens, whole, in every later one. The files in tests/fixtures/format-* never change.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { lookAt } from '../fixtures/look.mjs';
import { Client } from '../support/client.mjs';
import { PROGRAM, Server } from '../support/server.mjs';
import { catchUp, playGame } from '../support/table.mjs';

const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));
const FORMATS = readdirSync(FIXTURES).filter((name) => name.startsWith('format-'));
const MAPS = new Set(['players', 'sheets', 'fields', 'options']);

/** Later releases may add members, but no items to lists or to maps. */
function withoutNewMembers(now, then, name) {
  if (typeof now !== 'object' || now === null || typeof then !== 'object' || then === null) return now;
  if (Array.isArray(now)) return now.map((item, index) => withoutNewMembers(item, then[index]));
  const kept = Object.keys(now).filter((key) => key in then || MAPS.has(name));
  return Object.fromEntries(kept.map((key) => [key, withoutNewMembers(now[key], then[key], key)]));
}

/** Format 1 named winners of games that ended before any entry. */
function withoutEmptyWins(seen) {
  for (const record of seen.records.filter(({ moves }) => !moves.some(({ type }) => type === 'scored'))) {
    record.winners = [];
    for (const player of seen.history.games.find(({ game }) => game === record.game).players) player.won = false;
  }
  return seen;
}

async function resumeAll(server, { code, tokens }) {
  const clients = [];
  for (const [player, token] of Object.entries(tokens)) {
    clients.push(await Client.join(server, code, { token }));
    assert.equal(clients.at(-1).player, player);
  }
  await catchUp(clients);
  return clients;
}

test('the format that the server writes has a fixture', async (t) => {
  const server = await new Server().start();
  t.after(() => server.stop());
  const format = execFileSync('sqlite3', ['-readonly', join(server.dataDir, 'pasch.db'), 'PRAGMA user_version']);
  assert.ok(FORMATS.includes(`format-${Number(format)}`));
});

for (const format of FORMATS) {
  test(`a database of ${format} shows all that it showed, and its game goes on`, async (t) => {
    const server = new Server({ flags: ['--no-rate-limits', '--round-pause-ms', '0'] });
    t.after(() => server.stop());
    copyFileSync(join(FIXTURES, format, 'pasch.db'), join(server.dataDir, 'pasch.db'));
    await server.start();

    const rooms = JSON.parse(readFileSync(join(FIXTURES, format, 'rooms.json'), 'utf8'));
    for (const room of rooms) {
      const now = await lookAt(server, room.code);
      assert.deepEqual(withoutNewMembers(now, room.seen), withoutEmptyWins(room.seen));
      assert.deepEqual(now.room.owners, room.seen.room.owners ?? ['p1']);
      const figures = ({ players }) =>
        players.map(({ name, games, wins, doubles, best_column }) => [name, games, wins, doubles, best_column]).sort();
      assert.deepEqual(figures(now.standings), figures(room.seen.standings ?? room.seen.league));
      await playGame(await resumeAll(server, room));
    }
    const [{ code, seen }] = rooms;
    assert.equal((await lookAt(server, code)).records.length, seen.records.length + 1);
  });

  test(`a record of ${format} verifies`, () => {
    const output = execFileSync(join(dirname(PROGRAM), 'pasch-cli'), ['verify', join(FIXTURES, format, 'record.json')]);
    assert.match(String(output), /follow from the rules/);
  });
}
