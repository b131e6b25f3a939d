// Presets, rules that depend on the column, saved rules and handicaps.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertInStep, bonusThrows, lasting } from '../../support/checks.mjs';
import { play, verify } from '../../support/cli.mjs';
import { Client } from '../../support/client.mjs';
import { fetchOf, nextGame } from '../../support/club.mjs';
import { throwFaces } from '../../support/dice.mjs';
import { startFastServer } from '../../support/server.mjs';
import { catchUp, moverOf, openLobby, playGame, playUntil, resumeSeats, startGame } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';

const PRESETS = JSON.parse(readFileSync(new URL('../../../protocol/schema.json', import.meta.url))).$defs.presets.const;
const SIXES = [6, 6, 6, 6, 6];
const JOKERS = {
  fields: ['ones', 'sixes', 'full_house', 'five_of_a_kind'],
  double_first_throw: false,
  extra_five_bonus: 100,
  joker: 'forced',
  columns: 2,
  column_order: 'whole_sheet',
  column_factors: [3],
};

/** Plays to this client's next turn, and has it throw five sixes. */
async function throwSixes(server, clients, client) {
  await catchUp(clients);
  await playUntil(clients, ({ turn }) => turn.player === client.player);
  await throwFaces(server, client, SIXES);
  return client.view.turn;
}

async function adviceOn(server, body) {
  const ask = () => server.request('POST', '/api/advice', { body });
  return eventually(() => ask().then((response) => response.status !== 503 && response));
}

test('under the German rule, a further five alike earn the extra only in their own upper field', async (t) => {
  const server = await startFastServer(t);
  const fields = ['sixes', 'full_house', 'five_of_a_kind'];
  const { clients } = await startGame(server, { rules: { ...PRESETS.german, fields } });
  const [first] = clients;
  const extras = [];
  for (const field of ['five_of_a_kind', 'sixes', 'full_house']) {
    await throwSixes(server, clients, first);
    const { event } = await first.move({ type: 'score', field });
    extras.push([event.points, event.extra ?? 0]);
  }
  assert.deepEqual(extras, [
    [50, 0],
    [30, 50],
    [25, 0],
  ]);
});

test('a joker and its extra depend on the column, survive a crash, and are in the record', async (t) => {
  const server = await startFastServer(t);
  const { code, clients: before } = await startGame(server, { rules: JOKERS });
  const [first] = before;
  await throwSixes(server, before, first);
  await first.move({ type: 'score', field: 'five_of_a_kind', column: 0 });

  assert.deepEqual((await throwSixes(server, before, first)).cells, [
    { column: 0, options: { sixes: 30 }, doubles: [], extra: 100 },
    { column: 1, options: { ones: 0, sixes: 30, full_house: 0, five_of_a_kind: 50 }, doubles: [], extra: 0 },
  ]);
  await first.refused({ type: 'score', step: first.view.turn.step, field: 'full_house', column: 0 }, 'illegal_move');
  assert.equal((await first.move({ type: 'score', field: 'sixes', column: 0 })).event.extra, 100);
  await first.move({ type: 'takeback' });
  assert.equal(first.view.sheets.p1.total, 3 * 50);
  await first.move({ type: 'score', field: 'sixes', column: 0 });

  assert.deepEqual((await throwSixes(server, before, first)).cells[0].options, { full_house: 25 });
  await first.move({ type: 'score', field: 'full_house', column: 0 });
  const { columns, total } = first.view.sheets.p1;
  assert.deepEqual([columns[0].upper, columns[0].extra, columns[0].total, total], [30, 200, 305, 3 * 305]);

  await assertInStep(server, before);
  await server.restart();
  const clients = await resumeSeats(server, before);
  assert.deepEqual(lasting(clients[0].view), lasting(first.view));
  await playGame(clients);
  const record = await fetchOf(server, code, 'games/1');
  assert.deepEqual(record.sheets, clients[0].view.sheets);
  assert.equal((await verify(t, record)).status, 0);
  assert.match((await server.request('GET', `/api/rooms/${code}/games/1.csv`)).text, /^Extra[^\n]*,200,/im);

  record.moves.find(({ extra }) => extra).extra = 50;
  assert.equal((await verify(t, record)).status, 1);
});

test('a program that reads only `options` makes no illegal move in columns with different orders', async (t) => {
  const server = await startFastServer(t);
  const rules = { ...JOKERS, columns: 3, field_orders: ['down', 'up', 'free'] };
  const { clients } = await startGame(server, { rules });
  const mover = moverOf(clients);
  await throwFaces(server, mover, [1, 1, 6, 6, 6]);
  assert.deepEqual(
    mover.view.turn.cells.map(({ options }) => Object.keys(options)),
    [['ones'], ['five_of_a_kind'], JOKERS.fields],
  );
  await catchUp(clients);
  await playGame(clients);
  assert.equal(clients[0].view.room.phase, 'finished');
});

test('advice knows whether Five of a kind holds points, and which column it is asked about', async (t) => {
  const server = await startFastServer(t);
  const rules = { ...JOKERS, upper_bonus: 0, field_orders: ['free', 'up'] };
  const position = { rules, open: ['full_house'], throws: 3, dice: SIXES };
  const expected = async (changes) => (await adviceOn(server, { ...position, ...changes })).json.expected;
  assert.equal(await expected({}), 3 * 25);
  assert.equal(await expected({ five_scored: true }), 3 * 125);
  assert.equal(await expected({ five_scored: true, column: 1, open: ['ones'] }), 100);

  for (const [changes, cause] of [
    [{ column: 6 }, /column/],
    [{ column: 1 }, /open/],
    [{ five_scored: true, open: ['five_of_a_kind'] }, /five_scored/],
  ]) {
    const { status, json } = await adviceOn(server, { ...position, ...changes });
    assert.equal(status, 400);
    assert.match(json.message, cause);
  }
});

