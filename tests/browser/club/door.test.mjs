import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { goAway, openClub } from '../../support/club.mjs';
import { DESKTOP, sharedStage } from '../support/browser.mjs';
import { doctor } from '../support/doctor.mjs';

describe('the door', () => {
  const stage = sharedStage();

  async function closedClub() {
    const club = await openClub(stage.server);
    await club.clients[0].act({ type: 'set_club', name: 'Thursdays', closed: true });
    return club;
  }

  test('Cancel withdraws a knock, also after a reload', async (t) => {
    const { code, clients } = await openClub(stage.server);
    const [ada, ben] = clients;
    await goAway(ben, ada);
    const phone = await stage.visit(t, `r/${code}`);
    await phone.click('Ben');
    await ada.until(({ room }) => room.knocks.length === 1);
    await phone.knockNumber();
    await phone.page.reload();
    await phone.click('Cancel');
    await ada.until(({ room }) => room.knocks.length === 0);
    await phone.sees('Pull up a chair');
    assert.equal(await phone.page.getByText('You were not let in.').count(), 0);
  });

  test('a closed table shows a stranger nothing; a member types their name, is let in, and has its past', async (t) => {
    const { code, clients } = await closedClub();
    const [ada, ben] = clients;
    const phone = await stage.visit(t, `r/${code}`);
    await phone.sees('This table is closed');
    assert.doesNotMatch(await phone.page.content(), /Thursdays|Ada|Past games/);
    await phone.page.getByLabel('Your name').fill('Ben');
    await phone.click('Ask to be let in');
    const knock = await phone.knockNumber();
    await ada.until(({ room }) => room.knocks[0]?.player === ben.player);
    await ada.act({ type: 'admit', knock, ok: true });

    await phone.click('Past games and league', /^Game 1 /);
    await phone.tap(phone.page.locator('.downloads summary'));
    assert.match(await phone.download('CSV'), /Chance"?,/);
    assert.equal(JSON.parse(await phone.download('Record')).room, code);
    await phone.click('Review');
    await phone.sees('Costliest decisions');
    await phone.click('Back', 'League');
    await phone.sees('1 game');
  });

  test('someone who is barred in a game, with a dialog open, is left at the door', async (t) => {
    const [ada, ben] = (await openClub(stage.server)).clients;
    await ada.act({ type: 'start' });
    const phone = await stage.visitAs(t, ben);
    await phone.click('Players');
    await ada.act({ type: 'remove', player: ben.player, bar: true });
    await phone.sees('You were removed from this table.');
    await phone.sees('This table is closed');
    await phone.type('Your name', 'Ben');
    await phone.sees('That name is barred from this table.');
  });

  test('someone who leaves a closed table is told so at the door', async (t) => {
    const phone = await stage.visitAs(t, (await closedClub()).clients[1]);
    await phone.click('Options for Ben', 'Leave the table', 'Leave the table');
    await phone.sees('You have left this table.');
  });

  test('a double click knocks once and lets in once, and the knock has the name of the seat', async (t) => {
    const { code, clients } = await openClub(stage.server);
    const sent = [];
    const prepare = doctor({
      toServer(message) {
        sent.push(message.type);
        return message;
      },
    });
    // Both clicks come before any answer can.
    const clickTwice = (button) =>
      button.evaluate((element) => {
        for (const type of ['mousedown', 'click', 'mousedown', 'click'])
          element.dispatchEvent(new MouseEvent(type, { bubbles: true }));
      });
    const owner = await stage.visitAs(t, clients[0], { prepare });
    const phone = await stage.visit(t, `r/${code}`, { prepare });
    await phone.type('Your name', 'bEN');
    await clickTwice(phone.button('That is me: let me in'));
    await owner.sees(/they are .?Ben.?, on a new device/);
    await clickTwice(owner.button('Let in'));
    await phone.button('Options for Ben').waitFor();
    assert.deepEqual(
      sent.filter((type) => type === 'knock' || type === 'admit'),
      ['knock', 'admit'],
    );
  });

  test('a member lets a TV in, which watches until it is removed; their own browser needs no knock', async (t) => {
    const { code, clients } = await closedClub();
    const member = await stage.visitAs(t, clients[1]);
    const tv = await stage.visit(t, `r/${code}?watch`, { viewport: DESKTOP });
    await tv.click('Ask to be let in');
    await member.sees(`A screen, such as a TV, asks to watch. Their screen shows ${await tv.knockNumber()}.`);
    await member.click('Let in');
    await tv.sees('Thursdays');
    await tv.page.reload();
    await tv.click('Past games and league');
    await tv.button(/^Game 1 /).waitFor();

    const owner = await stage.visitAs(t, clients[0]);
    await owner.click('Players', 'Manage the table');
    await owner.sees('Screen 1');
    await member.click('Players', 'Remove', 'Remove');
    await tv.sees('This table is closed');
    await member.page.goto(`${stage.root}r/${code}?watch`);
    await member.sees('Thursdays');
  });
});
