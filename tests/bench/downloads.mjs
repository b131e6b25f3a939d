// What eight downloads of the largest table's record do to another table, and to memory. See docs/performance.md.
import { execFile } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { fetchOf, nextGame } from '../support/club.mjs';
import { memoryMb } from '../support/process.mjs';
import { startServer } from '../support/server.mjs';
import { openLobby, playGame, playMove } from '../support/table.mjs';

const SEATS = 256;
const DOWNLOADS = 8;
const QUIET_MS = 4000;
const MS_BETWEEN_MOVES = 5;

/** In a process of its own, so that receiving it does not delay the measuring. It prints the size. */
const DOWNLOAD = `
  const sizeOf = async (url) => {
    let bytes = 0;
    for await (const piece of (await fetch(url)).body) bytes += piece.length;
    return bytes;
  };
  const sizes = await Promise.all(Array.from({ length: ${DOWNLOADS} }, () => sizeOf(process.argv[1])));
  console.log(Math.min(...sizes));`;

async function playLargestGame(server) {
  const rules = { columns: 6, turn_order: 'together', double_first_throw: false };
  const { code, clients } = await openLobby(server, { names: ['Ada'], rules });
  for (let seat = 1; seat < SEATS; seat++) clients[0].send({ type: 'add_bot', level: 'easy' });
  await clients[0].act({ type: 'start' });
  await playGame(clients);
  return code;
}

/** Plays and reads the league until `work` is done. Returns the moves' p99 and the slowest page, in ms. */
async function measureDuring(server, { code, clients }, work) {
  let isDone = false;
  const stop = work.finally(() => {
    isDone = true;
  });
  const timed = async (act, times) => {
    const start = performance.now();
    await act();
    times.push(performance.now() - start);
  };
  const [moves, pages] = [[], []];
  while (!isDone) {
    if (!clients[0].view.turn) await nextGame(clients);
    await timed(() => playMove(clients), moves);
    if (moves.length % 20 === 0) await timed(() => fetchOf(server, code, 'standings'), pages);
    await setTimeout(MS_BETWEEN_MOVES);
  }
  await stop;
  return { p99: moves.sort((a, b) => a - b)[Math.floor(0.99 * moves.length)], page: Math.max(...pages) };
}

const flags = ['--no-rate-limits', '--round-pause-ms', '0', '--backup-days', '0'];
const server = await startServer(null, { flags });
try {
  const large = await playLargestGame(server);
  await server.shutDown();
  await server.start();
  const table = await openLobby(server, { rules: { columns: 6 } });
  const quiet = await measureDuring(server, table, setTimeout(QUIET_MS));

  const url = `${server.url}api/rooms/${large}/games/1`;
  const downloads = promisify(execFile)('nice', [process.execPath, '--input-type=module', '-e', DOWNLOAD, url]);
  const loaded = await measureDuring(server, table, downloads);
  console.log(`record: ${((await downloads).stdout / 1e6).toFixed(1)} MB`);
  console.log(`p99 of a move: ${quiet.p99.toFixed(1)} ms quiet, ${loaded.p99.toFixed(1)} ms meanwhile`);
  console.log(`ratio: ${(loaded.p99 / quiet.p99).toFixed(2)}`);
  console.log(`slowest league page: ${quiet.page.toFixed(0)} ms quiet, ${loaded.page.toFixed(0)} ms meanwhile`);
  console.log(`most memory: ${memoryMb(server, 'VmHWM').toFixed(0)} MB`);
} finally {
  await server.stop();
}
