import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { openClub } from '../../support/club.mjs';
import { openLobby } from '../../support/table.mjs';
import { sharedStage } from '../support/browser.mjs';

describe('results from paper', () => {
  const stage = sharedStage();

  const rowsOn = async ({ page }) =>
    (await page.locator('.past-game').allTextContents()).map((row) => row.replace(/[\u2066-\u2069]/g, ''));

  async function openForm(t) {
    const { clients } = await openLobby(stage.server, { names: ['Ada'] });
    const visitor = await stage.visitAs(t, clients[0]);
    await visitor.click('Manage the table', 'Add results from paper');
    return visitor;
  }

  test('a game is added at a table that has played none, corrected and removed', async (t) => {
    const visitor = await openForm(t);
    const { page } = visitor;
    await page.getByLabel('Date').fill('2019-12-24');
    await page.getByLabel('Total Ada').fill('212');
    await page.getByRole('textbox', { name: 'Name' }).last().fill('Winner');
    await page.getByLabel('Total Winner').fill('305');
    await visitor.click('Save');
    await visitor.button(/^From paper/).waitFor();
    assert.deepEqual(await rowsOn(visitor), ['From paperWinner 305wonAda 212']);
    await visitor.sees('December 24, 2019');
    await visitor.click('League');
    await visitor.sees('1 game, 1 win');

    await visitor.click('Close', 'Past games and league', /^From paper/);
    await page.getByLabel('Total Ada').fill('312');
    await visitor.click('Save');
    await visitor.sees(/Ada.* 312/);
    await visitor.click(/^From paper/, 'Remove this game', 'Remove this game');
    await visitor.button('All results as CSV').waitFor();
    await page.locator('dialog:has(.paper-links):not(:has(.pending, .past-game))').waitFor();
    assert.deepEqual(await rowsOn(visitor), []);
  });

  test('a file is previewed first, in each encoding of Excel, and comes back out', async (t) => {
    const visitor = await openForm(t);
    const { page } = visitor;
    await visitor.click('A spreadsheet');
    const text = 'Datum;Ada;Jürgen;Notiz\r\n7.1.2024;1.204;305;am See\r\n';
    const files = [Buffer.from(text, 'latin1'), Buffer.from(`\ufeff${text}`, 'utf16le'), Buffer.from(text)];
    for (const [index, buffer] of files.entries()) {
      await page.getByLabel('Paste your').fill('');
      await page.locator('[type=file]').setInputFiles({ name: `${index}.csv`, mimeType: 'text/csv', buffer });
      await visitor.sees(/New names: .?Jürgen.?\. /);
      await visitor.sees(/January 7, 2024.?Ada.? 1204/);
    }
    await visitor.click('Add 1 game');
    await visitor.sees(/^From paper/);
    const saved = await visitor.download('All results as CSV');

    await visitor.click('Add results from paper', 'A spreadsheet');
    await page.getByLabel('Paste your').fill(saved);
    await visitor.sees('1 game found, 0 new to this table.');
    await visitor.click('Back', /^From paper/, 'Undo its whole import', 'Undo its whole import');
    await page.locator('dialog:has(.paper-links):not(:has(.pending, .past-game))').waitFor();
    assert.deepEqual(await rowsOn(visitor), []);
  });

  test('a fault is named with its line, and an ambiguous date is asked about', async (t) => {
    const { clients } = await openClub(stage.server);
    const visitor = await stage.visitAs(t, clients[1]);
    const { page } = visitor;
    await visitor.click('Past games and league', 'Add results from paper', 'A spreadsheet');
    await page.getByLabel('Paste your').fill('Date,Ada,Ben\n2024-01-07,200,210\n2024-01-08,2oo,210');
    await visitor.sees(/Line 3: “.?2oo.?” is no total/);
    await page.getByLabel('Paste your').fill('Date,Ada,Ben\n03/04/2024,200,210');
    await page.getByLabel('The day').check();
    await visitor.sees('April 3, 2024');
    await visitor.click('Add 1 game');
    await visitor.sees(/^From paper/);
    assert.equal(await visitor.button(/^From paper/).count(), 0);
  });
});
