// People who are dealt in to a running game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertInStep, told } from '../../support/checks.mjs';
import { play, verify } from '../../support/cli.mjs';
import { Client } from '../../support/client.mjs';
import { fetchOf, findCard } from '../../support/club.mjs';
import { startExampleBot } from '../../support/example-bot.mjs';
import { startFastServer } from '../../support/server.mjs';
import { catchUp, moverOf, playAlong, playTurn, resumeSeats, startGame } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';

const fields = ['ones', 'twos', 'threes', 'fours', 'fives', 'sixes', 'full_house', 'small_straight', 'chance'];
const filledBy = ({ sheets }, id) => Object.keys(sheets[id].columns[0].fields).length;

async function playRounds(clients, rounds) {
  const play = async (client) => {
    while (filledBy(client.view, client.player) < rounds) await playTurn(client);
  };
  await Promise.all(clients.map(play));
  await catchUp(clients);
}

for (const turn_order of ['in_turn', 'together']) {
  test(`a latecomer catches up ${turn_order}, through a crash, and the record holds`, async (t) => {
    const server = await startFastServer(t, '--round-pause-ms', '0');
    const { code, clients } = await startGame(server, { rules: { fields, turn_order } });
    await playRounds(clients, 2);
    const late = await Client.join(server, code, { name: 'Cem', next_game: true });
    await clients[1].refused({ type: 'deal_in', player: late.player }, 'not_host');
    await clients[0].refused({ type: 'deal_in', player: 'p2' }, 'bad_player');
    await clients[0].act({ type: 'deal_in', player: late.player });
    await late.until(({ turn }) => turn?.player === late.player);
    await playTurn(late);
    await server.restart();

    const resumed = await resumeSeats(server, [...clients, late]);
    await Promise.all(resumed.map((each) => playAlong(each)));
    await catchUp(resumed);
    await assertInStep(server, resumed);
    const { room } = resumed[0].view;
    assert.deepEqual([room.phase, room.waiting, room.evening.games], ['finished', [], 1]);
    assert.deepEqual(Object.keys(room.evening.players), ['p1', 'p2', 'p3']);
    const { status, output } = await verify(t, await fetchOf(server, code, 'games/1'));
    assert.equal(status, 0, output);
    const review = () => server.request('GET', `/api/rooms/${code}/games/1/review`);
    const { p3 } = await eventually(async () => (await review()).json.players);
    assert.equal(p3.total, resumed[0].view.sheets.p3.total);
  });
}

test('the start page calls a latecomer, without the deadline of someone else', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await startGame(server, { rules: { fields, pace: 'slow', turn_seconds: 86_400 } });
  await playRounds(clients, 1);
  const late = await Client.join(server, code, { name: 'Cem', next_game: true });
  await clients[0].act({ type: 'deal_in', player: late.player });
  const { your_turn, deadline } = await findCard(server, code, late);
  assert.deepEqual([your_turn, deadline], [true, null]);
  assert.ok((await findCard(server, code, moverOf(clients))).deadline > Date.now());
});

test('the example bot needs no change to be dealt in, and after the first third nobody is', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await startGame(server, { rules: { fields } });
  const [ada] = clients;
  await playRounds(clients, 1);
  const bot = startExampleBot(t, server, code, 'Tick');
  await told(ada, { type: 'joined', name: 'Tick' });
  await ada.act({ type: 'deal_in', player: 'p3' });
  await playRounds(clients, 4);
  const late = await Client.join(server, code, { name: 'Dora', next_game: true });
  await ada.refused({ type: 'deal_in', player: late.player }, 'wrong_phase');
  await playRounds(clients, fields.length);
  await ada.until(({ room }) => room.phase === 'finished');
  assert.deepEqual(await bot.end(), { status: 0, output: `Tick scored ${ada.view.sheets.p3.total}.\n` });
});

test('the terminal deals in someone who has sat out, and they keep their own dice', async (t) => {
  const server = await startFastServer(t);
  const cli = play(t, [`127.0.0.1:${server.port}`, '--name', 'Ada']);
  cli.type('dice', 'add Ben', 'add Oma', 'sitout Oma', 'start', 'dealin Oma', 'write fh 25 for oma');
  await cli.sees(/Oma is dealt in/);
  await cli.sees(/25 in Full house/);
});
