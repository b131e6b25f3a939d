// What the people at a table are told of the operator's orders, and how their game goes on.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertInStep, restorable } from '../../support/checks.mjs';
import { verify } from '../../support/cli.mjs';
import { Client } from '../../support/client.mjs';
import { addDevice, fetchOf, findCard, letIn, newToken, nextGame, openClub } from '../../support/club.mjs';
import { sql } from '../../support/database.mjs';
import { on, succeeds } from '../../support/operator.mjs';
import { ALL_RESTORES, backUp, copyByHand, restoreUnder, whileStopped } from '../../support/restores.mjs';
import { startFastServer } from '../../support/server.mjs';
import {
  catchUp,
  enterFaces,
  moverOf,
  openLobby,
  playAlong,
  playGame,
  playMove,
  resumeSeats,
  startGame,
} from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';

const DAY_MS = 86_400_000;
const A_DAY = { pace: 'slow', turn_seconds: DAY_MS / 1000 };

const kindsOf = (messages) => messages.map(({ type, event, code }) => event?.type ?? code ?? type);

/** Has the stored turn of the one room begin so much earlier that only this much of its day is left. */
function leaveOfTurn(server, leftMs) {
  const [left, deadline] = ['left_ms', 'deadline_ms'].map((name) => `'$.match.clock.${name}'`);
  const earlier = `json_extract(checkpoint, ${deadline}) - ${DAY_MS - leftMs}`;
  sql(server, `UPDATE rooms SET checkpoint = json_replace(checkpoint, ${left}, ${leftMs}, ${deadline}, ${earlier})`);
}

test('everyone at the table is told of a restore, stays connected, and plays on', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await startGame(server);
  const everyone = [
    ...clients,
    await addDevice(server, clients[1]),
    await Client.join(server, code, { spectate: true }),
  ];
  await playMove(clients);
  assert.equal(clients[0].view.room.restored, null);
  const saved = restorable(clients[0].view);
  const file = await backUp(t, server);
  for (let move = 0; move < 6; move++) await playMove(clients);
  await catchUp(everyone);

  const heard = everyone.map(({ messages }) => messages.length);
  await restoreUnder(server, everyone, file);
  everyone.forEach(({ messages }, index) => {
    const kinds = kindsOf(messages.slice(heard[index])).filter((kind) => kind !== 'win_chances');
    assert.deepEqual(kinds, ['restored', 'welcome', 'state']);
  });
  assert.deepEqual(restorable(await assertInStep(server, everyone)), saved);
  await playMove(clients);
  await assertInStep(server, everyone);
});

test('a program that only applies updates has the restored table too', async (t) => {
  const server = await startFastServer(t);
  const { clients } = await openLobby(server);
  const [ada] = clients;
  const file = await backUp(t, server);
  ada.send({ type: 'add_bot', level: 'easy' });
  await ada.act({ type: 'configure', rules: { turn_order: 'together' } });
  await ada.act({ type: 'start' });

  let afterUpdate;
  ada.socket.on('message', () => {
    if (ada.messages.at(-1).event?.type === 'restored') afterUpdate = ada.view;
  });
  await restoreUnder(server, clients, file);
  assert.deepEqual(afterUpdate, ada.view);
  assert.deepEqual([ada.view.room.seats, ada.view.room.rules.turn_order], [['p1', 'p2'], 'in_turn']);
});

for (const where of ['in the lobby', 'in a game']) {
  test(`a bot does not come back ${where} under a name that a person has taken`, async (t) => {
    const server = await startFastServer(t);
    const { clients } = await openLobby(server);
    const [ada, ben] = clients;
    const { event: bot } = await ada.act({ type: 'add_bot', level: 'easy' });
    if (where === 'in a game') await ada.act({ type: 'start' });
    const file = await backUp(t, server);
    if (where === 'in a game') for (const type of ['end_game', 'rematch']) await ada.act({ type });
    await ada.act({ type: 'remove', player: bot.player });
    await ben.act({ type: 'profile', name: bot.name });
    await restoreUnder(server, clients, file);
    const namesakes = Object.keys(ada.view.players).filter((id) => ada.view.players[id].name === bot.name);
    assert.deepEqual(namesakes, [ben.player]);
  });
}

test('the screen and the knock at a closed door stay, and so does the chance to take an entry back', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await openClub(server);
  const [ada] = clients;
  await nextGame(clients);
  const mover = moverOf(clients);
  await enterFaces(server, clients, [1, 2, 3, 5, 6], 'chance');
  const file = await backUp(t, server);
  await ada.act({ type: 'set_club', closed: true });
  const screen = await letIn(server, ada, null);
  const knocker = await Client.connect(server, code);
  const { knock } = await knocker.act({ type: 'knock', name: 'Dora', new_token: newToken() });
  await playMove(clients);

  await restoreUnder(server, [...clients, screen], file);
  await ada.act({ type: 'admit', knock, ok: true });
  await knocker.received(({ admitted }) => admitted);
  await mover.move({ type: 'takeback' });
  await catchUp(clients);
  await playGame(clients);
  await screen.until(({ room }) => room.phase === 'finished');
});

