// Up to format 4, the league knew people by name. A server of that format wrote tests/fixtures/league-by-name, whose
// rooms.json has each room's standings and history as that server showed them.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Client } from '../../support/client.mjs';
import { fetchOf, playChance } from '../../support/club.mjs';
import { roomId, sql, zeroPage } from '../../support/database.mjs';
import { folderFor, succeeds } from '../../support/operator.mjs';
import { startFastServer, startServer } from '../../support/server.mjs';
import { catchUp } from '../../support/table.mjs';

const FIXTURE = new URL('../../fixtures/league-by-name/', import.meta.url);
const ROOMS = JSON.parse(readFileSync(new URL('rooms.json', FIXTURE), 'utf8'));

function oldData(t) {
  const dataDir = folderFor(t);
  copyFileSync(new URL('pasch.db', FIXTURE), join(dataDir, 'pasch.db'));
  return { dataDir };
}

const openInPlace = (t, { dataDir } = oldData(t)) => startServer(t, { dataDir, flags: ['--no-rate-limits'] });

async function restoreEachRoom(t) {
  const server = await startFastServer(t);
  const backup = join(oldData(t).dataDir, 'pasch.db');
  for (const { code } of Object.values(ROOMS)) {
    await succeeds(['restore-room', code, '--from', backup, '--data-dir', server.dataDir]);
  }
  return server;
}

async function rescue(t) {
  const damaged = oldData(t);
  zeroPage(damaged, sql(damaged, "SELECT rootpage FROM sqlite_schema WHERE name = 'duels'")[0].rootpage);
  const dataDir = folderFor(t);
  await succeeds(['restore', join(damaged.dataDir, 'pasch.db'), '--data-dir', dataDir]);
  return openInPlace(t, { dataDir });
}

async function entriesOf(server, { code }) {
  const { players } = await fetchOf(server, code, 'standings');
  return players.map(({ id, bot, name, rating, games }) => `${id ?? bot} ${name} ${Math.round(rating)} ${games}`);
}

/** A player's `id` goes too if `keys` has `player id`. */
function withoutMembers(answer, keys) {
  return JSON.parse(JSON.stringify(answer), function (key, value) {
    return keys.includes(key === 'id' && 'name' in this ? 'player id' : key) ? undefined : value;
  });
}

const WAYS = { 'at the first start': openInPlace, 'from a backup': restoreEachRoom, 'from a damaged database': rescue };

for (const [how, open] of Object.entries(WAYS)) {
  test(`a league by name becomes one by person ${how}`, async (t) => {
    const server = await open(t);

    // Over two seasons, with ties: Ben became Benno, and another Ben came. Dora left, came back as DORA, and became
    // Doro. Cem became Cemal after his last game, and left.
    const { code, standings, history } = ROOMS.renamed;
    for (const then of standings) {
      const now = await fetchOf(server, code, then.season ? `standings?season=${then.season}` : 'standings');
      assert.deepEqual(withoutMembers(now, ['place', 'player id', 'extra_five_paid']), then);
    }
    const games = history.games.map((game) => ({ ...game, restored: false }));
    const page = await fetchOf(server, code, 'games');
    assert.deepEqual(withoutMembers(page, ['started_at', 'counts_as']), { ...history, games });
    assert.equal((await fetchOf(server, code, 'players/p5')).games.length, 4);

    // Ben left, came back as B., was merged into Ben, and played on, which made a second entry again.
    assert.deepEqual(await entriesOf(server, ROOMS.merged), ['p1 Ada 1015 3', 'p3 B. 985 3']);

    // Cem was merged into Ben, against whom he had played. Ben then became Benno.
    assert.deepEqual(await entriesOf(server, ROOMS.merged_opponents), ['p1 Ada 1007 2', 'p2 Benno 993 2']);

    // Ben took the name of Cem, who had left, and carried that entry off to the name Xaver.
    assert.deepEqual(await entriesOf(server, ROOMS.carried_off), ['p3 Cem 1016 1', 'p1 Ada 1000 1', 'p2 Xaver 984 1']);

    // The host took Cem out of the game. Dora left it, and sat down again afterwards.
    assert.deepEqual(await entriesOf(server, ROOMS.resigned), ['p1 Ada 1016 1', 'p2 Ben 1000 1', 'p5 Dora 984 1']);

    // Robo and Pixel are both easy.
    assert.deepEqual(await entriesOf(server, ROOMS.bots), ['expert Chip 1016 1', 'easy Robo 1000 1', 'p1 Ada 984 1']);

    assert.deepEqual(sql(server, 'SELECT room FROM standings UNION SELECT room FROM scores'), []);
  });
}

test('a merge of an earlier format lasts, also through a restart', async (t) => {
  const server = await openInPlace(t);
  await server.restart();
  const { code, tokens } = ROOMS.merged;
  const clients = [];
  for (const token of tokens) clients.push(await Client.join(server, code, { token }));
  await catchUp(clients);
  await playChance(server, clients, [1, 1]);
  assert.deepEqual(await entriesOf(server, ROOMS.merged), ['p1 Ada 1013 4', 'p3 B. 987 4']);
});

test('a damaged game is left out of the league, and stays in the history', async (t) => {
  const old = oldData(t);
  const { code } = ROOMS.merged;
  sql(old, `UPDATE moves SET kind = 99 WHERE room = ${roomId(code)} AND game = 2`);
  const server = await openInPlace(t, old);
  assert.deepEqual(await entriesOf(server, ROOMS.merged), ['p1 Ada 1031 2', 'p3 B. 985 1', 'p2 Ben 984 1']);
  assert.equal((await fetchOf(server, code, 'games')).games.length, 3);
});
