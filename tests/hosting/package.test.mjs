// Makes the packages from a clone of a git URL, and installs them in a Debian that has never seen the source.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { startServer } from '../support/server.mjs';
import { playGame, startGame } from '../support/table.mjs';
import { run, timed } from './support/commands.mjs';
import { Debian } from './support/debian.mjs';

const AS_NOBODY = 'setpriv --reuid=nobody --regid=nogroup --clear-groups env HOME=/tmp';

const builder = new Debian('build');
const target = await Debian.fresh('installed');

async function assertServesGame(t, program) {
  const launcher = [...target.launcher, 'setpriv', '--reuid=pasch', '--regid=pasch', '--clear-groups'];
  const server = await startServer(t, { launcher, program, dataDir: '/var/lib/pasch', flags: ['--no-rate-limits'] });
  assert.match((await server.request('GET', '/')).text, /<script/);
  const { clients } = await startGame(server);
  await playGame(clients);
  assert.equal(clients[0].view.room.phase, 'finished');
}

test('./run package and cmake --install work in a clean clone, also for a user with a strict umask', async (t) => {
  await builder.clone('/src');
  await timed(t, './run package', () => builder.shell('cd /src && ./run package'));
  await builder.shell(`cd /src && chown -R nobody . && umask 077 && ${AS_NOBODY} ./run package`);
  await builder.shell('cd /src && cmake --install build/static --prefix /src/build/packages/prefix');
  target.remove('/packages');
  await run(['cp', '--archive', builder.path('/src/build/packages'), target.path('/packages')]);
});

test('the .deb enables a valid service, and its programs run as its user', async (t) => {
  await target.shell('apt-get update -qq && apt-get install -qq --no-install-recommends --reinstall /packages/*.deb');
  assert.equal(await run(['systemctl', '--root', target.folder, 'is-enabled', 'pasch.service']), 'enabled');
  await run([
    'systemd-analyze',
    'verify',
    '--root',
    target.folder,
    '--recursive-errors=no',
    '--man=no',
    'pasch.service',
  ]);
  await assertServesGame(t, 'pasch-server');
  assert.match(await target.shell('pasch-cli --version'), /pasch-cli \d/);
});

test('a purge keeps the games', async () => {
  await target.shell('apt-get purge -qq pasch');
  assert.ok(!existsSync(target.path('/usr/bin/pasch-server')));
  assert.ok(existsSync(target.path('/var/lib/pasch/pasch.db')));
});

test("the tarball leaves all in /usr/local root's and readable, and its server plays a game", async (t) => {
  await target.shell('tar -xf /packages/*.tar.gz --strip-components=1 -C /usr/local');
  assert.equal(await target.shell('find /usr/local ! -user root -o -group nogroup -o ! -perm -o=r'), '');
  await assertServesGame(t, '/usr/local/bin/pasch-server');
});

test('so does that of cmake --install', (t) => assertServesGame(t, '/packages/prefix/bin/pasch-server'));
