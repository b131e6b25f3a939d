// pasch-cli play, against a mock server that lies, garbles and falls silent.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import { test } from 'node:test';
import { WebSocketServer } from 'ws';
import { play, playOnTerminal } from '../../support/cli.mjs';
import { commitmentTo, facesFor } from '../../support/dice.mjs';
import { eventually } from '../../support/wait.mjs';

const EXAMPLES = readFileSync(new URL('../../../protocol/examples/server.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const WELCOME = EXAMPLES.find(({ type }) => type === 'welcome');
const EXAMPLE_STATE = EXAMPLES.find(({ type }) => type === 'state');
const STATE = { ...EXAMPLE_STATE, turn: { ...EXAMPLE_STATE.turn, player: WELCOME.player } };
const NASTY = 'A\x1b[2J\x1b]0;x\x07\x9b31m\x7f\r\n\0\u202e\u2066\u200f\u2028Z';

/** `greet(send, socket, join)` answers each `join`. A request for a room gets `refusal`. */
async function startMock(t, greet, refusal) {
  const server = http.createServer((_, response) => response.writeHead(400).end(refusal));
  const mock = { received: [] };
  new WebSocketServer({ server }).on('connection', (socket) => {
    mock.send = (...messages) => {
      for (const message of messages) socket.send(JSON.stringify(message));
    };
    socket.on('error', () => {});
    socket.on('message', (data) => {
      const message = JSON.parse(data);
      mock.received.push(message);
      if (message.type === 'join') greet(mock.send, socket);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  mock.address = `127.0.0.1:${server.address().port}`;
  mock.link = `${mock.address}/r/${STATE.room.code}`;
  return mock;
}

function assertHarmless(bytes) {
  const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  assert.doesNotMatch(text.replaceAll('\n', ''), /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u);
  assert.doesNotMatch(text, /^.{0,5}Z$/m, 'no text begins a line of its own');
}

/** The example, as it would follow STATE. */
const inOrder = (message) => (message.type === 'update' ? { ...message, rev: STATE.rev + 1 } : message);

/** Copies of `value` in which one part is replaced by one of `others`. */
function* changed(value, others) {
  for (const [key, part] of Object.entries(typeof value === 'object' ? (value ?? {}) : {})) {
    for (const other of [...others, ...changed(part, others)])
      yield Object.assign(structuredClone(value), { [key]: other });
  }
}

test('no text from a server reaches the terminal as a control', async (t) => {
  const texts = ['name', 'text', 'message', 'token', 'bot', 'stand_in', 'level'];
  const spoil = (message) => JSON.parse(JSON.stringify(message, (key, value) => (texts.includes(key) ? NASTY : value)));
  const mock = await startMock(t, (send, socket) => {
    for (const message of EXAMPLES) send(...[WELCOME, STATE, inOrder(message)].map(spoil));
    socket.send(Buffer.from('{"type":"error","code":"x","message":"\xff\x9b"}', 'latin1'));
    send({ type: 'error', code: 'room_damaged', message: `${NASTY} The end` });
  });
  const cli = play(t, [mock.link, '-n', 'Ada']);
  await cli.sees(/<A.\[2J.*Z> A.*The end/s);
  assert.equal((await cli.end()).status, 1);
  assertHarmless(cli.bytes);

  const refusing = await startMock(t, null, JSON.stringify({ code: NASTY, message: NASTY }));
  const maker = play(t, [refusing.address]);
  assert.match((await maker.end()).output, /Cannot make a room.*A.\[2J/);
  assertHarmless(maker.bytes);
});

test('an 8-bit terminal gets only ASCII, because a byte of Û is a control there', async (t) => {
  const mock = await startMock(t, (send) => send({ ...WELCOME, chat: [{ ...WELCOME.chat[0], text: 'Û2J' }] }, STATE));
  const { output } = await play(t, [mock.link], { LANG: 'de_DE.ISO-8859-1' }).end();
  assert.match(output, /> \?2J\n/);
});

test('messages with any one part broken do not crash it', async (t) => {
  const others = [null, -1, 2 ** 62, 'p99', [], [7, 7], {}];
  const told = EXAMPLES.filter(({ type }) => type !== 'state' && type !== 'error');
  const broken = told.flatMap(({ room, players, sheets, turns, turn, rev, log, ...rest }) => [
    ...changed(rest, others),
  ]);
  const mock = await startMock(t, (send, socket) => {
    for (const text of ['', '{', '[]', 'null', '{"type":5}', '{"type":"news"}', '['.repeat(100_000)]) socket.send(text);
    for (const message of broken) send(WELCOME, STATE, inOrder(message));
    send({ type: 'error', code: 'room_damaged', message: 'The end' });
  });
  const cli = play(t, [mock.link]);
  await cli.sees(/The end/);
  assert.equal((await cli.end()).status, 1);
});

test('a state that names unknown players, or has no dice to hold, can still be drawn and answered', async (t) => {
  const turn = { ...STATE.turn, dice: [], held: [4], columns: [5], recipients: ['p7'] };
  const mock = await startMock(t, (send) => send(WELCOME, { ...STATE, players: {}, sheets: {}, turn }));
  const { status, output } = await play(t, [mock.link]).end('look\nplayers\nkeep 1\nremove x\n');
  assert.match(output, /Nothing is thrown yet.*'x' is nobody/s);
  assert.equal(status, 0);
});

test('it joins again after a broken state, a missing update and silence, and never takes a second seat', async (t) => {
  const greetings = [
    (send) => send({ ...WELCOME, player: null }, STATE),
    (_, socket) => socket.terminate(), // Loses the answer to the join by name.
    (send) => send(WELCOME, STATE, { ...STATE, turn: { ...STATE.turn, dice: [9] } }),
    (send) => send(WELCOME, STATE, { type: 'update', rev: STATE.rev + 2, event: { type: 'clock' } }),
    (send) => send(WELCOME, STATE),
    (send) => send(WELCOME, STATE),
  ];
  const mock = await startMock(t, (...args) => greetings.shift()?.(...args));
  const cli = play(t, [mock.link, '--heartbeat-seconds', '1']);
  cli.type('join Ada');
  await cli.sees(/makes no sense.*an update is missing.*does not answer.*Connected again/s);

  const [, first, second, ...later] = mock.received.filter(({ type }) => type === 'join');
  assert.match(first.new_token, /^[0-9a-f]{32}$/);
  assert.deepEqual(second, first);
  for (const join of later) assert.deepEqual(join, { type: 'join', token: first.new_token });
  assert.ok(mock.received.some(({ type }) => type === 'ping'));
});

test('a state with a list that no room has is refused unread', async (t) => {
  const many = Array.from({ length: 5000 }, (_, index) => `p${index + 1}`);
  for (const part of [{ winners: many }, { places: Object.fromEntries(many.map((player) => [player, 1])) }]) {
    const mock = await startMock(t, (send) => send(WELCOME, { ...STATE, room: { ...STATE.room, ...part } }));
    assert.match((await play(t, [mock.link]).end()).output, /makes no sense.*takes at most 1000 entries/);
  }
});

test('a refused throw is repeated with the same nonce', async (t) => {
  const mock = await startMock(t, (send) => send(WELCOME, STATE));
  const rolls = () => mock.received.filter(({ type }) => type === 'roll');
  play(t, [mock.link]).type('keep none', 'keep none');
  await eventually(() => rolls().length === 1);
  mock.send({ type: 'error', code: 'rate_limited', message: 'Try again.' });
  await eventually(() => rolls().length === 2);
  assert.match(rolls()[0].nonce, /^[0-9a-f]{32}$/);
  assert.equal(rolls()[1].nonce, rolls()[0].nonce);
});

test('a person can move while a hint is slow', async (t) => {
  const mock = await startMock(t, (send) => send(WELCOME, STATE));
  const cli = playOnTerminal(t, [mock.link], { TERM: 'xterm' });
  await cli.sees(/You are /);
  cli.type('hint', 'keep none');
  await eventually(() => mock.received.length >= 3);
  assert.deepEqual(
    mock.received.map(({ type }) => type),
    ['join', 'hint', 'roll'],
  );
  await cli.end('\x03');
});

const SEED = 'ab'.repeat(32);
const NOT_MINE = /fail their check: at step 7 the throw is not the one that this client sent/;
for (const [lie, verdict] of [
  [{}, /The dice pass their check, in the 1 throw that/],
  [{ seed: 'cd'.repeat(32) }, /fail their check: the seed does not match/],
  [{ nonce: 'mine' }, NOT_MINE],
  [{ held: [0] }, NOT_MINE],
  [{ faces: 1 }, /fail their check: at step 7 the dice do not follow/],
  [{ nextStep: 9 }, /fail their check: at step 7 the server skips a step/],
  [{ by: 'bot', nonce: '', seconds: 30 }, NOT_MINE],
  [{ by: 'clock', nonce: '' }, NOT_MINE],
  [{ by: 'clock', nonce: '', seconds: 30 }, /pass their check.*The clock made 1 throw that you had asked for/s],
]) {
  test(`the dice are checked at the end, when the server changes ${JSON.stringify(lie)}`, async (t) => {
    const rules = { ...STATE.room.rules, turn_seconds: lie.seconds ?? 0 };
    const room = { ...STATE.room, rules, commitment: commitmentTo(SEED) };
    const turn = { ...STATE.turn, step: 7, dice: [6, 6, 6, 6, 6], held: [] };
    const mock = await startMock(t, (send) => send(WELCOME, { ...STATE, rev: 1, room, turn }));
    const cli = play(t, [mock.link]);
    cli.type('roll');
    const roll = await eventually(() => mock.received.find(({ type }) => type === 'roll'));
    const { seed = SEED, nonce = roll.nonce, held = [], faces = 0, by = 'player', nextStep = 8 } = lie;
    const dice = facesFor(seed, 7, nonce).map((face) => ((face - 1 + faces) % 6) + 1);
    for (const position of held) dice[position] = 6;
    const event = { ...roll, type: 'rolled', player: turn.player, by, dice, held, nonce };
    const finished = { ...room, phase: 'finished', seed, commitment: commitmentTo(seed) };
    mock.send({ type: 'update', rev: 2, event, turn: { ...turn, step: nextStep, dice } });
    mock.send({ type: 'update', rev: 3, event: { type: 'ended', step: nextStep }, room: finished, turn: null });
    await cli.sees(verdict);
  });
}

const NEW_SEED = 'cd'.repeat(32);
const sealOf = (seed) => ({ commitment: commitmentTo(seed), seed });
const NO_MATCH = /fail their check: the seed does not match/;
for (const [what, change, verdict] of [
  ['a restore goes on with the game', {}, /pass their check, in the 2 throws/],
  ['a restore begins the game again', { earlier: [] }, /pass their check, in the 1 throw that/],
  ['no restore is announced', { restored: { at: 2, to: 1 } }, NO_MATCH],
  ['the earlier seed is a false one', { earlier: [{ ...sealOf(SEED), seed: NEW_SEED }] }, NO_MATCH],
  ['the earlier seed is withheld', { earlier: [{ ...sealOf(SEED), seed: null }] }, NO_MATCH],
  ['the earlier seed is used on', { seeds: [SEED, SEED] }, /at step 7 the dice do not follow/],
  ['the new seed was used before', { seeds: [NEW_SEED, NEW_SEED] }, /at step 7 the dice do not follow/],
]) {
  test(`each throw is held against its own seal, when the seal changes and ${what}`, async (t) => {
    const { restored = { at: 3, to: 1 }, earlier = [sealOf(SEED)], seeds = [SEED, NEW_SEED] } = change;
    const first = { ...STATE.room, commitment: commitmentTo(SEED), restored: { at: 2, to: 1 } };
    const sealed = earlier.map((seal) => ({ ...seal, seed: null }));
    const second = { ...first, commitment: commitmentTo(NEW_SEED), restored, earlier_seals: sealed };
    const turn = { ...STATE.turn, step: 7, dice: [6, 6, 6, 6, 6], held: [] };
    const mock = await startMock(t, (send) => send(WELCOME, { ...STATE, rev: 1, room: first, turn }));
    const rolls = () => mock.received.filter(({ type }) => type === 'roll');
    const cli = play(t, [mock.link]);
    const throwWith = async (seed) => {
      const index = rolls().length;
      await cli.sees(/Commitment: /);
      cli.type('roll');
      const roll = await eventually(() => rolls()[index]);
      const dice = facesFor(seed, 7, roll.nonce);
      const event = { ...roll, type: 'rolled', player: turn.player, by: 'player', dice };
      mock.send({ type: 'update', rev: 2, event, turn: { ...turn, step: 8, dice } });
    };
    await throwWith(seeds[0]);
    mock.send(WELCOME, { ...STATE, rev: 1, room: second, turn });
    await throwWith(seeds[1]);
    const finished = { ...second, phase: 'finished', seed: NEW_SEED, earlier_seals: earlier };
    mock.send({ type: 'update', rev: 3, event: { type: 'ended', step: 8 }, room: finished, turn: null });
    await cli.sees(verdict);
    if (!change.restored)
      assert.notEqual(rolls()[1].nonce, rolls()[0].nonce, 'the new seed was drawn after that nonce');
  });
}

test('whoever joins is told of a restore of the last 30 days, once', async (t) => {
  for (const [days, times] of [
    [29, 1],
    [31, 0],
  ]) {
    const restored = { at: WELCOME.now - days * 86_400_000, to: Date.UTC(2020, 2, 1, 2) };
    const state = { ...STATE, room: { ...STATE.room, restored } };
    const mock = await startMock(t, (send) => send(WELCOME, state, WELCOME, state, { type: 'storage', ok: true }));
    const cli = play(t, [mock.link], { TZ: 'CET-1' });
    await cli.sees(/Play goes on/);
    assert.equal(cli.output.split('The operator restored this table to 2020-03-01 03:00.').length - 1, times);
  }
});