test("the operator's other orders disconnect nobody, and a voided device watches", async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await openClub(server);
  const [ada, ben, cem] = clients;
  const phone = await letIn(server, ben, 'Ada');
  await succeeds(on(server, 'confirm-device', code, phone.knock));
  await succeeds(on(server, 'make-owner', code, 'Ben'));
  await succeeds(on(server, 'owner-link', code, 'Cem'));

  await cem.until(() => cem.player === null);
  const { room } = await assertInStep(server, [ada, ben, cem, phone]);
  assert.deepEqual([room.owners, room.unconfirmed, room.restored], [['p1', 'p2', 'p3'], [], null]);
  for (const { messages } of [...clients, phone]) {
    assert.ok(!messages.some(({ type }) => type === 'error' || type === 'storage'), String(kindsOf(messages)));
  }
});

for (const [how, restore] of Object.entries(ALL_RESTORES)) {
  test(`whoever comes after ${how} learns to which time the table went back`, async (t) => {
    const server = await startFastServer(t);
    const { code, clients } = await openClub(server);
    const start = Date.now();
    const file = await backUp(t, server);
    const backedUp = Date.now();
    await clients[0].act({ type: 'configure', rules: { columns: 3 } });
    await restore(server, code, file);

    const { room } = (await resumeSeats(server, clients))[0].view;
    const { at, to } = room.restored;
    assert.ok(
      start - 1000 <= to && to <= backedUp && backedUp <= at && at <= Date.now(),
      `${[start, to, backedUp, at]}`,
    );
    assert.equal(room.rules.columns, 1);
  });

  test(`a slow turn with two seconds left begins anew after ${how}`, async (t) => {
    const server = await startFastServer(t);
    const { code, clients } = await startGame(server, { rules: A_DAY });
    const mover = moverOf(clients);
    const file = await whileStopped(server, () => {
      leaveOfTurn(server, 2000);
      return backUp(t, server);
    });

    const start = Date.now();
    await restore(server, code, file);
    const hasWholeTurn = ({ your_turn, deadline }) => your_turn && deadline > start + DAY_MS / 2;
    await eventually(async () => hasWholeTurn(await findCard(server, code, mover)), 'a new turn with nobody there');
    const { turn } = (await Client.join(server, code, { spectate: true })).view;
    assert.deepEqual([turn.step, turn.player], [mover.view.turn.step, mover.player]);
    assert.ok(turn.deadline > start + DAY_MS / 2);
  });

  test(`the review and the form are those of the game as it was finished after ${how}`, async (t) => {
    const server = await startFastServer(t);
    const { code, clients } = await openLobby(server, { names: ['Ada'], rules: { fields: ['chance'] } });
    await clients[0].act({ type: 'start', solo: true });
    const file = await backUp(t, server);
    const finishWith = async (face) => {
      await enterFaces(server, await resumeSeats(server, clients), Array(5).fill(face), 'chance');
      const review = async () => (await server.request('GET', `/api/rooms/${code}/games/1/review`)).json.players;
      const { total, own_mistakes } = (await eventually(review)).p1;
      const form = await eventually(async () =>
        (await fetchOf(server, code, 'players/p1')).games.find(({ cost }) => cost !== null),
      );
      assert.deepEqual([total, form.total, form.cost], [5 * face, 5 * face, own_mistakes]);
      return own_mistakes;
    };
    assert.ok((await finishWith(1)) > 10);
    await restore(server, code, file);
    assert.equal(await finishWith(6), 0);
  });

  test(`a bot that was removed plays on in the game that ${how} brings back`, async (t) => {
    const server = await startFastServer(t, '--round-pause-ms', '0');
    const rules = { fields: ['ones', 'sixes', 'chance'], turn_order: 'together' };
    const { code, clients } = await openLobby(server, { names: ['Ada'], rules });
    const [ada] = clients;
    await ada.act({ type: 'hurry' });
    await ada.act({ type: 'add_bot', level: 'easy' });
    await ada.act({ type: 'start' });
    const file = await backUp(t, server);
    await playAlong(ada);
    await ada.act({ type: 'rematch' });
    await ada.act({ type: 'remove', player: 'p2' });
    const { player: newcomer } = await Client.join(server, code, { name: 'Ben' });

    await restore(server, code, file);
    const resumed = await resumeSeats(server, clients);
    const { room, players } = resumed[0].view;
    const waiting = restore === copyByHand ? [] : [newcomer];
    assert.deepEqual([room.seats, room.waiting, players.p2.bot], [['p1', 'p2'], waiting, 'easy']);
    await playGame(resumed);
    assert.equal((await verify(t, await fetchOf(server, code, 'games/1'))).status, 0);
  });
}
