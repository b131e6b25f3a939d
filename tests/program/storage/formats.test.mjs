// What a release has stored opens, whole, in every later one. The files in tests/fixtures/format-* never change.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { lookAt } from '../../fixtures/look.mjs';
import { Client } from '../../support/client.mjs';
import { findCard } from '../../support/club.mjs';
import { sql } from '../../support/database.mjs';
import { folderFor, on, succeeds } from '../../support/operator.mjs';
import { PROGRAM, Server } from '../../support/server.mjs';
import { catchUp, playGame } from '../../support/table.mjs';

const FIXTURES = fileURLToPath(new URL('../../fixtures', import.meta.url));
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

/** Up to format 4, a score that was made with help could be a best one. */
function withoutAidedRecords(seen) {
  const isAided = ({ hints, stand_in, handicap }) => hints > 0 || stand_in || handicap?.points > 0;
  const placings = seen.history.games.flatMap(({ players }) => players);
  for (const standing of seen.standings?.players ?? []) {
    if (placings.some((placing) => placing.name === standing.name && isAided(placing))) standing.best_column = null;
  }
  if (seen.form) seen.form.best = seen.form.best.filter(({ aided }) => !aided);
  return seen;
}

/** Up to format 4, the league left out someone who had left a game. They are now last, which moves all ratings. */
function assertLeaverIsLast(now, then) {
  const { players } = now.history.games.at(-1);
  const [leaver] = players.filter(({ left }) => left);
  assert.deepEqual(
    players.map(({ rated }) => Math.round(rated.change)).sort((a, b) => b - a),
    [16, 5, -5, -16],
  );
  const { id, rating, games } = now.standings.players.pop();
  assert.deepEqual([id, rating, games], [leaver.id, 984, 1]);

  for (const { history, standings } of [now, then]) {
    for (const player of history.games.at(-1).players) delete player.rated;
    for (const standing of standings?.players ?? []) {
      delete standing.rating;
      standing.duels = standing.duels.filter(({ name }) => name !== leaver.name);
    }
  }
}

/** Up to format 4, an owner whose seat was handed over held the powers back. Both tokens are now that owner's devices. */
async function assertOwnerIsBack(server, { code, tokens }, then) {
  const owner = await Client.join(server, code, { token: tokens.p3 });
  const { device, devices } = owner.welcome;
  await owner.close();
  assert.deepEqual(
    devices.map((each) => [each.device === device, each.confirmed]),
    [
      [false, false],
      [true, true],
    ],
  );
  then.room.owners.push('p3');
}

