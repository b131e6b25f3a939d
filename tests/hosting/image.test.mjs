// Podman assembles the Dockerfile's final stage from what the `build` proof made. It is then entered as an engine
// would: as the image's user, with its variables, a read-only root and a volume. There is not even a /dev or /proc.
import assert from 'node:assert/strict';
import { chmodSync, copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { lasting } from '../support/checks.mjs';
import { folderFor } from '../support/operator.mjs';
import { Program, Server } from '../support/server.mjs';
import { playGame, playUntil, resumeSeats, startGame } from '../support/table.mjs';
import { eventually } from '../support/wait.mjs';
import { run } from './support/commands.mjs';
import { Debian } from './support/debian.mjs';
import { assemble, FINAL_STAGE } from './support/dockerfile.mjs';

const MOUNT = 'mount --bind -o ro "$0" "$0" && mount --bind "$1" "$0/data" && shift && exec "$@"';

const built = ['--build-context', `build=${new Debian('build').folder}`];
const { folder: root, image } = await assemble('final', FINAL_STAGE, { options: built });
const { User, Env, WorkingDir, Entrypoint, ExposedPorts, Volumes } = image.Config;
const [checkKind, ...healthCheck] = image.Healthcheck.Test;
const [user, group] = User.split(':');

/** A new volume starts as a copy of the image's folder. */
async function newVolume(t) {
  const volume = join(folderFor(t), 'volume');
  await run(['cp', '--archive', join(root, 'data'), volume]);
  return volume;
}

const onPort = (port) => ({ settings: ['PASCH_HOST=127.0.0.1', `PASCH_PORT=${port}`, 'PASCH_NO_RATE_LIMITS=true'] });

/** `network` is a command that chooses the network namespace. */
function enter(t, volume, [program, ...args], { settings = [], network = [] } = onPort(0)) {
  const launcher = [
    ...network,
    ...['unshare', '--mount', 'sh', '-c', MOUNT, root, volume],
    ...['env', '-i', ...Env, ...settings],
    ...[
      'setpriv',
      '--no-new-privs',
      'unshare',
      '--root',
      root,
      '--wd',
      WorkingDir,
      '--setuid',
      user,
      '--setgid',
      group,
    ],
  ];
  const running = new Program(args, {}, launcher, program);
  t.after(() => running.end('SIGKILL'));
  return running;
}

async function startContainer(t, volume) {
  const program = enter(t, volume, Entrypoint);
  const server = Server.at(await program.ready());
  return { program, server };
}

test('the image holds the program and an empty volume, and nothing else', async () => {
  assert.equal(await run(['find', root, '-not', '-type', 'd', '-printf', '%P\n']), 'usr/bin/pasch-server');
  assert.deepEqual(Object.keys(Volumes), ['/data']);
  assert.equal(checkKind, 'CMD', 'the health check needs no shell');
});

test('with no settings, in a network of its own, it answers on the exposed port over IPv4 and IPv6', async (t) => {
  const volume = await newVolume(t);
  const ownNetwork = ['unshare', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  const server = enter(t, volume, Entrypoint, { network: ownNetwork });
  await eventually(() => server.stdout.includes('ready'));
  const network = ['nsenter', '--net', '--target', String(server.pid)];
  const port = Object.keys(ExposedPorts)[0].replace('/tcp', '');
  for (const flags of [[], ['--host', '127.0.0.1', '--port', port], ['--host', '::1', '--port', port]]) {
    const check = enter(t, volume, [...healthCheck, ...flags], { network });
    assert.equal(await check.end(), 0, check.stderr);
  }
});

test('without root or capabilities, it passes its health check and keeps a game over a restart', async (t) => {
  const volume = await newVolume(t);
  const first = await startContainer(t, volume);
  const status = readFileSync(`/proc/${first.program.pid}/status`, 'utf8');
  assert.match(status, /^Uid:\s+65532\s/m);
  assert.match(status, /^CapPrm:\s+0+$/m);
  assert.match(readFileSync(`/proc/${first.program.pid}/mounts`, 'utf8'), /^\S+ \/ \S+ ro,/m);
  assert.equal(await enter(t, volume, healthCheck, onPort(first.server.port)).end(), 0);

  const { clients } = await startGame(first.server);
  await playUntil(clients, ({ turn }) => turn.step > 20);
  const before = lasting(clients[0].view);
  const stopping = Date.now();
  assert.equal(await first.program.end('SIGTERM'), 0);
  t.diagnostic(`SIGTERM took ${Date.now() - stopping} ms`);
  assert.equal(await enter(t, volume, healthCheck, onPort(first.server.port)).end(), 1);

  const second = await startContainer(t, volume);
  const resumed = await resumeSeats(second.server, clients);
  assert.deepEqual(lasting(resumed[0].view), before);
  await playGame(resumed);
  assert.equal(resumed[0].view.room.phase, 'finished');
});

test('a backup made in one container is restored in another, from a file that it can only read', async (t) => {
  const [volume, otherVolume] = [await newVolume(t), await newVolume(t)];
  const { clients } = await startGame((await startContainer(t, volume)).server);
  const backup = enter(t, volume, [...Entrypoint, 'backup', 'backup.db', '--force']);
  assert.equal(await backup.end(), 0, backup.stderr);

  copyFileSync(join(volume, 'backup.db'), join(otherVolume, 'backup.db'));
  chmodSync(join(otherVolume, 'backup.db'), 0o444);
  const restore = enter(t, otherVolume, [...Entrypoint, 'restore', 'backup.db', '--force']);
  assert.equal(await restore.end(), 0, restore.stderr);
  const resumed = await resumeSeats((await startContainer(t, otherVolume)).server, clients);
  assert.deepEqual(lasting(resumed[0].view), lasting(clients[0].view));
});

test("a mounted folder that is root's gets the command that mends it", async (t) => {
  const folder = folderFor(t);
  chmodSync(folder, 0o755);
  const refused = enter(t, folder, Entrypoint);
  assert.equal(await refused.end(), 1);
  const [, owner] = /chown -R (\S+) /.exec(refused.stderr);
  await run(['chown', '-R', owner, folder]);
  await startContainer(t, folder);
});
