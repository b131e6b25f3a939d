import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { nextGame, openClub } from '../../support/club.mjs';
import { playDaily } from '../../support/daily.mjs';
import { sharedStage } from '../support/browser.mjs';
import { hastyMove } from '../support/play.mjs';

describe('the game of the day', () => {
  const stage = sharedStage();

  test('is one tap from the start page, survives a reload, and ends in a comparison that spoils nothing', async (t) => {
    const { clients } = await openClub(stage.server);
    const [ada, ben] = clients;
    await ada.act({ type: 'configure', rules: { fields: ['ones', 'chance'], hints: true } });
    const bens = await playDaily(stage.server, ben, hastyMove);
    const visitor = await stage.visitAs(t, ada);
    const { page } = visitor;
    await page.goto(stage.root);
    await visitor.tap(page.getByRole('link', { name: /The same dice for everyone/ }));
    await visitor.tap(visitor.throwButton);
    await visitor.reaches(1);
    await page.reload();
    await visitor.reaches(1);
    assert.deepEqual(await visitor.faces(), bens.events[0].dice);
    assert.equal(await visitor.button('Hint').count(), 0);
    await visitor.fill({ field: 'chance' });
    await visitor.reaches(2);
    await visitor.tap(visitor.throwButton);
    await visitor.fill({ field: 'ones' });

    await visitor.sees('The expert bot');
    await visitor.tap(page.locator('.daily-ranking summary', { hasText: 'Ben' }));
    await visitor.sees('You parted ways in round 1.');
    assert.match(
      await page.getByLabel('Text to share').inputValue(),
      /^Pasch · Game of the day · .*\d{4} [🟩🟨🟧🟥]{2}$/u,
    );
    await page.goto(stage.root);
    await page.getByRole('link', { name: /Played. See how the others did/ }).waitFor();
  });

  test('says when the table’s own game waits for me, and leads back to it', async (t) => {
    const { code, clients } = await openClub(stage.server);
    const visitor = await stage.visitAs(t, clients[1]);
    await visitor.page.goto(`${stage.root}r/${code}?daily`);
    await visitor.reaches(0);
    await nextGame(clients, { turn_order: 'together' });
    await visitor.sees('It is your turn at the table.');
    await visitor.tap(visitor.page.getByRole('link', { name: 'To the table' }));
    await visitor.button('Players').waitFor();
  });
});
