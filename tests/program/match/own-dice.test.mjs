// Seats that throw their own dice, and corrections.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { play, verify } from '../../support/cli.mjs';
import { Client } from '../../support/client.mjs';
import { fetchOf, knock } from '../../support/club.mjs';
import { startFastServer } from '../../support/server.mjs';
import { catchUp, openLobby, playTurn, startPad, THREE_NAMES } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';

const rules = { fields: ['sixes', 'full_house'] };
const writer = (host) => (player, field, points, more) => host.move({ type: 'write', player, field, points, ...more });

test('own dice, the server’s and a bot play one game, which everything that reads a game understands', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await openLobby(server, { rules });
  const [ada, ben] = clients;
  await ben.refused({ type: 'own_dice', player: ada.player, own: true }, 'not_host');
  await ben.act({ type: 'own_dice', player: ben.player, own: true });
  const { event: bot } = await ada.act({ type: 'add_bot', level: 'expert' });
  await ada.refused({ type: 'own_dice', player: bot.player, own: true }, 'bad_player');
  await ada.act({ type: 'start' });
  const watcher = await Client.join(server, code, { spectate: true });
  assert.equal(watcher.view.players[ben.player].own_dice, true);

  async function bensTurns() {
    await ben.until(({ turn }) => turn?.player === ben.player);
    const { step, values } = ben.view.turn;
    assert.deepEqual(values, { sixes: [0, 6, 12, 18, 24, 30], full_house: [0, 25, 50] });
    await ben.refused({ type: 'roll', step }, 'illegal_move');
    await ben.refused({ type: 'write', step, field: 'sixes', points: 17 }, 'illegal_move');
    await ben.refused({ type: 'write', step, field: 'sixes', points: 6, player: ada.player }, 'not_host');
    const { event } = await ben.move({ type: 'write', field: 'full_house', column: 0, points: 50 });
    assert.deepEqual([event.written, event.double, event.to.length], [true, true, 4]);
    await watcher.received(({ type }) => type === 'win_chances');
    await ben.until(({ turn }) => turn?.player === ben.player);
    await ben.move({ type: 'write', field: 'sixes', points: 18 });
  }
  await Promise.all([bensTurns(), playTurn(ada).then(() => playTurn(ada))]);
  await ada.until(({ room }) => room.phase === 'finished');

  const record = await fetchOf(server, code, 'games/1');
  assert.deepEqual(record.sheets[ben.player].columns[0].written, { full_house: { double: true }, sixes: {} });
  assert.match((await verify(t, record)).output, /written for own dice: 2\./);
  record.moves.find(({ written }) => written).points = 51;
  assert.match((await verify(t, record)).output, /No throw can bring those points/);
  assert.match((await server.request('GET', `/api/rooms/${code}/games/1.csv`)).text, /own dice/);

  const review = () => server.request('GET', `/api/rooms/${code}/games/1/review`);
  const { players } = await eventually(async () => (await review()).json.players && (await review()).json);
  const { luck, mistakes, costliest, unaided, start, written, gifts } = players[ben.player];
  assert.deepEqual([luck, mistakes, costliest, unaided], [0, 0, [], false]);
  assert.ok(Math.abs(start + written + gifts - 68) < 0.01);
  assert.equal(players[ada.player].written, undefined);
});

test('a correction after the end changes the result, the league and the review, also across a restart', async (t) => {
  const server = await startFastServer(t);
  let ada = await startPad(server, { names: ['Ada', 'Oma'], rules });
  const { code } = ada.view.room;
  const write = writer(ada);
  await write('p2', 'full_house', 50);
  await write('p2', 'sixes', 12);
  await write('p1', 'sixes', 18, { bonus_throws: 1 });
  await write('p1', 'full_house', 25);
  const winners = async () => (await fetchOf(server, code, 'standings')).players.map(({ name, wins }) => [name, wins]);
  const reviewed = () =>
    eventually(async () => (await server.request('GET', `/api/rooms/${code}/games/1/review`)).json.players?.p2.total);
  assert.deepEqual(await winners(), [
    ['Oma', 1],
    ['Ada', 0],
  ]);
  assert.equal(await reviewed(), 62);

  const correction = { type: 'correct', player: 'p2', field: 'full_house', points: 25 };
  await ada.refused(correction, 'gift_spent');
  const { event } = await ada.act({ ...correction, anyway: true });
  assert.deepEqual([event.was, event.taken, event.spent, event.by_host], [50, ['p1'], true, true]);
  assert.equal(await reviewed(), 37);
  await server.restart();
  ada = await Client.join(server, code, { token: ada.token });
  assert.deepEqual(ada.view.room.winners, ['p1']);
  assert.deepEqual(await winners(), [
    ['Ada', 1],
    ['Oma', 0],
  ]);
  const [{ players }] = (await fetchOf(server, code, 'games')).games;
  assert.deepEqual(
    players.map(({ total }) => total),
    [43, 37],
  );
  assert.match((await verify(t, await fetchOf(server, code, 'games/1'))).output, /All 5 moves/);

  await ada.act({ type: 'rematch' });
  await ada.refused({ ...correction, points: 0 }, 'wrong_phase');
  await ada.act({ type: 'start' });
  assert.deepEqual(ada.view.room.seats, ['p1', 'p2']);
});

test('someone at the pad claims their seat by knocking, and then writes and corrects only their own', async (t) => {
  const server = await startFastServer(t);
  const ada = await startPad(server, { rules: { ...rules, gift_policy: 'one' } });
  const { code } = ada.view.room;
  const caller = await knock(server, code, THREE_NAMES[1]);
  await ada.act({ type: 'admit', knock: caller.knock, ok: true });
  const ben = await Client.join(server, code, { token: caller.token });
  await writer(ada)('p3', 'full_house', 50);
  await ada.move({ type: 'gift', player: 'p3', to: ['p2', 'p2'] });
  await catchUp([ada, ben]);
  await ben.move({ type: 'write', field: 'sixes', points: 24, bonus_throws: 2 });
  await ben.refused({ type: 'correct', player: 'p3', field: 'full_house', points: 0 }, 'not_host');
  await ben.move({ type: 'takeback' });
  assert.equal(ben.view.players.p2.bonus_throws, 2);
  assert.equal(ben.view.room.host, 'p1');
});

test('what the host writes for another is marked, and a table of own dice has no clock', async (t) => {
  const server = await startFastServer(t);
  const ada = await startPad(server, { rules: { ...rules, turn_seconds: 30 } });
  assert.equal(ada.view.turn.deadline, null);
  assert.equal((await writer(ada)('p2', 'sixes', 6)).event.by_host, true);
  assert.equal((await writer(ada)('p1', 'sixes', 6)).event.by_host, undefined);
});

test('the terminal keeps a pad', async (t) => {
  const server = await startFastServer(t);
  const cli = play(t, [`127.0.0.1:${server.port}`, '--name', 'Ada']);
  cli.type('rules fields 6 fh', 'dice', 'add Oma', 'start', 'write fh 50 for oma', 'w 6 18 bonus 1');
  await cli.sees(/Ada writes 18 in Sixes/);
  cli.type('correct fh 25 for oma');
  await cli.sees(/spent already/);
  cli.type('correct full house 25 for oma anyway');
  await cli.sees(/Oma's 50 in Full house is corrected to 25/);
});
