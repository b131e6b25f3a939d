// What an import of results costs, and what another table feels of it. See docs/performance.md.
import { startServer } from '../support/server.mjs';
import { openLobby } from '../support/table.mjs';

const SIZES = [150, 1500, 10_000];
const RUNS = 9;
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

function sheetOf(games) {
  const rows = Array.from({ length: games }, (_, game) => {
    const day = new Date(Date.UTC(1990, 0, 1 + game)).toISOString().slice(0, 10);
    return [day, ...[7, 11, 13, 17].map((factor) => 150 + ((game * factor) % 200))].join();
  });
  return ['Date,Ada,Ben,Cem,Dora', ...rows].join('\n');
}

/** The longest that a stored change takes at this table until `work` is done. */
async function slowestDuring(client, work) {
  let [isDone, slowest] = [false, 0];
  const done = work.finally(() => {
    isDone = true;
  });
  while (!isDone) {
    const start = performance.now();
    await client.act({ type: 'chat', text: 'Hello' });
    slowest = Math.max(slowest, performance.now() - start);
    client.messages.length = 0;
  }
  await done;
  return slowest;
}

const server = await startServer(null, { flags: ['--no-rate-limits'] });
try {
  const [neighbour] = (await openLobby(server)).clients;
  async function importOf(body) {
    const { code, clients } = await openLobby(server, { names: ['Ada'] });
    const headers = { Authorization: `Bearer ${clients[0].token}` };
    return async () => {
      const { status, text } = await server.request('POST', `/api/rooms/${code}/results`, { headers, body });
      if (status !== 200) throw new Error(text);
    };
  }
  for (const games of SIZES) {
    const [times, beside, alone] = [[], [], []];
    for (let run = 0; run < RUNS; run++) {
      const send = await importOf(sheetOf(games));
      const start = performance.now();
      await send();
      times.push(performance.now() - start);
      beside.push(await slowestDuring(neighbour, (await importOf(sheetOf(games)))()));
      alone.push(await slowestDuring(neighbour, new Promise((done) => setTimeout(done, times.at(-1)))));
    }
    const [time, slowest, usual] = [times, beside, alone].map((each) => median(each).toFixed(1));
    console.log(`${games} games: ${time} ms; a neighbour's slowest change ${slowest} ms, and without it ${usual} ms`);
  }
} finally {
  await server.stop();
}
