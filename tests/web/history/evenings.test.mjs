import assert from 'node:assert/strict';
import { test } from 'node:test';
import { client } from '../support/client-code.mjs';

const HOUR = 3_600_000;
const game = (hour, ada, ben, more) => ({
  ended_at: hour * HOUR,
  players: [
    { id: 'p1', name: 'Ada', total: ada, won: ada >= ben },
    { id: 'p2', name: 'Ben', total: ben, won: ben >= ada },
  ],
  ...more,
});

test('a gap of six hours parts evenings, and games from paper keep to themselves', () => {
  const games = [game(20), game(14.1), game(9), game(3), game(2, 0, 0, { paper: {} })];
  assert.deepEqual(
    client.byEvening(games).map(({ length }) => length),
    [3, 1, 1],
  );
});

test('the gap ends as the next game starts, unless that game lasts as long', () => {
  const evenings = (start, end) => client.byEvening([game(end, 0, 0, { started_at: start * HOUR }), game(0)]).length;
  assert.deepEqual([evenings(5, 7), evenings(6, 7), evenings(1, 7)], [1, 2, 2]);
});

test('an evening goes by wins, then by points, and takes two whole games', () => {
  assert.deepEqual(client.winnersOf([game(3, 1, 99), game(2, 9, 8), game(1, 9, 8)]), ['Ada']);
  assert.deepEqual(client.winnersOf([game(2, 1, 99), game(1, 9, 8)]), ['Ben']);
  assert.deepEqual(client.winnersOf([game(2, 8, 9), game(1, 9, 8)]), ['Ada', 'Ben']);
  assert.deepEqual(client.winnersOf([game(2, 8, 9, { ended_early: true }), game(1, 9, 8)]), []);
});

test('a gift that was taken back is not generous, and one to all counts those who were playing', () => {
  const players = [{ id: 'p1' }, { id: 'p2' }, { id: 'p3', dealt_in: true }];
  const given = (turn_order, ...moves) =>
    Object.fromEntries(client.throwsGivenIn({ players, rules: { turn_order }, moves }));
  const double = { type: 'scored', player: 'p1', to: ['p2', 'p2'] };
  assert.deepEqual(given('in_turn', double, double, { type: 'taken_back', player: 'p1' }), { p1: 2 });
  const closed = { type: 'round_closed', gifts: [{ player: 'p2', to: 'all' }] };
  assert.deepEqual(given('together', closed, { type: 'dealt_in', player: 'p3' }, closed), { p2: 6 });
});

test('the squares of a day go by cost, and two part ways at their first different entry', () => {
  const play = (...rounds) => ({ rounds: rounds.map(([field, cost]) => ({ field, points: 5, cost })) });
  const mine = play(['ones', 0], ['twos', 1], ['chance', 5], ['sixes', 6]);
  assert.equal(client.squaresOf(mine), '🟩🟨🟧🟥');
  assert.equal(client.partingOf(mine, play(['ones', 3], ['chance', 0])).round, 2);
  assert.equal(client.partingOf(mine, play(['ones', 3])), null);
});
