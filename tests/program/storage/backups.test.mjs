// The server's own backups, one room out of a backup, and data that is lost or damaged.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, cpSync, existsSync, readdirSync, rmSync, truncateSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { lasting, restorable } from '../../support/checks.mjs';
import { Client } from '../../support/client.mjs';
import { fetchOf, openClub } from '../../support/club.mjs';
import { roomId, sql, zeroPage } from '../../support/database.mjs';
import { fails, folderFor, metricsOf, on, succeeds } from '../../support/operator.mjs';
import { Program, startFastServer, startServer } from '../../support/server.mjs';
import { moverOf, playGame, playMove, resumeSeats, startGame } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';

const health = async (server) => (await server.request('GET', '/healthz')).status;
const databaseOf = ({ dataDir }) => join(dataDir, 'pasch.db');

/** Restarts the server, which makes up for the night that it has missed. Returns the backup's file. */
async function nightlyBackup(server) {
  await server.shutDown();
  await server.start();
  return (await eventually(() => /Backed up to (\S+\.db)/.exec(server.log)))[1];
}

test('a missed night is made up for, older backups make way, and the metric gives the age', async (t) => {
  const folder = folderFor(t);
  const earlier = ['2020-01-01-030000', '2020-01-02-030000', '2020-01-02-180000'].map((time) => `pasch-${time}.db`);
  for (const name of [...earlier, `${earlier[0]}.7.partial`, 'mine.db']) writeFileSync(join(folder, name), '');
  const server = await startFastServer(t, '--backup-dir', folder, '--backup-days', '2', '--metrics');
  const { code } = await startGame(server);
  await eventually(async () => (await metricsOf(server)).pasch_backup_age_seconds > 365 * 86400);

  const file = await nightlyBackup(server);
  await eventually(() => readdirSync(folder).length === 3);
  assert.deepEqual(readdirSync(folder).sort(), ['mine.db', earlier[1], file.slice(folder.length + 1)]);
  await eventually(async () => (await metricsOf(server)).pasch_backup_age_seconds < 3600);
  const elsewhere = { dataDir: join(folderFor(t), 'data') };
  await succeeds(on(elsewhere, 'restore', file));
  assert.ok((await succeeds(on(elsewhere, 'rooms'))).includes(code));
});

test('a folder for backups that cannot be used shows at once, and harms no game', async (t) => {
  const server = await startFastServer(t, '--backup-dir', '/dev/null/backups', '--metrics');
  await eventually(async () => (await metricsOf(server)).pasch_backup_failing === 1);
  await eventually(() => server.log.includes('Cannot back up: /dev/null/backups is no folder'));
  assert.equal(await health(server), 200);
});

test("a command on a copy of a running server's folder changes only the copy", async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await startGame(server);
  const copy = { dataDir: folderFor(t) };
  cpSync(server.dataDir, copy.dataDir, { recursive: true });
  await succeeds(on(copy, 'delete-room', code));
  assert.deepEqual(sql(copy, 'SELECT code FROM rooms'), []);
  await playMove(clients);
});

test('one room comes back from a backup, with its league, while another plays on', async (t) => {
  const server = await startFastServer(t);
  const club = await openClub(server);
  const standings = await fetchOf(server, club.code, 'standings');
  const file = await nightlyBackup(server);
  const [before] = await resumeSeats(server, club.clients);
  const saved = restorable(before.view);
  await before.act({ type: 'configure', rules: { columns: 6 } });
  const other = await startGame(server);

  const restore = on(server, 'restore-room', club.code, '--from', file);
  assert.match(await fails(restore), /--force/);
  assert.match(await fails(on(server, 'restore-room', other.code, '--from', file, '--force')), /has no room/);
  await succeeds([...restore, '--force']);
  const [after] = await resumeSeats(server, club.clients);
  assert.deepEqual(restorable(after.view), saved);
  assert.deepEqual(await fetchOf(server, club.code, 'standings'), standings);
  await playMove(other.clients);
});

test('a room comes back from a backup of format 1', async (t) => {
  const server = await startFastServer(t);
  const old = { dataDir: folderFor(t) };
  copyFileSync(new URL('../../fixtures/format-1/pasch.db', import.meta.url), databaseOf(old));
  const [{ code }] = sql(old, 'SELECT code FROM rooms ORDER BY id');
  await succeeds(on(server, 'restore-room', code, '--from', databaseOf(old)));
  assert.ok((await fetchOf(server, code, 'standings')).players.length > 0);
});

