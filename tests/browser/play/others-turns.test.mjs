// What the page tells someone who is not throwing, or was not looking.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Client } from '../../support/client.mjs';
import { catchUp, enterFaces, inTurnOrder, playTurn, startGame, THREE_NAMES } from '../../support/table.mjs';
import { sharedStage } from '../support/browser.mjs';
import { stopClock } from '../support/clock.mjs';
import { freshGame, hastyMove } from '../support/play.mjs';

const nameOf = ({ player, view }) => view.players[player].name;

describe('while waiting', () => {
  const stage = sharedStage();

  async function threeInOrder(rules) {
    const { code, clients } = await startGame(stage.server, { names: THREE_NAMES, rules });
    return { code, host: clients[0], seats: clients, clients: inTurnOrder(clients) };
  }

  test('the order of play, who is next, reactions, a latecomer, and what the last mover needs', async (t) => {
    const { code, clients } = await threeInOrder({ fields: ['chance'] });
    const [first, second, third] = clients;
    const [next, last] = [await stage.visitAs(t, second), await stage.visitAs(t, third)];
    await next.sees('You are next.');
    assert.equal(await last.page.getByText('You are next.').count(), 0);
    await last.click('Applause');
    await next.page.locator('.reaction', { hasText: `👏 ${nameOf(third)}` }).waitFor();
    await Client.join(stage.server, code, { name: 'Di', next_game: true });
    for (const visitor of [next, last]) await visitor.hears(/Di.? is here/);

    await enterFaces(stage.server, clients, [1, 1, 2, 2, 4], 'chance');
    await enterFaces(stage.server, clients, [6, 6, 5, 5, 4], 'chance');
    await next.sees(`${nameOf(third)} needs 27 points to win.`);
    assert.deepEqual(
      (await next.standings()).map(([name]) => name),
      THREE_NAMES,
    );

    await enterFaces(stage.server, clients, [1, 1, 2, 2, 3], 'chance');
    const places = clients.map(nameOf);
    await second.act({ type: 'leave' });
    await last.page.locator('.standing.absent').waitFor();
    assert.deepEqual(await last.standings(), [
      [places[1], 26],
      [nameOf(first), 10],
      [places[2], 9],
    ]);
  });

  test("a double's dice stay for a moment, stamped, and my turn stands under my own sheet at once", async (t) => {
    const { clients, others } = await freshGame(stage.server);
    const visitor = await stage.visitAs(t, others[0], { hasManualClock: true });
    const { page } = visitor;
    await stopClock(page);
    await enterFaces(stage.server, clients, [2, 2, 5, 5, 5], 'full_house');
    await page.locator('.stamp').waitFor();
    await visitor.sees('Your turn');
    await page.getByRole('article', { name: `Sheet of ${nameOf(others[0])}` }).waitFor();
    await page.clock.runFor(1900);
    assert.deepEqual((await visitor.faces()).sort(), [2, 2, 5, 5, 5]);
    await page.clock.runFor(200);
    assert.deepEqual(await visitor.faces(), [0, 0, 0, 0, 0]);
  });

  test('the remedies for an absent mover are in the tray', async (t) => {
    const { host, seats, clients } = await threeInOrder();
    const [, absent, guest] = seats;
    while (host.view.turn.player !== absent.player) {
      await playTurn(
        clients.find(({ player }) => player === host.view.turn.player),
        hastyMove,
      );
      await catchUp(clients);
    }
    await absent.close();
    const [hostPage, guestPage] = [await stage.visitAs(t, host), await stage.visitAs(t, guest)];
    await guestPage.sees('Ada can let a bot play that seat.');
    await hostPage.click('Options for Ben');
    await hostPage.button('Remove from the table').waitFor();
    await hostPage.click('Close', 'Let a bot play');
    await host.until(({ players }) => players[absent.player].stand_in);
  });

  test('my turn shows through a dialog, and Back closes one without leaving the table', async (t) => {
    const { mover, others } = await freshGame(stage.server);
    const visitor = await stage.visit(t, '');
    const { page } = visitor;
    await page.goto(`${stage.root}r/${mover.view.room.code}#seat=${others[0].token}`);
    await visitor.click('How to play');
    await playTurn(mover, hastyMove);
    await visitor.click('Your turn: to the dice', 'Settings');
    assert.equal(await page.locator('.turn-sign').count(), 0);
    await page.goBack();
    await page.locator('dialog').waitFor({ state: 'detached' });
    await visitor.click('Players', 'Close');
    await visitor.throwButton.waitFor();
    await page.evaluate(() => history.back());
    await visitor.button('Open a table').waitFor();
  });

  test('coming back, I see that the clock played for me and that there is chat', async (t) => {
    const { code, mover, others } = await freshGame(stage.server, { rules: { turn_seconds: 5 } });
    const visitor = await stage.visitAs(t, mover);
    await visitor.page.goto(stage.root);
    await others[0].act({ type: 'chat', text: 'Hello?' });
    const { event } = await others[0].received((message) => message.event?.type === 'scored');
    await visitor.page.goto(`${stage.root}r/${code}`);
    await visitor.sees(`Time ran out, and the clock played for you. ${nameOf(mover)} enters ${event.points} in`);
    await visitor.click('Close', 'Chat and moves, 1 unread');
  });

  test('on a shared phone the sender of a chat line is shown, and can be chosen', async (t) => {
    const { code, mover, others } = await freshGame(stage.server);
    const visitor = await stage.visitAs(t, mover);
    await visitor.page.goto(`${stage.root}r/${code}#seat=${others[0].token}`);
    await visitor.click('Chat and moves');
    await visitor.page.getByLabel('Sender').selectOption({ label: nameOf(others[0]) });
    await visitor.type('Message', 'Hurry up');
    assert.equal((await mover.received(({ event }) => event?.type === 'chat')).event.player, others[0].player);
  });
});
