import assert from 'node:assert/strict';
import { test } from 'node:test';
import { timed } from './support/commands.mjs';
import { Debian } from './support/debian.mjs';

test('.ci/run passes in a clean clone on a minimal Debian', async (t) => {
  const debian = await Debian.fresh('ci');
  await debian.clone('/pasch');
  assert.match(await timed(t, '.ci/run', () => debian.shell('cd /pasch && .ci/run')), /all checks passed/);
});