for (const [what, suffix, destroy] of [
  ['database is deleted', '', rmSync],
  ['database is emptied', '', truncateSync],
  ['log is deleted', '-wal', rmSync],
]) {
  test(`once the ${what}, health fails and no more moves are shown`, async (t) => {
    const server = await startFastServer(t);
    const { clients } = await startGame(server);
    await playMove(clients);
    const shown = lasting(clients[0].view);
    destroy(databaseOf(server) + suffix);
    await eventually(() => server.log.includes('was deleted, emptied or replaced'));
    assert.equal(await health(server), 503);
    if (suffix === '-wal') {
      await server.restart();
      const resumed = await resumeSeats(server, clients);
      assert.deepEqual(lasting(resumed[0].view), shown);
      clients.splice(0, 2, ...resumed);
      rmSync(databaseOf(server) + suffix);
    }
    const mover = moverOf(clients);
    mover.send({ type: 'score', step: mover.view.turn.step, field: 'chance' });
    await mover.received(({ type, ok }) => type === 'storage' && !ok);
    assert.deepEqual(mover.view.sheets, shown.sheets);
  });
}

test('a database of no bytes is no new server, and the last backup is named', async (t) => {
  const server = await startFastServer(t);
  const { code } = await startGame(server);
  const file = await nightlyBackup(server);
  await server.shutDown();
  truncateSync(databaseOf(server));
  const complaint = await fails(on(server, '--port', '0'));
  assert.ok(complaint.includes('is empty') && complaint.includes(file), complaint);

  await succeeds(on(server, 'restore', file, '--force'));
  await server.start();
  await Client.join(server, code, { spectate: true });
});

test('a zeroed page shows in health, and the sound rooms are saved and carried on', async (t) => {
  const server = await startFastServer(t);
  const doomed = await startGame(server, { rules: { columns: 3 } });
  await playGame(doomed.clients);
  const sound = await startGame(server);
  await playMove(sound.clients);
  await server.shutDown();
  const [{ pageno }] = sql(
    server,
    "SELECT pageno FROM dbstat WHERE name = 'moves' AND pagetype = 'leaf' ORDER BY path",
  );
  zeroPage(server, pageno);
  zeroPage(server, sql(server, "SELECT rootpage FROM sqlite_schema WHERE name = 'chat'")[0].rootpage);

  await server.start();
  await eventually(async () => (await health(server)) === 503);
  await eventually(() => server.log.includes('damaged page'));
  assert.match(await fails(on(server, 'delete-room', doomed.code)), /`backup FILE`/);
  await server.shutDown();

  const direct = { dataDir: join(folderFor(t), 'data') };
  assert.match(await succeeds(on(direct, 'restore', databaseOf(server))), /Rooms: 1,/);
  const file = join(folderFor(t), 'saved.db');
  writeFileSync(file, 'A good backup');
  assert.match(await fails(on(server, 'backup', file, '--force')), /is left as it is/);
  rmSync(file);
  const backup = new Program(on(server, 'backup', file));
  assert.equal(await backup.end(), 0, backup.stderr);
  assert.match(backup.stderr, new RegExp(`left out.*${doomed.code}\\n.*chat or results: ${sound.code}`));
  await succeeds(on(server, 'restore', file, '--force'));
  await server.start();
  const resumed = await resumeSeats(server, sound.clients);
  assert.deepEqual(restorable(resumed[0].view), restorable(sound.clients[0].view));
  await playMove(resumed);
  assert.equal(await health(server), 200);
});

test('SIGTERM during a backup leaves no file', async (t) => {
  const server = await startFastServer(t);
  const code = await server.createRoom();
  await server.shutDown();
  sql(
    server,
    `INSERT INTO chat SELECT ${roomId(code)}, value, 1, 'Ada', hex(randomblob(2000)), 0 FROM generate_series(1, 20000)`,
  );

  const folder = folderFor(t);
  const watcher = watch(folder);
  t.after(() => watcher.close());
  const backup = new Program(on(server, 'backup', join(folder, 'backup.db')));
  await once(watcher, 'change');
  assert.equal(await backup.end('SIGTERM'), 1);
  assert.deepEqual(readdirSync(folder), []);
});

const skip =
  spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status !== 0 && 'no small disk can be made';
test('a full disk at the start is named, and spoils no later start', { skip }, async (t) => {
  const folder = folderFor(t);
  const script = `mount -t tmpfs -o size=16k none ${folder}; "$0" "$@"; mount -o remount,size=9m ${folder}; exec "$0" "$@"`;
  const server = await startServer(t, { dataDir: folder, launcher: ['unshare', '-rm', 'sh', '-c', script] });
  await eventually(() => server.log.includes('the disk is full'));
  await server.createRoom();
  assert.ok(!existsSync(databaseOf(server)), 'the test has used the real disk');
});
