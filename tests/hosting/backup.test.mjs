import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertBackupResumes } from '../support/operator.mjs';

const GAMES = 50;

test(`a backup taken while ${GAMES} games run at full speed resumes each of them elsewhere`, async (t) => {
  const moves = await assertBackupResumes(t, { games: GAMES });
  t.diagnostic(`${moves} moves were made during the backup`);
  assert.ok(moves >= GAMES);
});
