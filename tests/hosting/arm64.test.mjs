// Runs the program in the `images` proof's arm64 image on an emulated Raspberry Pi 4 core.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '../support/server.mjs';
import { playGame, startGame } from '../support/table.mjs';
import { run } from './support/commands.mjs';
import { loadImage } from './support/images.mjs';

const program = join((await loadImage('arm64')).folder, 'usr/bin/pasch-server');
const flags = ['--no-rate-limits', '--log-level', 'debug'];
const emulated = { launcher: ['qemu-aarch64', '-cpu', 'cortex-a72'], program, flags };

async function advice(server, body) {
  for (;;) {
    const { status, json, text } = await server.request('POST', '/api/advice', { body });
    if (status === 200) return json;
    assert.equal(json.code, 'coach_busy', text);
    await sleep(1000);
  }
}

test('the arm64 program is static and under 15 MB', async (t) => {
  assert.match(await run(['file', program]), /ARM aarch64.*static-pie linked/);
  const megabytes = statSync(program).size / 1e6;
  t.diagnostic(`the program has ${megabytes.toFixed(1)} MB`);
  assert.ok(megabytes < 15);
});

test('it plays a whole game', async (t) => {
  const { clients } = await startGame(await startServer(t, emulated));
  await playGame(clients);
  assert.equal(clients[0].view.room.phase, 'finished');
});

test('it solves with NEON, and advises as theory and the native program do', { timeout: 1_800_000 }, async (t) => {
  const [arm, native] = await Promise.all([startServer(t, emulated), startServer(t, { flags })]);
  // Each die is kept from a 5 on at first and from a 4 on after that, which is worth 14/3.
  const chance = await advice(arm, { rules: { fields: ['chance'] }, open: ['chance'] });
  assert.ok(Math.abs(chance.expected - (5 * 14) / 3) < 0.001, `${chance.expected}`);
  assert.match(arm.log, /its NEON kernel/);

  const { fields } = (await startGame(native)).clients[0].view.room.rules;
  t.diagnostic(`the original game is worth ${(await advice(arm, { open: fields })).expected} points`);
  for (const position of [
    { open: fields },
    { open: fields, throws: 1, dice: [2, 2, 5, 5, 5] },
    { open: ['sixes', 'large_straight', 'chance'], upper: 45, bonus_throws: 2, throws: 3, dice: [6, 6, 1, 2, 5] },
  ]) {
    const [got, wanted] = await Promise.all([advice(arm, position), advice(native, position)]);
    const values = ({ expected, moves }) => [expected, ...moves.map((move) => move.expected)];
    assert.equal(got.moves.length, wanted.moves.length);
    assert.deepEqual({ ...got.moves[0], expected: 0 }, { ...wanted.moves[0], expected: 0 });
    for (const [rank, value] of values(got).entries()) assert.ok(Math.abs(value - values(wanted)[rank]) < 0.001);
  }
});