test('a group gets its hints under five presets in one evening', async (t) => {
  const server = await startFastServer(t);
  const { clients } = await openLobby(server, { rules: { hints: true } });
  for (const rules of Object.values(PRESETS)) {
    await nextGame(clients, rules);
    const mover = moverOf(clients);
    await mover.move({ type: 'roll' });
    assert.equal((await mover.move({ type: 'hint' })).type, 'hint');
    await clients[0].act({ type: 'end_game' });
  }
});

test('a table keeps its own rules under a name', async (t) => {
  const server = await startFastServer(t);
  const { clients: before } = await openLobby(server, { rules: JOKERS });
  await before[1].refused({ type: 'save_rules', name: 'Ours' }, 'not_host');
  await before[0].act({ type: 'save_rules', name: 'Oma' });
  await before[0].act({ type: 'configure', rules: { columns: 4 } });
  await before[0].act({ type: 'save_rules', name: ' OMA ' });
  await before[0].act({ type: 'configure', rules: { columns: 1 } });

  await server.restart();
  const [host] = await resumeSeats(server, before);
  assert.deepEqual(host.view.room.saved_rules, [{ name: 'OMA', rules: { ...host.view.room.rules, columns: 4 } }]);
  for (let set = 2; set <= 12; set++) await host.act({ type: 'save_rules', name: `Set ${set}` });
  await host.refused({ type: 'save_rules', name: 'One more' }, 'bad_rules');
  await host.act({ type: 'forget_rules', name: 'oma' });
  await host.refused({ type: 'forget_rules', name: 'oma' }, 'bad_rules');
  assert.equal(host.view.room.saved_rules.length, 11);
});

test('a handicap gives its seat points, throws and hints, and marks the game', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await openLobby(server, { rules: { fields: ['chance'], starting_bonus_throws: 1 } });
  const [ada, ben] = clients;
  const handicap = { bonus_throws: 2, points: 40, hints: true };
  await ben.refused({ type: 'handicap', player: 'p2', ...handicap }, 'not_host');
  await ada.refused({ type: 'handicap', player: 'p2', points: 2001 }, 'bad_message');
  await ada.act({ type: 'handicap', player: 'p2', ...handicap });
  await nextGame(clients);
  await ada.refused({ type: 'handicap', player: 'p2' }, 'wrong_phase');
  assert.deepEqual([bonusThrows(clients), ada.view.sheets.p2.total], [[1, 3], 40]);

  for (const _ of clients) {
    const mover = moverOf(clients);
    await throwFaces(server, mover, mover === ada ? SIXES : [1, 1, 1, 1, 2]);
    if (mover === ada) await ada.refused({ type: 'hint', step: ada.view.turn.step }, 'illegal_move');
    else assert.equal((await ben.move({ type: 'hint' })).type, 'hint');
    await mover.move({ type: 'score', field: 'chance' });
    await catchUp(clients);
  }
  assert.deepEqual([ada.view.room.winners, ada.view.sheets.p2.total], [['p2'], 46]);

  const { games } = await fetchOf(server, code, 'games');
  assert.deepEqual(
    games[0].players.map((player) => player.handicap),
    [null, handicap],
  );
  assert.equal((await verify(t, await fetchOf(server, code, 'games/1'))).status, 0);
  const review = await eventually(
    async () => (await server.request('GET', `/api/rooms/${code}/games/1/review`)).json.players,
  );
  assert.equal(review.p2.total, 46);
  const { players } = await fetchOf(server, code, 'standings');
  assert.equal(players.find(({ name }) => name === 'Ben').average_column, 6);

  await ada.act({ type: 'rematch' });
  assert.deepEqual(ada.view.players.p2.handicap, handicap);
  await ada.act({ type: 'handicap', player: 'p2' });
  assert.equal(ada.view.players.p2.handicap, null);
});

test('the terminal sets a preset and lists of rules', async (t) => {
  const server = await startFastServer(t);
  const code = await server.createRoom();
  const cli = play(t, [`${server.url}/r/${code}`, '--name', 'Ada']);
  cli.type('rules Triple', 'rules field_orders down, UP', 'rules joker free');
  const watcher = await Client.join(server, code, { spectate: true });
  await watcher.until(({ room }) => room.rules.joker === 'free');
  const { columns, column_factors, field_orders, extra_five_bonus } = watcher.view.room.rules;
  assert.deepEqual([columns, column_factors, field_orders, extra_five_bonus], [3, [1, 2, 3], ['down', 'up'], 100]);
});

test("the terminal's presets leave the pace and the clock alone, and columns unless they had factors", async (t) => {
  const server = await startFastServer(t);
  const kept = { pace: 'slow', turn_seconds: 86_400, turn_order: 'together', friendly: true };
  const code = await server.createRoom({ ...kept, columns: 2 });
  const watcher = await Client.join(server, code, { spectate: true });
  const cli = play(t, [`${server.url}r/${code}`, '--name', 'Ada']);
  for (const [preset, set] of [
    ['classic', { columns: 2, upper_threshold: 63 }],
    ['triple', { columns: 3, column_order: 'whole_sheet', column_factors: [1, 2, 3] }],
    ['original', { columns: 1, column_order: 'one_by_one', column_factors: [], upper_threshold: 65 }],
  ]) {
    const configured = watcher.next(({ event }) => event?.type === 'configured');
    cli.type(`rules ${preset}`);
    const { rules } = (await configured).room;
    assert.deepEqual(rules, { ...rules, ...kept, ...set }, preset);
  }
});
