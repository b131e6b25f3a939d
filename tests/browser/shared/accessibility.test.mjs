import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import axe from 'axe-core';
import { DESKTOP, PHONE, sharedStage } from '../support/browser.mjs';
import { SHORT_RULES, Tour } from '../support/tour.mjs';

/** What axe finds in either theme, and whether the page scrolls sideways. */
async function faultsOf(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const faults = [];
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    // The themes differ in their colours alone.
    const only = colorScheme === 'dark' ? { runOnly: ['color-contrast', 'link-in-text-block'] } : {};
    const { violations } = await page.evaluate((options) => window.axe.run(options), {
      ...only,
      preload: false,
      resultTypes: ['violations'],
    });
    faults.push(
      ...violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${colorScheme}, ${id}: ${target}`)),
    );
  }
  if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) faults.push('scrolls sideways');
  return faults;
}

describe('every screen passes axe and fits its width', () => {
  const stage = sharedStage();

  async function inspect(t, device, walk) {
    const faults = [];
    const look = async (screen, page) => faults.push(...(await faultsOf(page)).map((fault) => `${screen}: ${fault}`));
    await walk(new Tour(stage, t, device, look));
    assert.deepEqual(faults, []);
  }

  test('on a phone, in German', (t) =>
    inspect(t, { viewport: PHONE, locale: 'de' }, async (tour) => {
      await tour.entrance();
      await tour.lobby('30x1');
      await tour.game('4x6');
      await tour.coach(SHORT_RULES);
      await tour.archive('4x6', SHORT_RULES);
    }));

  test('alone, over days and with own dice, on a phone', (t) =>
    inspect(t, { viewport: PHONE }, async (tour) => {
      await tour.solo();
      await tour.slow();
      await tour.pad();
    }));

  test('through an evening, on a phone in Polish', (t) =>
    inspect(t, { viewport: PHONE, locale: 'pl' }, (tour) => tour.evening(3, { ...SHORT_RULES, columns: 2 })));

  test('at the door and among devices, on a phone in German', (t) =>
    inspect(t, { viewport: PHONE, locale: 'de' }, (tour) => tour.door()));

  test('on a desktop, in English', (t) =>
    inspect(t, { viewport: DESKTOP }, async (tour) => {
      await tour.lobby('2x1');
      await tour.game('2x1');
    }));
});
