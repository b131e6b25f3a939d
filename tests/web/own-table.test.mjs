// Games alone and against the computer: finding their table, starting them, and comparing their scores.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { client } from './client-code.mjs';
import { CODE, gameView, ManualPlatform, newMemory, welcome } from './fixtures.mjs';

/** p1 hosts, with a bot of each of these levels, or for `null` another person. */
function tableWith(phase, levels) {
  const view = gameView({ totals: [0, ...levels.map(() => 0)] });
  for (const [index, level] of levels.entries()) view.players[`p${index + 2}`].bot = level;
  return { ...view, room: { ...view.room, phase, game: 1 } };
}

const stepFor = (wish, phase, levels, mayEnd = false) =>
  client.nextStep(tableWith(phase, levels), 'p1', { wish, mayEnd });

test('the lobby is brought to the opponent that was asked for, and then starts', () => {
  assert.deepEqual(stepFor('solo', 'finished', ['easy']), { type: 'rematch' });
  assert.deepEqual(stepFor('expert', 'lobby', ['easy']), { type: 'remove', player: 'p2' });
  assert.deepEqual(stepFor('expert', 'lobby', []), { type: 'add_bot', level: 'expert' });
  assert.deepEqual(stepFor('expert', 'lobby', ['expert']), { type: 'start', solo: false });
  assert.deepEqual(stepFor('solo', 'lobby', []), { type: 'start', solo: true });
  assert.deepEqual(stepFor('again', 'lobby', ['easy', 'expert']), { type: 'start', solo: false });
});

test('a running game is ended only with leave, and never one with another person', () => {
  assert.equal(stepFor('easy', 'playing', ['easy'], true), 'settled');
  assert.equal(stepFor('solo', 'playing', ['easy']), 'busy');
  assert.deepEqual(stepFor('solo', 'playing', ['easy'], true), { type: 'end_game' });
  assert.equal(stepFor('solo', 'playing', [null], true), 'unfit');
});

test('my own arrival, announced before my seat is granted, is not taken for company', () => {
  const platform = new ManualPlatform();
  const table = new client.Table(CODE, platform, newMemory());
  const outcomes = [];
  client.startOwnGame(table, { wish: 'solo', name: 'Ada', mayEnd: false }, (outcome) => outcomes.push(outcome));
  const { socket } = platform;
  const seated = tableWith('lobby', []);
  socket.open();
  welcome(socket, null, { ...seated, players: {}, room: { ...seated.room, game: 0, seats: [] } });
  socket.receive({ type: 'update', rev: 2, event: { type: 'joined' }, room: seated.room, players: seated.players });
  welcome(socket, 'p1', seated);
  assert.deepEqual(outcomes, []);
  assert.deepEqual(
    socket.sent.map(({ type }) => type),
    ['join', 'join', 'start'],
  );
});

test('a table that came without its mark is known by games that had one person', async () => {
  const memory = newMemory();
  for (const code of ['FRIENDS1', 'ALONE111']) memory.update(code, { tokens: ['token'], phase: 'finished' });
  const games = {
    FRIENDS1: [{ players: [{ bot: null }, { bot: null }] }],
    ALONE111: [{ players: [{ bot: null }, { bot: 'easy' }] }],
  };
  const find = () => client.findOwnTable(memory, async (code) => games[code]);
  assert.equal(await find(), 'ALONE111');
  memory.update('ALONE111', { isOwn: false });
  assert.equal(await find(), null);
});

test('to equal a best score is not to beat it', () => {
  const games = [200, 250, 250].map((total, index) => ({ game: index + 1, total }));
  const featAfter = (count) => {
    const played = games.slice(0, count);
    return client.featOf({ games: played, best: [...played].sort((a, b) => b.total - a.total) }, count);
  };
  assert.deepEqual([1, 2, 3].map(featAfter), [{ kind: 'first' }, { kind: 'best' }, { kind: 'below', best: 250 }]);
});
