// Has SQLite plan every statement in server/storage, so that a new one cannot go without an index unnoticed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { startServer } from '../../support/server.mjs';

const SOURCES = fileURLToPath(new URL('../../../server/storage', import.meta.url));

// Each is matched against "file: statement: step of its plan".
const MAY_SCAN = [
  /SCAN (server|calendar|totals|sqlite_\w+)$/, // A few rows.
  /SCAN (CONSTANT ROW|target|same|latest|first_tries|json_each|\(subquery)/, // What the statement itself has made.
  /^(maintenance|backup\/(comebacks|present_access|room_copy))/, // A whole database is their job.
  /^backup\/room_backup.cpp: SELECT code FROM rooms:/, // In a copy of one room.
  /^rooms\/room_codes.cpp: SELECT code, id AS room FROM rooms:/, // Part of a statement that has a condition.
  /strftime/, // When the time zone has changed.
  /LIMIT 1: SCAN (alarms|outdated_leagues)/,
  /USING INDEX earlier_rooms/,
];
const MAY_READ_EVERYONE = [
  /: DELETE FROM \w+ WHERE room = \?( AND season = \?)?:/,
  /^history\/upgrade_results/,
  /figures, season FROM league_entries WHERE room = \?:/, // To find what a merge changes.
  /FROM people WHERE room = \?1 AND \(\?2 OR details IS NOT NULL\)/, // To load a room.
  /FROM people WHERE room = this.id LIMIT 1/,
  /USING INDEX keys_of_owners/,
];

/** A statement that stands whole in one literal. Those that are put together at run time are left out. */
function statementsIn(file) {
  const literals = readFileSync(join(SOURCES, file), 'utf8').matchAll(/R"\((.*?)\)"|"((?:[^"\\\n]|\\.)*)"/gs);
  return [...literals]
    .map(([, raw, plain]) => (raw ?? plain).trim().replace(/\s+/g, ' '))
    .filter((text) => /^(SELECT|WITH|INSERT|UPDATE|DELETE) /.test(text) && !/\{\}|FROM$|\($/.test(text));
}

function planOf({ dataDir }, statement) {
  const args = ['-init', '/dev/null', '-readonly', join(dataDir, 'pasch.db'), `EXPLAIN QUERY PLAN ${statement}`];
  return execFileSync('sqlite3', args, { encoding: 'utf8' }).match(/(SCAN|SEARCH) .*/g) ?? [];
}

test("no statement reads all rooms' rows, or all of a room's to find a person's", async (t) => {
  const server = await startServer(t);
  const files = readdirSync(SOURCES, { recursive: true }).filter((file) => file.endsWith('.cpp'));
  const steps = files.flatMap((file) =>
    statementsIn(file).flatMap((statement) => planOf(server, statement).map((step) => ({ file, statement, step }))),
  );
  assert.ok(steps.length > 100, 'the statements are found');
  const unexplained = (pattern, reasons) =>
    steps.filter(
      ({ file, statement, step }) =>
        pattern.test(step) && !reasons.some((reason) => reason.test(`${file}: ${statement}: ${step}`)),
    );

  assert.deepEqual(unexplained(/^SCAN /, MAY_SCAN), []);
  assert.deepEqual(
    unexplained(/^SEARCH (people|devices|movers|placings|league_entries) [^(]*(\(room=\?\))?$/, MAY_READ_EVERYONE),
    [],
  );
});
