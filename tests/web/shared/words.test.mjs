import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { client } from '../support/client-code.mjs';
import { gameView } from '../support/fixtures.mjs';

const { de, en, DEFAULT_RULES: original } = client;
const classic = { ...original, ...client.PRESETS.classic };
const describe = (strings, happening) => client.withoutMarks(client.describeEvent(strings, happening));

test("speaks the first of the browser's languages that it knows", () => {
  assert.equal(client.preferredLanguage(['it-CH', 'DE-ch', 'en']), 'de');
  assert.equal(client.preferredLanguage(['en-GB', 'de']), 'en');
  assert.equal(client.preferredLanguage(['it']), 'en');
});

test('every error code of the protocol has its words in every language', async () => {
  const errors = readFileSync(new URL('../../../docs/protocol.md', import.meta.url), 'utf8')
    .split('### Errors')[1]
    .split('\n#')[0];
  const codes = errors
    .match(/^\| `[^|]*/gm)
    .join()
    .match(/\w+_\w+/g);
  assert.ok(codes.length >= 19);
  for (const [language, { load }] of Object.entries(client.LANGUAGES)) {
    const strings = await load();
    assert.deepEqual(
      codes.filter((code) => !strings.problems[code]),
      [],
      language,
    );
  }
  assert.equal(client.explain(en, 'from_the_future'), 'That did not work (from_the_future).');
});

test('a gift names the giver, the recipients and the throws', () => {
  const view = gameView({ totals: [0, 0, 0, 0, 0] });
  const say = (strings, to) => describe(strings, { view, event: { type: 'gifted', player: 'p1', to } });
  assert.equal(say(en, ['p2', 'p2']), 'Ada gives Ben 2 bonus throws.');
  assert.equal(say(de, ['p2', 'p3']), 'Ada schenkt Ben und Cy je 1 Bonuswurf.');
  assert.equal(
    say(en, ['p2', 'p2', 'p3', 'p3', 'p4', 'p4', 'p5', 'p5']),
    'Ada gives all the others 2 bonus throws each.',
  );
});

test('a leaver who settles an open gift is not called its giver', () => {
  const event = { type: 'left', player: 'p2', name: 'Ben', to: ['p3', 'p3'] };
  const view = gameView({ totals: [0, 0, 0] });
  assert.equal(describe(en, { view, event }), 'Ben leaves the table. Cy gets 2 bonus throws.');
});

test('an entry says when it is a double, and when the clock made it', () => {
  const event = {
    type: 'scored',
    player: 'p2',
    by: 'clock',
    field: 'large_straight',
    column: 0,
    points: 80,
    double: true,
    to: [],
  };
  assert.equal(
    describe(de, { view: gameView(), event }),
    'Die Zeit ist um. Ben trägt 80 bei Große Straße ein. Ein Doppelter!',
  );
});

test('an event from a newer server is passed over', () => {
  assert.equal(describe(en, { view: gameView(), event: { type: 'juggled', player: 'p1' } }), '');
});

test('names the rules that differ from the original, and no others', () => {
  assert.deepEqual(client.describeDifferences(en, structuredClone(original)), []);
  assert.deepEqual(client.describeDifferences(en, classic), [
    'Without Pair and Two pairs',
    'No doubles',
    'Bonus from 63',
  ]);
  const odd = { ...original, fields: ['full_house'], points: { ...original.points, full_house: 30 }, turn_seconds: 90 };
  assert.deepEqual(client.describeDifferences(en, odd), ['Only Full house', 'Full house 30', '1 min 30 s a turn']);
});

test('names no rule that others leave without effect, and points out a bonus that is out of reach', () => {
  const named = (changes) => client.describeDifferences(en, { ...original, ...changes });
  assert.deepEqual(named({ gift_policy: 'one', gift_choice: 'trailing' }), [
    'Gift to one opponent',
    'Gifts go to whoever trails',
  ]);
  assert.deepEqual(named({ gift_choice: 'trailing', column_order: 'whole_sheet' }), []);
  assert.deepEqual(named({ double_first_throw: false, gift_policy: 'one' }), ['No doubles']);
  const unused = { points: { ...original.points, full_house: 1 }, five_counts_as_full_house: true, upper_threshold: 3 };
  assert.deepEqual(named({ fields: ['chance'], ...unused }), ['Only Chance']);
  assert.deepEqual(named({ fields: ['sixes'], upper_threshold: 30 }), ['Only Sixes', 'Bonus from 30']);
  assert.equal(named({ fields: ['sixes'], upper_threshold: 31 }).at(-1), 'The bonus cannot be reached');
});

test('a full sheet takes two players an hour, and four players two', () => {
  const full = { ...original, columns: 6 };
  assert.deepEqual([client.estimatedMinutes(full, 2), client.estimatedMinutes(full, 4)], [60, 120]);
});

test('the countdown suits seconds as well as days', () => {
  assert.deepEqual(
    [5, 61, 3725, 604799].map((seconds) => client.countdown(en, seconds)),
    ['0:05', '1:01', '1 h 2 min', '6 days 23 h'],
  );
});
