// The README's first command, in a clean clone on a minimal Debian that has nothing else. The `ci` proof begins with
// the second.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Server } from '../support/server.mjs';
import { playGame, startGame } from '../support/table.mjs';
import { timed } from './support/commands.mjs';
import { DEBIAN_12, DEBIAN_13, Debian } from './support/debian.mjs';

/** Installing and building take as long as they take, so this gives up only if `child` ends. */
async function portInLog(debian, child) {
  for (;;) {
    const log = readFileSync(debian.log, 'utf8');
    const ready = /Open http:\/\/127\.0\.0\.1:(\d+)\//.exec(log);
    if (ready) return Number(ready[1]);
    assert.equal(child.exitCode ?? child.signalCode, null, log.slice(-8000));
    await sleep(1000);
  }
}

async function assertServesGame(t, release) {
  const debian = await Debian.fresh(`readme-${release}`, release);
  await debian.clone('/pasch');
  const [command, ...args] = [...debian.launcher, 'PASCH_HOST=127.0.0.1', 'PASCH_PORT=0', 'PASCH_NO_RATE_LIMITS=true'];
  const log = openSync(debian.log, 'a');
  const child = spawn(command, [...args, 'sh', '-c', 'cd /pasch && exec ./run'], { stdio: ['ignore', log, log] });
  const closed = once(child, 'close');
  t.after(() => child.kill() && closed);

  const port = await timed(t, './run', () => portInLog(debian, child));
  const { clients } = await startGame(Server.at(port));
  await playGame(clients);
  assert.equal(clients[0].view.room.phase, 'finished');
}

test('./run serves a game on Debian 12', (t) => assertServesGame(t, DEBIAN_12));
test('./run serves a game on Debian 13', (t) => assertServesGame(t, DEBIAN_13));
