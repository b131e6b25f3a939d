// Games over days, as the page shows them.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { openLobby, playTurn } from '../../support/table.mjs';
import { sharedStage } from '../support/browser.mjs';
import { freshGame, hastyMove } from '../support/play.mjs';
import { watchBadge } from '../support/push.mjs';
import { resize, sightOf } from '../support/sight.mjs';

const DAY = 86_400;
const rules = { pace: 'slow', turn_seconds: DAY };
const SIZES = ['390x664', '667x280', '1366x657'];

async function assertWhole(page, selector) {
  for (const size of SIZES) {
    await resize(page, size);
    const controls = await sightOf(page, selector);
    assert.ok(controls.length > 0);
    assert.deepEqual(
      controls.filter(({ isWhole }) => !isWhole),
      [],
      size,
    );
  }
}

describe('slow games', () => {
  const stage = sharedStage();

  test('one choice sets the pace and the clock, and any other pair shows as it is', async (t) => {
    const { clients } = await openLobby(stage.server, { rules: { pace: 'slow', turn_seconds: 28_800 } });
    const [ada] = clients;
    const visitor = await stage.visitAs(t, ada);
    await visitor.click(/· change/);
    const pace = visitor.page.getByLabel('Pace');
    const chosen = () => pace.locator('option:checked').textContent();
    assert.equal(await chosen(), 'Slow: 8 h a turn');

    await pace.selectOption('Quick: 30 s a turn');
    await ada.until(({ room }) => room.rules.pace === 'live' && room.rules.turn_seconds === 30);
    await pace.selectOption('A day for each turn');
    await ada.until(({ room }) => room.rules.pace === 'slow' && room.rules.turn_seconds === DAY);
    await visitor.click('Close');
    await visitor.sees('Up to 30 days for 2 players');
    await visitor.page.getByRole('radio', { name: 'All at once' }).check();
    await visitor.sees('Up to 15 days for 2 players');
    await visitor.click(/· change/);
    assert.equal(await chosen(), 'A round a day');
  });

  test('someone who is away can be nudged once, and nobody is urged to replace them', async (t) => {
    const { mover, others } = await freshGame(stage.server, { rules });
    const visitor = await stage.visitAs(t, others[0]);
    await mover.close();
    await visitor.page
      .getByRole('timer')
      .getByText(/^(1 day|23 h)$/)
      .waitFor();
    await visitor.click('Nudge');
    await others[0].until(({ turn }) => turn.nudged);
    await visitor.hears(/gets no notices, and will see the nudge later/);
    assert.equal(await visitor.button('Nudged').getAttribute('aria-disabled'), 'true');
    assert.doesNotMatch(await visitor.page.locator('body').innerText(), /bot|takes over|to return|gives/i);
  });

  test('one player pauses, another resumes, and the banner hides no control', async (t) => {
    const { mover, others } = await freshGame(stage.server, { rules });
    await mover.move({ type: 'roll' });
    const [pauser, resumer] = [await stage.visitAs(t, others[0]), await stage.visitAs(t, mover)];
    await pauser.click('Players', 'Pause for a holiday');
    await resumer.sees(`${mover.view.players[others[0].player].name} has paused the clock.`);
    await assertWhole(resumer.page, '.banner button, .top-bar .icon-button, .die, button.throw');
    await resumer.click('Resume');
    await mover.until(({ room, turn }) => !room.paused && turn.deadline);
    await pauser.hears('The game goes on.');
  });

  test('coming back shows what happened, beside my turn and until I throw', async (t) => {
    const { code, clients, mover } = await freshGame(stage.server, { rules, names: ['Ada', 'Ben', 'Cem'] });
    const seat = clients.indexOf(mover);
    const visitor = await stage.visitAs(t, mover);
    const { page } = visitor;
    await playTurn(mover, hastyMove);
    await page.waitForFunction((room) => JSON.parse(localStorage[`pasch/room.${room}`]).seenMove?.step > 0, code);
    await page.goto(stage.root);
    for (const later of [1, 2]) await playTurn(clients[(seat + later) % 3], hastyMove);

    await page.goto(`${stage.root}r/${code}`);
    const recap = page.getByRole('region', { name: 'Since you left' });
    await recap.waitFor();
    assert.equal(await recap.getByText(/enters/).count(), 2);
    await assertWhole(page, '.recap button, .tray h1, button.throw');
    await visitor.tap(visitor.throwButton);
    await recap.waitFor({ state: 'detached' });
  });

  test('the start page leads with my turns after one request, and the badge counts them', async (t) => {
    const games = [];
    for (const turn_seconds of [3 * DAY, 7200, DAY]) {
      games.push(await freshGame(stage.server, { rules: { ...rules, turn_seconds } }));
    }
    const seats = [games[0].mover, games[1].mover, games[2].others[0]];
    const requests = [];
    async function prepare(page) {
      page.on('request', (request) => request.url().includes('/find') && requests.push(request.url()));
      await watchBadge(page);
    }
    const link = `#seats=${seats.map(({ view, token }) => `${view.room.code}.${token}`).join('-')}`;
    const visitor = await stage.visit(t, link, { root: stage.server.url, prepare });
    const { page } = visitor;
    const hasBadge = (count) => page.waitForFunction((expected) => window.badge === expected, count);
    const due = page.locator('.your-turn').getByRole('link');

    await hasBadge(2);
    assert.match((await due.allInnerTexts()).join('|'), /^[^|]*\b[12] h left\|[^|]*days.* left$/);
    assert.equal(requests.length, 1);

    await playTurn(games[2].mover, hastyMove);
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await hasBadge(3);
    await visitor.tap(due.first());
    await hasBadge(3);
    await playTurn(games[1].mover, hastyMove);
    await hasBadge(2);
  });
});
