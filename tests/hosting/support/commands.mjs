// Runs other programs for the hosting proofs.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY = resolve(fileURLToPath(new URL('../../..', import.meta.url)));

/** Holds the Debian systems, and what one proof leaves for the next. */
export const WORK = join(REPOSITORY, 'build/hosting');

/** Returns the command's standard output, and fails with the end of all its output unless it succeeds. */
export async function run([command, ...args], options) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  let stdout = '';
  let everything = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    stdout += text;
    everything += text;
  });
  child.stderr.setEncoding('utf8').on('data', (text) => {
    everything += text;
  });
  const [status] = await once(child, 'close');
  assert.equal(status, 0, `${command} ${args.join(' ')} failed:\n${everything.slice(-8000)}`);
  return stdout.trim();
}

/** Runs `action`, and adds the time that it took to the report of the test `t`. */
export async function timed(t, what, action) {
  const start = Date.now();
  try {
    return await action();
  } finally {
    const seconds = Math.round((Date.now() - start) / 1000);
    t.diagnostic(`${what} took ${Math.floor(seconds / 60)} min ${seconds % 60} s`);
  }
}

/** Podman with a store of its own, which needs no mounts. */
export function podman(...args) {
  const store = ['--root', join(WORK, 'podman'), '--runroot', '/run/pasch-podman', '--storage-driver', 'vfs'];
  return run(['podman', ...store, ...args]);
}
