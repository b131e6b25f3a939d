import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { playChance } from '../../support/club.mjs';
import { openLobby } from '../../support/table.mjs';
import { sharedStage } from '../support/browser.mjs';

/** Runs in the page. */
function offerShareSheet() {
  navigator.canShare = () => true;
  navigator.share = async ({ files, text, url }) => {
    window.shared = { type: files[0].type, text, url };
  };
}

describe('an evening', () => {
  const stage = sharedStage();

  async function afterFirstGame(t, options) {
    const { code, clients } = await openLobby(stage.server, { rules: { fields: ['chance'] } });
    await playChance(stage.server, clients, [6, 1]);
    return { code, clients, visitor: await stage.visitAs(t, clients[0], options) };
  }

  test('the result leads with whoever has won most games, and the history agrees', async (t) => {
    const { clients, visitor } = await afterFirstGame(t);
    const { page } = visitor;
    await visitor.sees(/Ada.? wins!/);
    await page.getByText('More').click();
    await visitor.sees('The record is consistent');
    assert.doesNotMatch(await page.locator('.podium').textContent(), /evening|10\d\d/);
    await playChance(stage.server, clients, [2, 1]);
    await playChance(stage.server, clients, [1, 6]);
    await page.getByRole('heading', { level: 1, name: /Ada.? leads the evening/ }).waitFor();
    await visitor.sees(/This game: .?Ben.? wins!/);
    await visitor.click('Past games and league');
    await visitor.sees(/Ada.? won the evening/);
  });

  test('the picture is saved where there is no share sheet', async (t) => {
    const { visitor } = await afterFirstGame(t);
    await visitor.click('Share');
    await visitor.page.locator('dialog .primary[aria-busy=false]').waitFor();
    const [file] = await Promise.all([visitor.page.waitForEvent('download'), visitor.click('Save the picture')]);
    const png = readFileSync(await file.path());
    assert.deepEqual([String(png.subarray(1, 4)), png.readUInt32BE(16), png.readUInt32BE(20)], ['PNG', 1080, 1080]);
  });

  test('what is shared holds no link unless the sender adds one', async (t) => {
    const { code, visitor } = await afterFirstGame(t, { prepare: (page) => page.addInitScript(offerShareSheet) });
    const share = async () => {
      await visitor.click('Share');
      return visitor.page.evaluate(() => window.shared);
    };
    await visitor.click('Share');
    await visitor.page.locator('dialog .primary[aria-busy=false]').waitFor();
    const { type, text, url } = await share();
    assert.deepEqual([type, url, text.includes(code)], ['image/png', undefined, false]);
    assert.match(text, /Ada wins! \| 1\. Ada 30, 2\. Ben 5/);
    await visitor.page.getByLabel(/Add the table’s link/).check();
    assert.ok((await share()).text.includes(code));
  });
});
