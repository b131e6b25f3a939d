import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { playAlong, playUntil, startGame } from '../../support/table.mjs';
import { sharedStage } from '../support/browser.mjs';
import { hastyMove } from '../support/play.mjs';

describe('a latecomer', () => {
  const stage = sharedStage();

  test('is dealt in where they are announced, catches up beside the others, and the dice check out', async (t) => {
    const rules = { fields: ['ones', 'twos', 'chance'], columns: 3 };
    const { code, clients } = await startGame(stage.server, { rules });
    const filled = ({ sheets }, id) => sheets[id].columns.flatMap(({ fields }) => Object.keys(fields)).length;
    const host = await stage.visitAs(t, clients[0]);
    await playUntil(clients, (view) => filled(view, 'p1') + filled(view, 'p2') === 4, hastyMove);
    const late = await stage.visit(t, `r/${code}`);
    await late.sit('Cem');
    await late.sees('the host can still deal you in');
    await host.sees(/Cem.? is here/);
    await host.click('Deal in');
    await late.sees('2 turns to catch up');

    const othersPlay = Promise.all(clients.map((client) => playAlong(client, hastyMove)));
    for (let turn = 0; turn < 9; turn++) {
      await late.tap(late.throwButton);
      const { field, column } = await late.page
        .locator('button[data-field]:enabled:not([aria-disabled=true])')
        .first()
        .evaluate(({ dataset }) => ({ ...dataset }));
      await late.fill({ field, column });
      await clients[0].until((view) => filled(view, 'p3') > turn);
    }
    await othersPlay;
    for (const visitor of [host, late]) {
      await visitor.page.getByText('More').click();
      await visitor.sees('The dice check out');
      assert.equal((await visitor.standings()).length, 3);
    }
  });
});
