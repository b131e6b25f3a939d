// Usage: node peers.mjs DRIVER SERVER
// Runs the driver that plays against Pasch and other servers three times, and prints the medians. A ratio is taken
// within each run first, because the machine's speed drifts between runs.
import { execFileSync } from 'node:child_process';

const RUNS = 3;
const FIGURES = {
  cpuMicrosPerMove: 'CPU for a move (µs)',
  movesPerSecond: 'moves a second',
  p99Ms: 'p99 (ms)',
  bytesPerMove: 'bytes to a player for a move',
  idleRssMiB: 'memory when idle (MiB)',
  rssPerPlayerKiB: 'memory for a player (KiB)',
  driverBusyPercent: 'driver busy (% of a core)',
};

function runDriver(driver, server) {
  const report = execFileSync(process.execPath, [driver, '--pasch', server, '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return JSON.parse(report).results;
}

function medianAndRange(values) {
  const sorted = [...values].sort((one, other) => one - other).map((value) => Number(value.toPrecision(3)));
  return `${sorted[Math.floor(sorted.length / 2)]} (${sorted[0]} to ${sorted.at(-1)})`;
}

/** Prints `valueIn(run, server, figure)` for each of the servers and each figure. */
function printTable(runs, servers, valueIn) {
  const table = {};
  for (const [figure, label] of Object.entries(FIGURES)) {
    const cell = (server) => medianAndRange(runs.map((run) => valueIn(run, server, figure)));
    table[label] = Object.fromEntries(servers.map((server) => [server, cell(server)]));
  }
  console.table(table);
}

const [driver, server] = process.argv.slice(2);
const runs = Array.from({ length: RUNS }, () => runDriver(driver, server));
const others = Object.keys(runs[0]).filter((name) => name !== 'pasch');

console.log(`The median and range of ${RUNS} runs, with Node.js ${process.version}`);
printTable(runs, ['pasch', ...others], (run, name, figure) => run[name][figure]);
console.log("Pasch's figure divided by the other's");
printTable(runs, others, (run, name, figure) => run.pasch[figure] / run[name][figure]);
