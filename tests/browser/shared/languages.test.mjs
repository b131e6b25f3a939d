import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { openLobby } from '../../support/table.mjs';
import { sharedStage } from '../support/browser.mjs';
import { WORDS } from '../support/words.mjs';

/** The families in which the browser really draws this text. */
async function fontsFor(page, text) {
  await page.evaluate(async (textContent) => {
    const sample = document.body.appendChild(Object.assign(document.createElement('p'), { id: 'sample', textContent }));
    sample.getBoundingClientRect();
    await document.fonts.ready;
  }, text);
  const tools = await page.context().newCDPSession(page);
  await Promise.all([tools.send('DOM.enable'), tools.send('CSS.enable')]);
  const { root } = await tools.send('DOM.getDocument');
  const { nodeId } = await tools.send('DOM.querySelector', { nodeId: root.nodeId, selector: '#sample' });
  const { fonts } = await tools.send('CSS.getPlatformFontsForNode', { nodeId });
  return [...new Set(fonts.map(({ familyName }) => familyName.split(' ')[0]))];
}

describe('languages', () => {
  const stage = sharedStage();

  for (const [language, words] of Object.entries(WORDS)) {
    test(`a browser in ${language} loads those words alone, and one font has all their letters`, async (t) => {
      const loaded = [];
      const prepare = (page) =>
        page.on('request', (request) => loaded.push(/\/(\w\w)-\w+\.js$/.exec(request.url())?.[1]));
      const visitor = await stage.visit(t, '', { locale: `${language}-CH`, prepare });
      await visitor.button(words.titles.help).waitFor();
      assert.deepEqual(loaded.filter(Boolean), [language]);
      const letters = [...new Set(JSON.stringify(words).match(/[\p{L}\p{P}]/gu))].join(' ');
      assert.deepEqual(await fontsFor(visitor.page, letters), [language === 'pl' ? 'Nunito' : 'Fredoka']);
    });
  }

  test('the presets lead with those of the reader’s country', async (t) => {
    const [host] = (await openLobby(stage.server)).clients;
    for (const [locale, preset] of [
      ['de', 'german'],
      ['sv', 'scandinavian'],
    ]) {
      const visitor = await stage.visitAs(t, host, { locale });
      await visitor.tap(visitor.page.locator('.rules-line'));
      const { presets, noTwist } = WORDS[locale].rules;
      const [original, second] = await visitor.page.locator('dialog .presets label').allTextContents();
      assert.ok(original.startsWith(presets.original) && !original.includes(noTwist), original);
      assert.ok(second.startsWith(presets[preset]) && second.includes(noTwist), second);
    }
  });
});
