// What slow games cost while they wait, and when all their alarms ring at once. See docs/performance.md.
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from '../support/database.mjs';
import { busyMs, memoryMb } from '../support/process.mjs';
import { startServer } from '../support/server.mjs';
import { startGame } from '../support/table.mjs';

const GAMES = [10, 10_000];
const AT_ONCE = 10;
const QUIET_MS = 30_000;

async function addGame(server) {
  const { clients } = await startGame(server, { rules: { pace: 'slow', turn_seconds: 86_400 } });
  for (const { socket } of clients) socket.close();
}

async function serverWith(games) {
  const server = await startServer(null, { flags: ['--no-rate-limits', '--backup-days', '0', '--log-level', 'warn'] });
  for (let game = 0; game < games; game += AT_ONCE) {
    await Promise.all(Array.from({ length: AT_ONCE }, () => addGame(server)));
  }
  await server.shutDown();
  return server;
}

async function measureWaiting(server) {
  await server.start();
  await sleep(5000);
  const before = busyMs(server);
  await sleep(QUIET_MS);
  return { cpu: busyMs(server) - before, memory: memoryMb(server, 'RssAnon') };
}

/** Moves the uptime on to the last reminder, and waits until all are stored. */
async function measureRinging(server) {
  await server.shutDown();
  const [{ last }] = sql(server, 'SELECT max(due_ms) AS last FROM alarms');
  sql(server, `UPDATE server SET uptime_ms = ${last}`);
  const start = performance.now();
  await server.start();
  while (sql(server, `SELECT 1 FROM alarms WHERE due_ms <= ${last} LIMIT 1`).length > 0) await sleep(100);
  return { seconds: (performance.now() - start) / 1000, peak: memoryMb(server, 'VmHWM') };
}

for (const games of GAMES) {
  const server = await serverWith(games);
  try {
    const { cpu, memory } = await measureWaiting(server);
    console.log(`${games} waiting: ${cpu.toFixed(2)} ms of CPU in ${QUIET_MS / 1000} s, ${memory.toFixed(1)} MB`);
    const { seconds, peak } = await measureRinging(server);
    console.log(`${games} reminders at once: ${seconds.toFixed(1)} s, at most ${peak.toFixed(1)} MB in all`);
  } finally {
    await server.stop();
  }
}
