import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { openClub } from '../../support/club.mjs';
import { openLobby, playTurn, startPad } from '../../support/table.mjs';
import { sharedStage, TABLET } from '../support/browser.mjs';
import { hastyMove } from '../support/play.mjs';
import { sightOf } from '../support/sight.mjs';

const FAMILY = ['Ada', 'Ben', 'Oma', 'Konstantin'];
const SHORT = { fields: ['full_house', 'chance'] };

/** Names in labels stand between marks that keep their direction. */
const cellOf = (name, rest) => new RegExp(`^\\P{L}*${name}\\P{L}*, ${rest}`, 'u');

describe('the score pad', () => {
  const stage = sharedStage();

  const totalsOn = ({ page }) => page.locator('.pad-sheets thead b').allTextContents();

  async function write(visitor, name, field, ...keys) {
    await visitor.click(cellOf(name, field), ...keys);
    await visitor.page.locator('dialog').waitFor({ state: 'detached' });
  }

  test('four players are scored on one phone, in at most 2.3 taps an entry', async (t) => {
    const visitor = await stage.visit(t, '');
    const { page } = visitor;
    await visitor.click('Score pad');
    await visitor.sit('Ada');
    for (const name of FAMILY.slice(1)) await visitor.type('Name', name);
    await page.getByLabel('Konstantin').waitFor();
    await visitor.click('Start the game');
    await visitor.sees('Tap a cell, then its points.');

    const cells = await sightOf(page, '.pad-cell');
    assert.equal(cells.length, 60);
    assert.deepEqual(
      cells.filter(({ isWhole, width, height }) => !isWhole || width < 44 || height < 34),
      [],
    );
    await page.evaluate(() => {
      window.taps = 0;
      addEventListener('pointerdown', () => window.taps++, true);
    });

    await write(visitor, 'Ada', 'Large straight', '80, double');
    await visitor.click(cellOf('Ben', 'Sixes'));
    await visitor.tap(page.getByRole('radio', { name: '2' }));
    await visitor.click('24');
    await write(visitor, 'Ben', 'Sixes: 24', '18');
    await visitor.sees('has 18 in Sixes, not 24.');
    assert.deepEqual(await page.locator('thead small').allTextContents(), ['2', '2']);
    for (let entries = 2; entries < 60; entries++) {
      await visitor.tap(page.locator('.mover .pad-cell.open').first());
      await visitor.tap(page.locator('.value').first());
      await page.locator('dialog').waitFor({ state: 'detached' });
    }
    await visitor.sees('wins!');
    const totals = async () => (await visitor.standings()).map(([, total]) => total);
    assert.deepEqual(await totals(), [85, 23, 5, 5]);
    const taps = await page.evaluate(() => window.taps);
    t.diagnostic(`${taps} taps for 60 entries`);
    assert.ok(taps >= 120 && taps / 60 <= 2.3, `${taps} taps`);

    await page.reload();
    await visitor.click(cellOf('Ada', 'Large straight: 80'), 'Strike');
    await visitor.sees('is spent already, and cannot come back.');
    await visitor.click('Correct anyway');
    await page.getByRole('heading', { name: /Ben.* wins!/ }).waitFor();
    assert.deepEqual(await totals(), [23, 5, 5, 5]);

    await visitor.click('Play again');
    await visitor.sees('Who throws real dice?');
  });

  test('the start page leads to a known table, whose members are tapped', async (t) => {
    const { clients } = await openClub(stage.server);
    const visitor = await stage.visitAs(t, clients[0]);
    await Promise.all(clients.map((client) => client.close()));
    await visitor.page.goto(stage.root);
    await visitor.click('Score pad');
    await visitor.page.locator('dialog a').click();
    await visitor.page.getByLabel('Cem').click();
    await visitor.sees('for 2 players');
    await visitor.click('Start the game');
    await visitor.page.locator('.pad').waitFor();
    assert.match(await visitor.page.locator('.pad-sheets thead').textContent(), /Ada.*Cem/);
    assert.deepEqual(await totalsOn(visitor), ['0', '0']);
  });

  test('an entry is taken back, or moved to another field', async (t) => {
    const host = await startPad(stage.server, { rules: { fields: ['fives', 'sixes', 'chance'] } });
    const visitor = await stage.visitAs(t, host);
    await write(visitor, 'Cem', 'Sixes', '12');
    await visitor.click(/^Take back/);
    await write(visitor, 'Ben', 'Sixes', '12');
    await visitor.click(cellOf('Ben', 'Sixes: 12'));
    await visitor.page.getByRole('combobox', { name: 'Field' }).selectOption('Fives');
    await visitor.click('10');
    await visitor.sees('has 10 in Fives, not 12 in Sixes.');
    assert.deepEqual(await totalsOn(visitor), ['0', '10', '0']);
  });

  test('the host picks the gift of another, also for a corrected entry, and where all throw together', async (t) => {
    for (const turn_order of ['in_turn', 'together']) {
      const host = await startPad(stage.server, { rules: { ...SHORT, gift_policy: 'one', turn_order } });
      const visitor = await stage.visitAs(t, host);
      const giveTo = async (name) => {
        await visitor.tap(visitor.page.locator('.gift-picker').getByLabel(name));
        await visitor.click('Give');
        await visitor.page.locator('.gift-picker').waitFor({ state: 'detached' });
      };
      await write(visitor, 'Ben', 'Full house', '50, double');
      await giveTo('Ada');
      await write(visitor, 'Cem', 'Full house', '25');
      await write(visitor, 'Ada', 'Chance', '5');
      await host.until(({ players }) => players.p1.bonus_throws === 2);
      await visitor.click(cellOf('Cem', 'Full house: 25'), '50, double');
      await giveTo('Ben');
      await host.until(({ players }) => players.p2.bonus_throws === 2);
    }
  });

  test('a further five of a kind earns its extra, and a tablet shows every column', async (t) => {
    const rules = { columns: 2, column_order: 'whole_sheet', extra_five_bonus: 100, double_first_throw: false };
    const host = await startPad(stage.server, { names: ['Ada', 'Ben'], rules });
    const visitor = await stage.visitAs(t, host, { viewport: TABLET });
    await write(visitor, 'Ada', 'Five of a kind .column 2', '50');
    await visitor.click(cellOf('Ada', 'Sixes .column 2'));
    await visitor.page.getByLabel('Five alike again').check();
    await visitor.click('30');
    await host.until(({ sheets }) => sheets.p1.total === 180);
  });

  test('someone remote throws on screen, and a guest writes only their own', async (t) => {
    const { clients } = await openLobby(stage.server, { names: ['Ada', 'Ben'], rules: SHORT });
    const [ada, ben] = clients;
    const [remote, guest] = await Promise.all(clients.map((client) => stage.visitAs(t, client)));
    await guest.click(/^Options for .?Ben/);
    await guest.page.getByLabel('Throws real dice').click();
    await remote.sees('own dice');
    await ada.act({ type: 'start' });
    if (ada.view.turn.player === ada.player) await playTurn(ada, hastyMove);
    await remote.sees(/Ben.* throws real dice/);
    await guest.page.locator('.pad').waitFor();
    assert.equal(await guest.page.locator('.pad-cell').count(), 2);
    await write(guest, 'Ben', 'Chance', '22');
    await guest.page.locator('.dice').waitFor();
    await remote.throwButton.waitFor();
    assert.equal(ben.view.sheets[ben.player].total, 22);
  });
});
