// The league by rating, and the marks on results.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from '../support/client.mjs';
import { fetchOf, goAway, nextGame, playChance } from '../support/club.mjs';
import { sql } from '../support/database.mjs';
import { startFastServer } from '../support/server.mjs';
import { openLobby, playMove, THREE_NAMES } from '../support/table.mjs';

async function openLeague(t, names = THREE_NAMES) {
  const server = await startFastServer(t);
  const { code, clients } = await openLobby(server, { names, rules: { fields: ['chance'] } });
  const get = (path) => fetchOf(server, code, path);
  return { server, code, clients, get, play: (faces, rules) => playChance(server, clients, faces, rules) };
}

const column = ({ players }, figure) => Object.fromEntries(players.map((player) => [player.name, player[figure]]));
const duelsOf = ({ players }, name) =>
  players
    .find((player) => player.name === name)
    .duels.map((duel) => `${duel.name} ${duel.ahead}-${duel.level}-${duel.behind}`);

test('ratings follow from places by pairwise Elo, and the history says what each game changed', async (t) => {
  const { get, play } = await openLeague(t);
  await play([3, 2, 1]);
  assert.deepEqual(column(await get('standings'), 'rating'), { Ada: 1016, Ben: 1000, Cem: 984 });

  // Cem was expected to take 0.454078 from Ada and 0.476990 from Ben, and takes both: 16 × 1.068932.
  await play([2, 2, 6]);
  const standings = await get('standings');
  assert.deepEqual(
    standings.players.map(({ name, rating }) => `${name} ${rating.toFixed(2)}`),
    ['Ada 1006.90', 'Cem 1001.10', 'Ben 992.00'],
  );
  assert.deepEqual(duelsOf(standings, 'Ada'), ['Ben 1-1-0', 'Cem 1-0-1']);
  assert.deepEqual(column(standings, 'scores'), { Ada: [15, 10], Ben: [10, 10], Cem: [5, 30] });

  const [{ players }] = (await get('games')).games;
  assert.deepEqual(
    players.map(({ rated }) => [Math.round(rated.change), rated.best]),
    [
      [-9, 'none'],
      [-8, 'none'],
      [17, 'club'],
    ],
  );
  assert.deepEqual((await get(`standings?season=${new Date().getUTCFullYear()}`)).players, standings.players);
});

test('averages compare only games with the same scoring rules, and a friendly game counts for nothing', async (t) => {
  const { get, play } = await openLeague(t, ['Ada', 'Ben']);
  await play([6, 5]);
  await play([4, 5], { turn_seconds: 600 });
  await play([1, 2], { upper_threshold: 63 });
  const before = await get('standings');
  assert.deepEqual(column(before, 'average_column'), { Ada: 5, Ben: 10 });
  assert.deepEqual(column(await get(`standings?rule_set=${before.rule_sets[1].id}`), 'average_column'), {
    Ada: 25,
    Ben: 25,
  });

  await play([6, 1], { friendly: true });
  assert.deepEqual(await get('standings'), before);
  const [game] = (await get('games')).games;
  assert.deepEqual([game.friendly, game.players[0].rated], [true, null]);
  assert.match(await get('games/4.csv'), /Notes,friendly game,friendly game/);
});

test('earlier games are entered as they were played, each in the season of its year', async (t) => {
  const { server, get, play } = await openLeague(t, ['Ada', 'Ben']);
  await play([6, 5]);
  await play([4, 5]);
  const before = await get('standings');
  await server.shutDown();
  for (const table of ['standings', 'duels', 'scores', 'score_sums', 'rule_sets']) sql(server, `DELETE FROM ${table}`);
  sql(server, `UPDATE games SET friendly = NULL, ended_ms = ${Date.UTC(2025, 0, 1)} + number - 2`);
  await server.start();

  const after = await get('standings');
  assert.deepEqual([after.players, after.seasons], [before.players, [2025, 2024]]);
  assert.deepEqual(column(await get('standings?season=2024'), 'rating'), { Ada: 1016, Ben: 984 });
  assert.deepEqual(column(await get('standings?season=2025'), 'rating'), { Ada: 984, Ben: 1016 });
});

test("a member's entry follows a new name, and an owner merges two", async (t) => {
  const { server, code, clients, get, play } = await openLeague(t, ['Ada', 'Ben']);
  await play([6, 5]);
  await clients[1].act({ type: 'profile', name: 'Benno' });
  assert.deepEqual(column(await get('standings'), 'rating'), { Ada: 1016, Benno: 984 });
  await clients[1].act({ type: 'leave' });

  // A visitor cannot carry an entry off.
  clients[1] = await Client.join(server, code, { name: 'Benno' });
  await clients[1].act({ type: 'profile', name: 'B.' });
  await play([1, 3]);
  const apart = column(await get('standings'), 'rating');
  assert.deepEqual(Object.keys(apart).sort(), ['Ada', 'B.', 'Benno']);

  await clients[0].act({ type: 'merge', name: 'b.', into: 'Benno' });
  const merged = await get('standings');
  assert.deepEqual(column(merged, 'scores'), { Ada: [30, 5], Benno: [25, 15] });
  assert.deepEqual(column(merged, 'average_column'), { Ada: 17.5, Benno: 20 });
  assert.deepEqual([duelsOf(merged, 'Ada'), duelsOf(merged, 'Benno')], [['Benno 1-0-1'], ['Ada 1-0-1']]);
  assert.equal(column(merged, 'rating').Benno.toFixed(2), (2000 - apart.Ada).toFixed(2));
});

test('a stand-in, hints and an early end are marked, and a game without an entry has no winner', async (t) => {
  const { clients, get } = await openLeague(t, ['Ada', 'Ben']);
  const [ada, ben] = clients;
  await nextGame(clients, { hints: true });
  await ada.act({ type: 'end_game' });
  assert.deepEqual([ada.view.room.winners, (await get('games/1')).winners], [[], []]);
  assert.match(await get('games/1.csv'), /Result,,\r\nNotes,ended early,ended early/);

  await nextGame(clients);
  await goAway(ben, ada);
  await ada.act({ type: 'stand_in', player: ben.player, level: 'easy' });
  await ada.until(({ turn }) => turn.player === ada.player);
  await playMove([ada]);
  await ada.move({ type: 'hint' });
  await ada.move({ type: 'score', field: 'chance' });
  await ada.until(({ turn }) => !turn);

  const { stand_ins, hints } = await get('games/2');
  assert.deepEqual([stand_ins, hints], [[ben.player], { [ada.player]: 1 }]);
  const [game] = (await get('games')).games;
  assert.deepEqual(
    [column(game, 'hints'), column(game, 'stand_in')],
    [
      { Ada: 1, Ben: 0 },
      { Ada: false, Ben: true },
    ],
  );
  assert.match(await get('games/2.csv?lang=de'), /Anmerkungen;mit Tipps;ein Bot sprang ein/);
});
