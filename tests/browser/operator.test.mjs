// The operator's page, on a phone.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { openClub } from '../support/club.mjs';
import { sharedStage } from './support/browser.mjs';

describe("the operator's page", () => {
  const stage = sharedStage('--admin-password', 'two words');

  test('backs up, erases and restores a table, and lets someone who is locked out back in', async (t) => {
    const { code } = await openClub(stage.server, ['Ada', '<b>Ben</b>']);
    const operator = await stage.visit(t, 'admin');
    const { page } = operator;
    page.on('dialog', (dialog) => dialog.accept());
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    for (const [password, sight] of [
      ['two', 'The password is wrong.'],
      ['two words ', 'Online:'],
    ]) {
      await page.getByLabel('Operator’s password').fill(password);
      await press('Sign in');
      await operator.sees(sight);
    }

    await press('Back up now');
    await operator.sees('The latest is from');
    await page.getByText(code).click();
    await press('Erase for good');
    await operator.sees('No tables.');
    await page.getByText('Restore one table').click();
    await page.getByLabel('Its code').fill(code.toLowerCase());
    await press('Restore');

    await page.locator('summary', { hasText: code }).click();
    await page.getByLabel('Who is locked out?').selectOption('<b>Ben</b>');
    await press('New owner’s link');
    const link = await page.getByLabel('Link', { exact: true }).inputValue();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    const ben = await stage.visit(t, link.replace(stage.root, ''));
    await ben.click('Players');
    await ben.sees('Manage the table');
  });
});
