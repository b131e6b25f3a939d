// How long a game takes in either order, and what a large table costs. See docs/performance.md.

import { readdirSync, readFileSync } from 'node:fs';
import { startServer } from '../support/server.mjs';
import { playOut, seatCrowd } from './crowd.mjs';

const ROUNDS = 15;
const ROUND_PAUSE_MS = 2500;
/** Thinking and the pause are this much shorter than in life, and the results are scaled back. */
const SPEED_UP = 50;

const thinkMs = () => (10_000 + 20_000 * Math.random()) / SPEED_UP;

async function minutesFor(server, count, turn_order) {
  const players = await seatCrowd(server, await server.createRoom({ turn_order }), count, thinkMs);
  const start = performance.now();
  await playOut(players);
  return ((performance.now() - start) * SPEED_UP) / 60_000;
}

async function comparePlayingTimes() {
  const server = await startServer(null, { flags: ['--round-pause-ms', String(ROUND_PAUSE_MS / SPEED_UP)] });
  const row = async (count) => {
    const [inTurn, together] = await Promise.all(
      ['in_turn', 'together'].map((order) => minutesFor(server, count, order)),
    );
    return `| ${count} | ${inTurn.toFixed(1)} min | ${together.toFixed(1)} min | ${(together / inTurn).toFixed(2)} |`;
  };
  console.log('| players | in turn | together | ratio |\n| --- | --- | --- | --- |');
  console.log((await Promise.all([2, 4, 8].map(row))).join('\n'));
  await server.stop();
}

function cpuMs({ pid }) {
  const nanoseconds = (thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10);
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + nanoseconds(thread), 0) / 1e6;
}

/** With the default limits and pause, and all players at one address. */
async function measureTable(count, turnMs) {
  const server = await startServer(null);
  const code = await server.createRoom({ turn_order: 'together' });
  const players = await seatCrowd(server, code, count, () => turnMs * (0.5 + Math.random()));
  const [cpuBefore, bytesBefore] = [cpuMs(server), players[0].bytes];
  await playOut(players);
  const cpu = (cpuMs(server) - cpuBefore) / ROUNDS / count;
  const kilobytes = (players[0].bytes - bytesBefore) / ROUNDS / 1000;
  const refusals = players.reduce((sum, player) => sum + player.refusals, 0);
  await server.stop();
  console.log(`| ${count} | ${turnMs} ms | ${cpu.toFixed(2)} ms | ${kilobytes.toFixed(0)} kB | ${refusals} |`);
}

await comparePlayingTimes();
console.log('\n| players | a turn | CPU a recipient and round | bytes a recipient and round | refusals |');
console.log('| --- | --- | --- | --- | --- |');
for (const count of [25, 50, 100]) await measureTable(count, 1000);
await measureTable(100, 0);