/** A tally and own dice last only for an evening, so the fixture's evening is made this one. */
function moveEveningToNow(server) {
  const dates = ['evening.last_ended_at', 'own_dice_at'].map((name) => `'$.lobby.${name}', ${Date.now()}`);
  sql(server, `UPDATE rooms SET checkpoint = json_replace(checkpoint, ${dates}) WHERE instr(checkpoint, '"evening"')`);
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

/** Each puts a database's rooms into the folder of a server that has not started yet. */
const ARRIVALS = {
  'an upgrade': (server, file) => copyFileSync(file, join(server.dataDir, 'pasch.db')),
  'a whole restore': (server, file) => succeeds(on(server, 'restore', file)),
  'a restore of each room': async (server, file, rooms) => {
    await server.start();
    for (const { code } of rooms) await succeeds(on(server, 'restore-room', code, '--from', file));
    await server.shutDown();
  },
};

/** Asks for the cards before anyone has entered the room. */
async function assertCardsAreTrue(server, { code, tokens }) {
  const cards = [];
  for (const token of Object.values(tokens)) cards.push(await findCard(server, code, { token }));
  const client = await Client.join(server, code, { token: tokens.p1 });
  await client.close();
  const { room, turn, turns } = client.view;
  const hasMove = (player) => (player in turns ? turns[player].awaits !== 'round' : turn?.player === player);
  assert.deepEqual(
    cards.map(({ player, phase, your_turn }) => [player, phase, your_turn]),
    Object.keys(tokens).map((player) => [player, room.phase, hasMove(player)]),
  );
}

test('the format that the server writes has a fixture', async (t) => {
  const server = await new Server().start();
  t.after(() => server.stop());
  const format = execFileSync('sqlite3', ['-readonly', join(server.dataDir, 'pasch.db'), 'PRAGMA user_version']);
  assert.ok(FORMATS.includes(`format-${Number(format)}`));
});

test("a guest who sat under a former player's name at the upgrade does not take that entry away", async (t) => {
  const server = new Server();
  t.after(() => server.stop());
  copyFileSync(join(FIXTURES, 'format-4', 'pasch.db'), join(server.dataDir, 'pasch.db'));
  const [{ code, tokens }] = JSON.parse(readFileSync(join(FIXTURES, 'format-4', 'rooms.json'), 'utf8'));
  sql(server, `UPDATE rooms SET checkpoint = replace(checkpoint, '"Cem"', '"Ada"') WHERE code = '${code}'`);
  await server.start();

  const guest = await Client.join(server, code, { token: tokens.p5 });
  await guest.act({ type: 'leave' });
  const owner = await Client.join(server, code, { token: tokens.p1 });
  await owner.act({ type: 'merge', name: 'Ada', into: 'Jürgen 🎲' });
  const { standings } = await lookAt(server, code);
  assert.deepEqual(standings.players.map(({ name }) => name).sort(), ['<b>Zoë</b>', '=1+1', 'Jürgen 🎲']);
});

for (const format of FORMATS) {
  test(`a database of ${format} shows all that it showed, and its game goes on`, async (t) => {
    const server = new Server({ flags: ['--no-rate-limits', '--round-pause-ms', '0'] });
    t.after(() => server.stop());
    copyFileSync(join(FIXTURES, format, 'pasch.db'), join(server.dataDir, 'pasch.db'));
    moveEveningToNow(server);
    await server.start();

    const rooms = JSON.parse(readFileSync(join(FIXTURES, format, 'rooms.json'), 'utf8'));
    for (const room of rooms) {
      const now = await lookAt(server, room.code, room.tokens.p1);
      const { league, ...then } = withoutAidedRecords(withoutEmptyWins(room.seen));
      if (league && room === rooms[0]) assertLeaverIsLast(now, then);
      if (league && then.room.name === 'Donnerstag') await assertOwnerIsBack(server, room, then);
      assert.deepEqual(withoutNewMembers(now, then), then);
      assert.deepEqual(now.room.owners, then.room.owners ?? ['p1']);
      const figures = ({ players }) =>
        players.map(({ name, games, wins, doubles, best_column }) => [name, games, wins, doubles, best_column]).sort();
      assert.deepEqual(figures(now.standings), figures(then.standings ?? league));
      await playGame(await resumeAll(server, room));
    }
    const [{ code, seen }] = rooms;
    assert.equal((await lookAt(server, code)).records.length, seen.records.length + 1);
  });

  for (const [how, arrive] of Object.entries(ARRIVALS)) {
    test(`after ${how} from ${format}, cards know whose turn it is`, async (t) => {
      const server = new Server({ flags: ['--no-rate-limits'] });
      t.after(() => server.stop());
      const file = join(folderFor(t), 'backup.db');
      copyFileSync(join(FIXTURES, format, 'pasch.db'), file);
      const rooms = JSON.parse(readFileSync(join(FIXTURES, format, 'rooms.json'), 'utf8'));
      await arrive(server, file, rooms);
      await server.start();
      for (const room of rooms) await assertCardsAreTrue(server, room);
    });
  }

  test(`a record of ${format} verifies`, () => {
    const output = execFileSync(join(dirname(PROGRAM), 'pasch-cli'), ['verify', join(FIXTURES, format, 'record.json')]);
    assert.match(String(output), /follow from the rules/);
  });
}
