import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, test } from 'node:test';
import { playChance } from '../../support/club.mjs';
import { catchUp, openLobby, playGame, playTurn, startGame, THREE_NAMES } from '../../support/table.mjs';
import { sharedStage } from '../support/browser.mjs';
import { hastyMove } from '../support/play.mjs';

describe('what remains of a game', () => {
  const stage = sharedStage();

  async function finishedGame() {
    const game = await startGame(stage.server, { names: ['<b>Zoë</b>', 'Ben'], rules: { fields: ['chance'] } });
    await playGame(game.clients, hastyMove);
    return { ...game, host: game.clients[0] };
  }

  test('a result whose script fails to load says so, and comes by itself', async (t) => {
    const { host } = await finishedGame();
    const prepare = (page) => page.route('**/assets/screens-*', (route) => route.abort());
    const visitor = await stage.visitAs(t, host, { prepare });
    await visitor.sees('This could not be loaded.');
    await visitor.page.unrouteAll();
    await visitor.page.locator('.podium').waitFor();
  });

  test("the final screen offers the record, a CSV in the page's language, a printout and a replay", async (t) => {
    const { host } = await finishedGame();
    const { room, players, sheets } = host.view;
    const visitor = await stage.visitAs(t, host, { locale: 'de' });
    const { page } = visitor;
    await visitor.click('Einstellungen');
    await page.getByLabel('Sprache').selectOption('English');
    await visitor.click('Close');
    await page.getByText('More').click();
    assert.equal(JSON.parse(await visitor.download('Record')).seed, room.seed);
    assert.match(await visitor.download('CSV'), /Chance"?,/);

    await visitor.click('Replay', 'Next move');
    const [thrown, entry] = host.events.filter(({ type }) => type === 'rolled' || type === 'scored');
    await visitor.sees(`Move 1 of 4${players[thrown.player].name} throws ${thrown.dice.join(', ')}.`);
    await visitor.click('Next entry');
    assert.deepEqual(await page.locator('.replay .entry').allTextContents(), [String(entry.points)]);
    await visitor.click('Previous move');
    assert.equal(await page.locator('.replay .entry').count(), 0);

    await page.locator('.downloads summary').click();
    await page.locator('dialog').getByRole('button', { name: 'Print' }).click();
    await page.emulateMedia({ media: 'print' });
    assert.equal(await page.locator('#app').isVisible(), false);
    for (const player of room.seats) {
      const total = page.locator('.printout').getByLabel(`Sheet of ${players[player].name}`).locator('.total td');
      assert.equal(await total.innerText(), String(sheets[player].total));
    }
  });

  test('printing the result gives the sheets from page 1, and no buttons', async (t) => {
    for (const [players, columns, format] of [
      [3, 1, 'A4'],
      [4, 6, 'Letter'],
    ]) {
      const names = ['Ada', 'Ben', 'Cem', 'Dora'].slice(0, players);
      const { clients } = await startGame(stage.server, { names, rules: { columns } });
      await clients[0].act({ type: 'end_game' });
      const { page } = await stage.visitAs(t, clients[0]);
      await page.getByText('More').waitFor();
      const input = await page.pdf({ format, margin: { top: '1cm', bottom: '1cm' } });
      const pages = String(execFileSync('pdftotext', ['-', '-'], { input })).split('\f');
      assert.ok(pages[0].match(/Chance/g).length >= 2, pages[0]);
      assert.equal(pages.join().match(/Chance/g).length, players);
      assert.doesNotMatch(pages.join(), /Play again|Review/);
    }
  });

  test('a stranger with the link sees past games in pages, each with its review, and the league', async (t) => {
    const { code, clients, host } = await finishedGame();
    for (let game = 2; game <= 21; game++) {
      for (const type of ['rematch', 'start', 'end_game']) await host.act({ type });
    }
    await catchUp(clients);
    const visitor = await stage.visit(t, `r/${code}`);
    const games = visitor.page.locator('.past-game');
    await visitor.click('Past games and league');
    await games.first().waitFor();
    assert.equal(await games.count(), 20);
    await visitor.click('Show more', /^Game 1 /);
    await visitor.page.locator('.final-sheets').waitFor();
    assert.equal(await visitor.page.locator('.final-sheets .sheet').count(), 2);
    await visitor.click('Review');
    await visitor.sees('Costliest decisions');
    await visitor.tap(visitor.page.locator('.downloads summary'));
    assert.match(await visitor.download('Record'), /"game":1,/);
    await visitor.click('Back', 'League');
    const { json: league } = await stage.server.request('GET', `/api/rooms/${code}/standings`);
    await visitor.sees('1 game');
    assert.deepEqual(
      await visitor.page.locator('.member .name, .member .rating').allTextContents(),
      league.players.flatMap(({ name, rating }) => [name, String(rating)]),
    );
  });

  test('equal ratings share a place, bots go by their level, and a merge joins two people', async (t) => {
    const { clients } = await openLobby(stage.server, { names: THREE_NAMES, rules: { fields: ['chance'] } });
    const [ada] = clients;
    for (const _ of ['first', 'second']) await playChance(stage.server, clients, [6, 6, 1]);
    const visitor = await stage.visitAs(t, ada);
    const { page } = visitor;
    const league = async () => {
      await visitor.click('Past games and league', 'League');
      await page.locator('.member').first().waitFor();
      return (part) => page.locator(`.member summary .${part}`).allTextContents();
    };
    const ratings = await page.locator('.league-change').textContent();
    assert.deepEqual(await (await league())('place'), ['1.', '1.', '3.']);
    await page.getByText('One person under two names?').click();
    assert.equal(await visitor.button('Merge').count(), 0);
    await page.getByLabel('Add', { exact: true }).selectOption({ index: 3 });
    await page.getByLabel('to', { exact: true }).selectOption('Ben');
    await visitor.click('Merge', 'Merge');
    await visitor.sees('now count for Ben.');
    assert.deepEqual((await page.locator('.member summary .name').allTextContents()).sort(), ['Ada', 'Ben']);
    await visitor.click('Close');
    await page.locator('.league-change').waitFor();
    assert.notEqual(await page.locator('.league-change').textContent(), ratings);

    ada.send({ type: 'quick_start', against: ['easy', 'expert'] });
    await playTurn(ada, hastyMove);
    await ada.until(({ room }) => room.phase === 'finished');
    await visitor.button('Play again').waitFor();
    assert.deepEqual((await (await league())('name')).sort(), ['Ada', 'Ben', 'Easy bot', 'Expert bot']);
  });

  test('an owner deletes the room, but only after a confirmation, and brings it back whole', async (t) => {
    const { code, host } = await finishedGame();
    const record = () => stage.server.request('GET', `/api/rooms/${code}/games/1`);
    const visitor = await stage.visitAs(t, host);
    await visitor.click('Players', 'Manage the table', 'Delete this table', 'Cancel');
    const { status, text } = await record();
    assert.equal(status, 200);
    await visitor.click('Players', 'Manage the table', 'Delete this table');
    await visitor.sees('can bring it back');
    await visitor.click('Delete this table');
    await visitor.sees('This table has been deleted.');
    assert.equal((await record()).status, 404);

    await visitor.page.goto(stage.root);
    await visitor.tap(visitor.page.getByRole('link', { name: /Deleted, but you can bring it back/ }));
    await visitor.click('Bring the table back');
    await visitor.button('Play again').waitFor();
    assert.equal((await record()).text, text);
  });
});
