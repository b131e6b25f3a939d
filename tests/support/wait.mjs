import { setTimeout as sleep } from 'node:timers/promises';

/** Generous, so that only a real hang fails a test on a loaded machine. */
export const PATIENCE_MS = Number(process.env.PASCH_PATIENCE_MS ?? 30_000);

/** Resolves like `promise`, or fails with `describe()` once the patience has run out. */
export async function withinPatience(promise, describe) {
  const error = new Error(); // Made here, so that its stack leads to the test.
  let timer;
  const timeout = new Promise((_, reject) => {
    timer = setTimeout(() => {
      error.message = `Gave up waiting for ${describe()}`;
      reject(error);
    }, PATIENCE_MS);
  });
  try {
    return await Promise.race([promise, timeout]);
  } finally {
    clearTimeout(timer);
  }
}

/** Asks `check` until its answer is truthy, and returns that. For conditions that no event announces. */
export async function eventually(check, what = String(check)) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const answer = await check();
    if (answer) return answer;
    await sleep(25);
  }
  throw new Error(`Gave up waiting for ${what}`);
}
