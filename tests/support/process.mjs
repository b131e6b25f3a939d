// Looks at a test's own server through /proc, and lowers its resource limits. Linux only.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

const FLAT_MEMORY_MB = 16;

export function memoryMb({ pid }, measure) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`${measure}:\\s*(\\d+) kB`).exec(status)[1]) / 1024;
}

function hasSanitizer({ pid }) {
  return /lib[at]san/.test(readFileSync(`/proc/${pid}/maps`, 'utf8'));
}

/** Runs `strain`, which must push well over 16 MB at the server, and fails if the server ever held on to that much. */
export async function assertMemoryStaysFlat(server, strain) {
  const before = memoryMb(server, 'VmRSS');
  await strain();
  if (hasSanitizer(server)) return; // Sanitizers keep freed memory on purpose.
  const growth = memoryMb(server, 'VmHWM') - before;
  assert.ok(growth < FLAT_MEMORY_MB, `memory grew by ${growth.toFixed(1)} MB`);
}

export function openFiles({ pid }) {
  return readdirSync(`/proc/${pid}/fd`).length;
}

/** The processor time that the main thread has used. */
export function busyMs({ pid }) {
  const [nanoseconds] = readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ');
  return Number(nanoseconds) / 1e6;
}

/** Sets a soft limit, which takes no privileges. `resource` is one of prlimit's, such as `nofile`. */
export function setLimit({ pid }, resource, value) {
  execFileSync('prlimit', ['--pid', String(pid), `--${resource}=${value}:`]);
}

/** Makes every write to a file fail, and returns the function that undoes it. */
export function fillDisk(server) {
  setLimit(server, 'fsize', 1);
  return () => setLimit(server, 'fsize', 'unlimited');
}
