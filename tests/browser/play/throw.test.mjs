// How a throw looks, sounds and feels.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { throwFaces } from '../../support/dice.mjs';
import { catchUp, enterFaces, inTurnOrder, startGame, THREE_NAMES } from '../../support/table.mjs';
import { sharedStage } from '../support/browser.mjs';
import { stopClock } from '../support/clock.mjs';
import { doctor } from '../support/doctor.mjs';
import { freshGame } from '../support/play.mjs';
import { sightOf } from '../support/sight.mjs';

const MOVING = { reducedMotion: 'no-preference' };
const TOUCH = { hasTouch: true, isMobile: true };
const TRAY_AND_FIELDS = '.tray button, .sheets button, .top-bar button';

/** For each die, whether something in it is moving. */
const moving = (visitor) =>
  visitor.dice.evaluateAll((dice) => dice.map((die) => die.querySelector('.flight').getAnimations().length > 0));

/** Runs in the page, and counts what would be heard and felt. */
function listen() {
  window.sensed = { knocks: 0, tones: 0, vibrations: 0 };
  for (const [kind, source] of Object.entries({ knocks: AudioBufferSourceNode, tones: OscillatorNode })) {
    const { start } = source.prototype;
    source.prototype.start = function (when) {
      window.sensed[kind]++;
      start.call(this, when);
    };
  }
  navigator.vibrate = () => window.sensed.vibrations++;
}

/** Runs in the page. */
function shake() {
  for (const x of [20, 0, -20, 0, 20, 0]) dispatchEvent(new DeviceMotionEvent('devicemotion', { acceleration: { x } }));
}

