import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { playGame, seatPlayers, startGame } from '../../support/table.mjs';
import { DESKTOP, sharedStage } from '../support/browser.mjs';

describe('a room', () => {
  const stage = sharedStage();
  const lobbyOf = async (...names) => seatPlayers(stage.server, await stage.server.createRoom(), names);
  const linkIn = (visitor) => visitor.page.locator('dialog').getByRole('textbox', { name: 'Link' }).inputValue();

  test('markup in a name and in chat stays text, also after a reload', async (t) => {
    const markup = '<b>Zoë</b>';
    const [ada] = await lobbyOf('Ada');
    const visitor = await stage.visit(t, `r/${ada.view.room.code}`, { viewport: DESKTOP });
    await visitor.sit(markup);
    await visitor.type('Message', markup);
    await ada.received(({ event }) => event?.text === markup);
    await ada.act({ type: 'start' });
    await visitor.page.reload();
    await visitor.sees(`${markup} ${markup}`);
    await visitor.page.getByRole('heading', { name: markup, exact: true }).waitFor();
    assert.equal(await visitor.page.getByText('Zoë', { exact: true }).count(), 0);
  });

  test("follows the browser's language, errors included, and remembers the switch and my name", async (t) => {
    const [ada] = await lobbyOf('Ada');
    const visitor = await stage.visit(t, `r/${ada.view.room.code}`, { locale: 'de-AT' });
    const { page } = visitor;
    await visitor.type('Dein Name', ' ADA ');
    await visitor.sees('Der Name ist hier vergeben.');
    assert.equal(await page.locator('html').getAttribute('lang'), 'de');
    await page.getByLabel('Sprache').selectOption('English');
    await visitor.sit('Jürgen 🎲');

    await page.goto(`${stage.root}r/${await stage.server.createRoom()}`);
    assert.equal(await page.getByLabel('Your name').inputValue(), 'Jürgen 🎲');
    assert.equal(await page.locator('html').getAttribute('lang'), 'en');
    await page.goto(stage.root);
    await page.getByRole('link', { name: 'Ada and Jürgen 🎲' }).click();
    await visitor.sees('Ada starts the game.');
  });

  test('a chat line that is refused is explained above its dialog, and not lost', async (t) => {
    const [ada] = await lobbyOf('Ada');
    const visitor = await stage.visitAs(t, ada);
    await visitor.click('Chat and moves');
    await visitor.type('Message', 'Hello \u202eworld');
    await visitor.page.locator('dialog').getByRole('alert').getByText('did not accept').waitFor();
    assert.equal(await visitor.page.getByLabel('Message').inputValue(), 'Hello \u202eworld');
  });

  test('a mistyped or unknown code says so', async (t) => {
    const visitor = await stage.visit(t, '');
    await visitor.type('code or link', 'K7M2');
    await visitor.sees('A code has 8 or 9 letters and digits.');
    await visitor.type('code or link', '0000-0000');
    await visitor.sees('There is no table with this code.');
  });

  test('the invite is copied over plain http', async (t) => {
    const [ada] = await lobbyOf('Ada');
    const visitor = await stage.visitAs(t, ada, { viewport: DESKTOP });
    assert.equal(await visitor.page.evaluate(() => isSecureContext), false);
    await visitor.click('Copy link');
    await visitor.sees('Copied');
    const message = visitor.page.getByLabel('Message');
    await message.press('Control+v');
    assert.equal(await message.inputValue(), `${stage.root}r/${ada.view.room.code}`);
  });

  test('each house rule reaches the server, and a reset restores the defaults', async (t) => {
    const [ada] = await lobbyOf('Ada');
    const defaults = ada.view.room.rules;
    const visitor = await stage.visitAs(t, ada, { viewport: DESKTOP });
    const { page } = visitor;
    await visitor.click(/· change/);
    await page.getByText('All house rules').click();
    for (const name of ['3', 'Any column at any time', 'Two', 'Gifts go to whoever trails']) {
      await page.getByRole('radio', { name, exact: true }).check();
    }
    await page.getByLabel('Pace').selectOption('Relaxed: 2 min a turn');
    for (const name of ['Red fields', 'Four alike', 'Five alike', 'Chance'])
      await visitor.tap(page.getByRole('checkbox', { name }));
    const numbers = {
      'Seconds for a turn': 90,
      'at the start': 4,
      'Upper sum': 70,
      'the upper bonus': 50,
      'for Full house': 26,
      'for Five of a kind': 201,
    };
    for (const [name, value] of Object.entries(numbers))
      await page.getByRole('spinbutton', { name }).fill(String(value));
    await page.keyboard.press('Enter');
    await visitor.sees('Enter a whole number from 1 to 200.');

    await ada.until(({ room }) => room.rules.points.full_house === 26);
    assert.deepEqual(ada.view.room.rules, {
      ...defaults,
      columns: 3,
      column_order: 'whole_sheet',
      gift_policy: 'split',
      gift_choice: 'trailing',
      turn_seconds: 90,
      double_first_throw: false,
      four_counts_as_two_pairs: true,
      five_counts_as_full_house: true,
      fields: defaults.fields.slice(0, -1),
      starting_bonus_throws: 4,
      upper_threshold: 70,
      upper_bonus: 50,
      points: { ...defaults.points, full_house: 26 },
    });
    await visitor.click('Reset all rules');
    await ada.until(({ room }) => room.rules.columns === 1);
    assert.deepEqual(ada.view.room.rules, defaults);
  });

  test('a seat moves to another device by a link whose token leaves the address at once', async (t) => {
    const [ada] = await lobbyOf('Ada');
    const first = await stage.visitAs(t, ada);
    await first.click('Options for Ada', 'Play on another device');
    const second = await stage.visit(t, (await linkIn(first)).replace(stage.root, ''));
    assert.equal(await second.page.evaluate(() => location.href), `${stage.root}r/${ada.view.room.code}`);
    await second.sees('you · host');
    await second.page.reload();
    await second.sees('you · host');

    await first.click('Stop playing this seat here', 'Stop playing this seat here');
    await first.sees('Pull up a chair');
    await first.page.reload();
    await first.sees('Pull up a chair');
    assert.deepEqual(ada.view.room.seats, [ada.player]);
    await second.page.reload();
    await second.sees('you · host');
  });

  test('the host reorders and removes, and the link of a removed seat says so', async (t) => {
    const [ada, , cy] = await lobbyOf('Ada', 'Ben', 'Cy');
    const [host, guest] = [await stage.visitAs(t, ada), await stage.visitAs(t, cy)];
    const link = `r/${ada.view.room.code}#seat=${cy.token}`;
    await host.click('Options for Cy', 'Sit earlier');
    await ada.until(({ room }) => room.seats[1] === cy.player);
    await host.click('Remove from the table', 'Remove from the table');
    await guest.sees('Cy is removed from the table.');

    const oldDevice = await stage.visit(t, link);
    await oldDevice.sees('That seat was given up, or its device was removed.');
    await oldDevice.sees('Pull up a chair');
  });

  test('when the host leaves, the next one can start', async (t) => {
    const [ada, ben] = await lobbyOf('Ada', 'Ben', 'Cy');
    const [leaver, heir] = [await stage.visitAs(t, ada), await stage.visitAs(t, ben)];
    await leaver.click('Options for Ada', 'Leave the table', 'Leave the table');
    await leaver.sees('Pull up a chair');
    await heir.click('Start the game');
    await ben.until(({ room }) => room.phase === 'playing' && room.seats.length === 2);
  });

  test('a latecomer watches, sits down for the next game, and is in it after an early end', async (t) => {
    const { code, clients } = await startGame(stage.server);
    const late = await stage.visit(t, `r/${code}`);
    await late.sees('The game has only just begun');
    await late.page.getByRole('link', { name: 'Just watch' }).click();
    await late.page.getByRole('link', { name: 'Take a seat' }).click();
    await late.sit('Cy');
    await late.sees('the host can still deal you in');

    const host = await stage.visitAs(t, clients[0]);
    await host.click('Players', 'End the game early', 'End the game early');
    await late.sees('The game ended early.');
    await host.click('Play again', 'Start the game');
    await late.page.locator('.game .standing', { hasText: 'Cy' }).waitFor();
  });

  test('equal totals share the win', async (t) => {
    // With five of a kind as the only field, most games end in a tie at 0.
    for (;;) {
      const { clients } = await startGame(stage.server, { rules: { fields: ['five_of_a_kind'] } });
      await playGame(clients);
      if (clients[0].view.room.winners.length < 2) continue;
      const visitor = await stage.visitAs(t, clients[1]);
      await visitor.sees('Ada and Ben share the win!');
      assert.deepEqual(await visitor.page.locator('.place').allTextContents(), ['1.', '1.']);
      return;
    }
  });
});
