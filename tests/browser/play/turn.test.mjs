import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { playTurn, startGame } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';
import { sharedStage } from '../support/browser.mjs';
import { freshGame, gameWithDouble, oneMove, patientEntry } from '../support/play.mjs';
import { shownNotices } from '../support/push.mjs';

const rolls = (client) => client.events.filter(({ type }) => type === 'rolled');

describe('a turn', () => {
  const stage = sharedStage();

  test('a double click throws once, and taps past the third throw spend no bonus throw', async (t) => {
    const { mover } = await freshGame(stage.server, { rules: { starting_bonus_throws: 2 } });
    const visitor = await stage.visitAs(t, mover);
    const { x, y, width, height } = await visitor.throwButton.boundingBox();
    const tap = (across) => visitor.page.mouse.click(x + across, y + height / 2);

    await visitor.throwButton.evaluate(async (button) => {
      const answered = new Promise((resolve) => new MutationObserver(resolve).observe(button, { attributes: true }));
      button.click();
      await answered;
      button.click();
    });
    await visitor.dice.first().click();
    await mover.until(({ turn }) => turn.held.length === 1);
    assert.equal(rolls(mover).length, 1);

    for (const _ of ['second', 'third']) await oneMove(mover, visitor, () => visitor.tap(visitor.throwButton));
    await visitor.page.locator('.bonus[aria-disabled=false]').waitFor();
    for (const across of [1, width / 2, width - 1]) await tap(across);
    await oneMove(mover, visitor, () => visitor.fill({ field: 'chance' }));
    assert.equal(rolls(mover).length, 3);
    await visitor.page.locator('.tally[aria-label="2 bonus throws"]').waitFor();
  });

  test('a wrong tap enters nothing, and an entry can be taken back until the next throw', async (t) => {
    const { mover, others } = await freshGame(stage.server);
    await mover.move({ type: 'roll' });
    const { dice } = mover.view.turn;
    const visitor = await stage.visitAs(t, mover);
    await visitor.cell({ field: 'ones' }).click();
    await visitor.sees(/Tap again .* in Ones/);
    await oneMove(mover, visitor, () => visitor.fill({ field: 'twos' }));
    assert.deepEqual(Object.keys(mover.view.sheets[mover.player].columns[0].fields), ['twos']);

    await oneMove(mover, visitor, () => visitor.click('Take back'));
    await visitor.cell({ field: 'twos' }).waitFor();
    assert.deepEqual(await visitor.faces(), dice);

    await oneMove(mover, visitor, () => visitor.fill({ field: 'chance' }));
    await visitor.button('Take back').waitFor();
    await others[0].until(({ turn }) => turn.step === mover.view.turn.step);
    await others[0].move({ type: 'roll' });
    await visitor.button('Take back').waitFor({ state: 'detached' });
  });

  test('holds show live, in a second tab and at the other seats', async (t) => {
    const { mover, others } = await freshGame(stage.server);
    await mover.move({ type: 'roll' });
    const [tab, secondTab, opponent] = await Promise.all(
      [mover, mover, others[0]].map((seat) => stage.visitAs(t, seat)),
    );
    await tab.dice.nth(1).click();
    await secondTab.seesHeld([1]);
    await secondTab.dice.nth(4).click();
    await Promise.all([tab.seesHeld([1, 4]), opponent.seesHeld([1, 4])]);
  });

  test('a double stands out, giving it up is spelled out, and all of it is announced', async (t) => {
    const table = { names: ['Ada', 'Ben', 'Cy', 'Di'], rules: { gift_policy: 'split', columns: 2 } };
    const { mover, others } = await gameWithDouble(stage.server, table);
    const nameOf = ({ player }) => mover.view.players[player].name;
    const [giver, listener] = [await stage.visitAs(t, mover), await stage.visitAs(t, others[0])];
    const place = patientEntry(mover.view);
    const points = mover.view.turn.options[place.field];
    await giver.sees('A double!');
    const [cell, tray] = [giver.cell(place), giver.page.locator('.tray')];
    await eventually(
      async () => (await cell.boundingBox()).y + 40 < (await tray.boundingBox()).y,
      'the double in view',
    );
    await giver.sees('Throw the double away');
    await giver
      .cell(place)
      .and(giver.button(new RegExp(`: ${points} points, double$`)))
      .waitFor();

    await giver.fill(place);
    await listener.hears(new RegExp(`${nameOf(mover)} enters ${points} in .*A double!`));
    for (const other of others.slice(0, 2)) await giver.tap(giver.page.getByRole('checkbox', { name: nameOf(other) }));
    await oneMove(mover, giver, () => giver.click('Give'));
    await listener.hears(`${nameOf(mover)} gives ${nameOf(others[0])} and ${nameOf(others[1])} 1 bonus throw each.`);

    const next = others.find(({ player }) => player === mover.view.turn.player);
    await listener.hears(next === others[0] ? `Your turn, ${nameOf(next)}` : `${nameOf(next)} is throwing`);
    const { event } = await next.move({ type: 'roll', step: mover.view.turn.step });
    await listener.hears(`${nameOf(next)} throws ${event.dice.join(', ')}.`);
  });

  test('title and icon change when my turn comes', async (t) => {
    const { mover, others } = await freshGame(stage.server);
    const visitor = await stage.visitAs(t, others[0]);
    const icon = () => visitor.page.locator('link[rel=icon]').getAttribute('href');
    const idleIcon = await icon();
    assert.equal(await visitor.page.title(), 'Pasch');
    await playTurn(mover);
    await visitor.sees('Your turn');
    assert.match(await visitor.page.title(), /Your turn/);
    assert.notEqual(await icon(), idleIcon);
  });

  test('who asks for it gets a sound and, in a hidden tab, a notification', async (t) => {
    const { mover, others } = await freshGame(stage.server);
    // Browsers allow notifications on loopback as they do on HTTPS.
    const visitor = await stage.visitAs(t, others[0], { root: stage.server.url, permissions: ['notifications'] });
    const { page } = visitor;
    await visitor.click('Settings');
    await page.getByRole('checkbox', { name: 'Sound' }).check();
    await page.getByLabel('Notify me').check();
    await page.evaluate(async () => {
      await navigator.serviceWorker.ready;
      Object.defineProperty(document, 'hidden', { value: true });
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (when) {
        window.hasSounded = true;
        start.call(this, when);
      };
    });
    await playTurn(mover);
    assert.match(await eventually(async () => (await shownNotices(page))[0]?.title), /^Your turn/);
    await page.waitForFunction(() => window.hasSounded);
  });

  test("the clock counts down by the server's time, and the page says what it did", async (t) => {
    const { clients } = await startGame(stage.server, { rules: { turn_seconds: 5 } });
    const visitor = await stage.visitAs(t, clients[0], { hasManualClock: true });
    await visitor.page.clock.setSystemTime(Date.now() - 3_600_000);
    await visitor.page.reload();
    await visitor.page
      .getByRole('timer')
      .getByText(/^0:0[1-4]$/)
      .waitFor();
    await visitor.sees(/Time ran out\. \w+ enters/);
  });
});