describe('a throw', () => {
  const stage = sharedStage();

  test('the dice move before the server has heard of it, and those that are held stay out', async (t) => {
    const { mover } = await freshGame(stage.server);
    await mover.move({ type: 'roll' });
    const prepare = doctor({ toServer: (message) => (message.type === 'roll' ? { type: 'ping' } : message) });
    const visitor = await stage.visitAs(t, mover, { ...MOVING, prepare });
    await visitor.dice.nth(1).click();
    await visitor.throwButton.click();
    assert.deepEqual(await moving(visitor), [true, false, true, true, true]);
  });

  test('points and the double wait for the last die, at every seat, but screen readers do not', async (t) => {
    const { mover, others } = await freshGame(stage.server);
    const visitors = [];
    for (const seat of [mover, others[0]])
      visitors.push(await stage.visitAs(t, seat, { ...MOVING, hasManualClock: true, isNovice: true }));
    for (const { page } of visitors) await stopClock(page);
    await throwFaces(stage.server, mover, [1, 2, 3, 4, 5]);
    for (const visitor of visitors) {
      const { page } = visitor;
      await visitor.hears(`throws ${mover.view.turn.dice.join(', ')}`);
      await page.clock.runFor(650);
      assert.equal(await page.locator('.landing').count(), 5);
      assert.doesNotMatch(await page.locator('main').innerText(), /80|A double/);
      await page.clock.runFor(300);
      await visitor.sees(/On the first throw, Large straight counts twice: 80\. .* two spare throws go to the others/);
      await page.locator('.tile.double', { hasText: '80' }).waitFor();
    }
  });

  test('with reduced motion nothing moves', async (t) => {
    const { mover } = await freshGame(stage.server);
    const visitor = await stage.visitAs(t, mover, { hasManualClock: true });
    await stopClock(visitor.page);
    await mover.move({ type: 'roll' });
    await visitor.page.locator('.landing').first().waitFor();
    assert.deepEqual(await moving(visitor), [false, false, false, false, false]);
  });

  test('sound is offered once, and then each act has its own; a phone vibrates', async (t) => {
    const { mover } = await freshGame(stage.server);
    const visitor = await stage.visitAs(t, mover, { ...TOUCH, prepare: (page) => page.addInitScript(listen) });
    const { page } = visitor;
    const sensed = () => page.evaluate(() => window.sensed);
    async function brings(kind, act) {
      const before = (await sensed())[kind];
      await act();
      await page.waitForFunction(([kind, before]) => window.sensed[kind] > before, [kind, before]);
    }
    await visitor.sees('Sound?');
    await brings('vibrations', () => visitor.tap(visitor.throwButton));
    await visitor.reaches(1);
    assert.equal((await sensed()).knocks, 0);

    await brings('tones', () => visitor.click('Sound'));
    await brings('tones', () => visitor.dice.first().tap());
    await brings('knocks', () => visitor.tap(visitor.throwButton));
    await brings('tones', () => visitor.fill({ field: 'chance' }));
    await visitor.click('Sound');
    await page.reload();
    await visitor.button('Sound').waitFor();
    assert.equal(await page.getByText('Sound?').count(), 0);
  });

  test('a shake throws once that is set, but never throws a double away', async (t) => {
    const { mover } = await freshGame(stage.server);
    const rolls = [];
    function toServer(message) {
      if (message.type === 'roll') rolls.push(message.step);
      return message;
    }
    const visitor = await stage.visitAs(t, mover, { ...TOUCH, root: stage.server.url, prepare: doctor({ toServer }) });
    const { page } = visitor;
    await page.evaluate(shake);
    await visitor.click('Settings');
    await page.getByLabel('Shake to throw').check();
    await visitor.click('Close');
    await throwFaces(stage.server, mover, [1, 2, 3, 4, 5]);
    await visitor.reaches(1);
    await page.evaluate(shake);
    await mover.move({ type: 'roll', held: [mover.view.turn.dice.indexOf(1)] });
    await visitor.reaches(2);
    // The detector tells two shakes apart by the calm between them.
    await page.waitForTimeout(800);
    await page.evaluate(shake);
    await mover.until(({ turn }) => turn.throws === 3);
    assert.deepEqual(rolls, [2]);
  });

  test('five alike, the upper bonus and a new lead are celebrated, and cover no control', async (t) => {
    const rules = { fields: ['sixes', 'five_of_a_kind'], upper_threshold: 18, double_first_throw: false };
    const clients = inTurnOrder((await startGame(stage.server, { rules })).clients);
    const visitor = await stage.visitAs(t, clients[0]);
    async function celebrates(text) {
      await visitor.sees(text);
      const covered = (await sightOf(visitor.page, TRAY_AND_FIELDS)).filter(({ isWhole }) => !isWhole);
      assert.deepEqual(covered, []);
    }
    await enterFaces(stage.server, clients, [1, 1, 2, 2, 6], 'sixes');
    await enterFaces(stage.server, clients, [6, 6, 6, 1, 2], 'sixes');
    await celebrates('earns the upper bonus!');
    await throwFaces(stage.server, clients[0], [4, 4, 4, 4, 4]);
    await celebrates('Five of a kind!');
    await visitor.page.locator('.five-alike').waitFor();
    await clients[0].move({ type: 'score', field: 'five_of_a_kind' });
    await celebrates('takes the lead in the last round!');
  });

  test("another's first double is explained along with its gift, until I throw", async (t) => {
    const { mover, clients } = await freshGame(stage.server, { names: THREE_NAMES, rules: { gift_policy: 'one' } });
    const [, next] = inTurnOrder(clients);
    const visitor = await stage.visitAs(t, next, { hasManualClock: true, isNovice: true });
    await throwFaces(stage.server, mover, [1, 2, 3, 4, 5]);
    await stopClock(visitor.page);
    await mover.move({ type: 'score', field: 'large_straight' });
    await mover.move({ type: 'gift', to: [next.player, next.player] });
    await visitor.sees('Your turn');
    const lesson = visitor.page.locator('.toast.lesson');
    assert.match(await lesson.textContent(), /^On the first throw.* gives .* 2 bonus throws/);
    await next.until(({ turn }) => turn.player === next.player);
    await throwFaces(stage.server, next, [1, 1, 2, 4, 6]);
    await visitor.page.locator('.landing').first().waitFor();
    assert.equal(await lesson.count(), 0);
  });

  test("a score above all of the table's earlier ones is celebrated, and a first or a lower one is not", async (t) => {
    const { clients } = await startGame(stage.server, { rules: { fields: ['chance'] } });
    const visitor = await stage.visitAs(t, clients[0]);
    const records = [];
    for (const face of [3, 6, 4]) {
      for (const type of records.length > 0 ? ['rematch', 'start'] : []) await clients[0].act({ type });
      await catchUp(clients);
      const [first] = inTurnOrder(clients);
      await enterFaces(stage.server, clients, [face, face, face, 1, 2], 'chance');
      await enterFaces(stage.server, clients, [1, 1, 1, 2, 2], 'chance');
      await visitor.page.locator('.podium', { hasText: String(3 * face + 3) }).waitFor();
      // The first game has no ratings to wait for.
      await visitor.page.locator(records.length > 0 ? '.records' : '.result-details').waitFor({ state: 'attached' });
      const { name } = first.view.players[first.player];
      records.push(await visitor.page.getByText(new RegExp(`table record for .?${name}`)).count());
    }
    assert.deepEqual(records, [0, 1, 0]);
  });
});
