import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Client } from '../../support/client.mjs';
import { goAway, openClub, playChance } from '../../support/club.mjs';
import { openLobby } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';
import { sharedStage } from '../support/browser.mjs';

describe('a club and its members', () => {
  const stage = sharedStage('--host-grace-seconds', '1');

  test('the opener is away while a friend sits down and becomes host, and still starts the game', async (t) => {
    const opener = await stage.visit(t, '');
    await opener.click('Open a table');
    await opener.sit('Ada');
    const link = opener.page.url();
    await opener.page.goto('about:blank');
    const friend = await Client.join(stage.server, link.split('/').at(-1), { name: 'Ben' });
    await friend.until(({ room }) => room.host === friend.player);
    await opener.page.goto(link);
    await opener.click('Start the game');
    await friend.until(({ room }) => room.phase === 'playing');
  });

  test('the opener owns the table after a reload, though a friend sat down first', async (t) => {
    const opener = await stage.visit(t, '');
    await opener.click('Open a table');
    await opener.sees('Pull up a chair');
    const code = opener.page.url().slice(`${stage.root}r/`.length);
    const friend = await Client.join(stage.server, code, { name: 'Ben' });
    await opener.page.reload();
    await opener.sit('Ada');
    const [owner] = await friend.until(({ room }) => room.owners.length > 0 && room.owners);
    assert.equal(friend.view.players[owner].name, 'Ada');
  });

  test('friends follow a link that is replaced before the first game', async (t) => {
    const { code, clients } = await openLobby(stage.server);
    const friend = await stage.visitAs(t, clients[1]);
    clients[0].send({ type: 'new_link' });
    await friend.page.waitForURL(({ pathname }) => !pathname.includes(code));
    await friend.button('Options for Ben').waitFor();
  });

  test("a table's name has its real limit, can be saved after an outage, and shows in the lobby and the tab", async (t) => {
    const [ada] = (await openLobby(stage.server)).clients;
    const owner = await stage.visitAs(t, ada);
    const { page } = owner;
    await owner.click('Players', 'Manage the table');
    await owner.type('Name of the table', 'x'.repeat(40));
    await owner.sees('Enter a name of 1 to 32');

    await stage.server.kill();
    await page.locator('.banner').waitFor();
    await owner.type('Name of the table', 'Thursdays');
    await owner.sees('The server cannot be reached.');
    await stage.server.start();
    await page.locator('.banner').waitFor({ state: 'detached' });
    await owner.click('Save', 'Close');
    await page.getByRole('heading', { name: 'Thursdays', level: 1 }).waitFor();
    assert.equal(await page.title(), 'Thursdays · Pasch');
  });

  test('a host who is no owner takes a member out of one game only, and cannot delete', async (t) => {
    const [ada, ben, cem] = (await openClub(stage.server, ['Ada', 'Ben', 'Cem'])).clients;
    await ada.act({ type: 'pass_host', player: ben.player });
    await ben.act({ type: 'start' });
    const [host, member] = [await stage.visitAs(t, ben), await stage.visitAs(t, cem)];
    await host.click('Players');
    await host.button('Options for Cem').waitFor();
    assert.equal(await host.button('Manage the table').count(), 0);
    await host.click('Options for Cem', 'Take out of this game', 'Take out of this game');
    await member.sees('Cem is taken out of the game.');
    await host.click('Players');
    await host.page.locator('dialog').getByText('out of this game').waitFor();
    await host.click('Options for Cem');
    assert.equal(await host.button('Take out of this game').count(), 0);
    await member.page.reload();
    await member.sees('You are in the next game.');
    await member.click('Players', 'Options for Cem', 'Devices', 'Close');

    for (const type of ['end_game', 'rematch']) await ben.act({ type });
    await member.sees('Ben starts the game.');
    assert.ok(ben.view.room.seats.includes(cem.player));
  });

  test('a member on a new phone taps their name, is let in later, and has their place in the league', async (t) => {
    const { code, clients } = await openLobby(stage.server, { rules: { fields: ['chance'] } });
    const [ada, ben] = clients;
    await playChance(stage.server, clients, [1, 6]);
    await goAway(ben, ada);
    const phone = await stage.visit(t, `r/${code}`);
    await phone.click('Ben');
    const [{ knock }] = await ada.until(({ room }) => room.knocks.length > 0 && room.knocks);
    await phone.sees(String(knock));
    await phone.page.goto('about:blank');

    const member = await stage.visitAs(t, ada);
    await member.button('Players, At the door: 1').waitFor();
    await member.sees(`Their screen shows ${knock}.`);
    await member.click('Let in');
    await ada.until(({ room }) => room.knocks.length === 0);
    await phone.page.goto(`${stage.root}r/${code}`);
    await phone.button('Review').waitFor();
    await phone.click('Past games and league', 'League');
    await phone.sees('1 game, 1 win');
    assert.equal(ada.view.players[ben.player].connected, true);
  });

  test('someone who types a taken name can knock, and learns on returning that they were turned away', async (t) => {
    const { code, clients } = await openClub(stage.server);
    const [ada] = clients;
    const phone = await stage.visit(t, `r/${code}`, { viewport: { width: 667, height: 280 } });
    await phone.type('Your name', 'ben');
    await phone.click('That is me: let me in');
    await phone.sees('You are knocking');
    await phone.page.goto('about:blank');
    const [{ knock }] = await ada.until(({ room }) => room.knocks.length > 0 && room.knocks);
    await ada.act({ type: 'admit', knock, ok: false });
    await phone.page.goto(`${stage.root}r/${code}`);
    await phone.sees('You were not let in.');
  });

  test('seats survive the loss of localStorage, travel by the personal link, and can be dropped', async (t) => {
    const clubs = [await openClub(stage.server), await openClub(stage.server, ['Dora', 'Emil'])];
    const [ada, dora] = clubs.map(({ clients }) => clients[0]);
    await ada.act({ type: 'set_club', name: '<b>Thursdays</b>' });
    const { page } = await stage.visitAs(t, ada);
    await page.goto(`${stage.root}r/${clubs[1].code}#seat=${dora.token}`);
    const isOwnCopy = ({ value }) => value.includes(clubs[1].code) && !value.includes(dora.token);
    await eventually(async () => (await page.context().cookies()).some(isOwnCopy), 'the spare copy');
    await page.goto(`${stage.root}healthz`);
    await page.evaluate(() => localStorage.clear());
    await page.goto(stage.root);
    await page.getByText('<b>Thursdays</b>').waitFor();
    await page.getByText('All my tables on another device').click();
    const link = await page.getByLabel('Link', { exact: true }).inputValue();

    const tablet = await stage.visit(t, link.slice(stage.root.length));
    await tablet.sees('Your personal link has opened 2 tables');
    await tablet.click(/^Drop from this device: .*Dora/, 'Drop from this device');
    assert.equal(tablet.page.url(), stage.root);
    await tablet.page.reload();
    await tablet.sees('About to start');
    assert.equal(await tablet.page.getByText('Dora').count(), 0);
    await tablet.tap(tablet.page.getByRole('link', { name: /Thursdays/ }));
    await tablet.button('Start the game').waitFor();
  });

  test('whoever is away sits the next game out, unless the host says otherwise', async (t) => {
    const { clients } = await openClub(stage.server, ['Ada', 'Ben', 'Cem', 'Dora']);
    const [ada, ben, cem, dora] = clients;
    for (const client of [ben, dora]) await goAway(client, ada);
    const host = await stage.visitAs(t, ada);
    const guest = await stage.visitAs(t, cem);
    for (const visitor of [host, guest]) await visitor.sees('Without Ben and Dora');
    await host.click('Options for Dora');
    await host.tap(host.page.getByLabel('Plays in the next game'));
    await guest.sees(/Without Ben$/);
    await host.click('Close', 'Start the game');
    await cem.until(({ room }) => room.phase === 'playing');
    assert.deepEqual(cem.view.room.waiting, [ben.player]);
  });

  test('an heir is told that they own the table, also one who was away', async (t) => {
    const { code, clients } = await openClub(stage.server);
    const [ada, ben, cem] = clients;
    const [heir, next] = [await stage.visitAs(t, ben), await stage.visitAs(t, cem)];
    await next.page.goto('about:blank');
    ada.send({ type: 'leave' });
    await heir.sees('You now own this table.');
    await heir.sees('you · host · owner');
    ben.send({ type: 'leave' });
    await cem.until(({ room }) => room.owners.includes(cem.player));
    await next.page.goto(`${stage.root}r/${code}`);
    await next.sees('You now own this table.');
  });

  test('a member picks a name and a look, and follows the table to its new link', async (t) => {
    const { code, clients } = await openClub(stage.server);
    const [ada, ben] = clients;
    const member = await stage.visitAs(t, ben);
    await member.click('Options for Ben', 'Name and look');
    await member.page.getByLabel('Your name').fill('Benno');
    await member.page.getByLabel('🦊').click();
    await ada.until(({ players }) => players[ben.player].name === 'Benno' && players[ben.player].emoji === '🦊');
    await member.click('Close', 'Players');
    assert.equal(await member.button('Manage the table').count(), 0);

    const owner = await stage.visitAs(t, ada);
    await owner.click('Players', 'Manage the table', 'Replace the link', 'Replace the link');
    await member.page.waitForURL(({ pathname }) => !pathname.includes(code));
    await member.button('Options for Benno').waitFor();
    await owner.sees('The link is replaced');
    assert.equal(
      await owner.page.locator('dialog').getByLabel('Link', { exact: true }).inputValue(),
      member.page.url(),
    );
  });

  test('a member who was away opens the new link and has their seat; a first visitor asks for none', async (t) => {
    const { code, clients } = await openClub(stage.server);
    const [ada, ben] = clients;
    const member = await stage.visitAs(t, ben);
    await member.page.goto('about:blank');
    ada.send({ type: 'new_link' });
    await ada.closed();
    const owner = await stage.visit(t, `r/${code}#seat=${ada.token}`);
    await owner.page.waitForURL(({ pathname }) => !pathname.includes(code));
    const path = owner.page.url().slice(stage.root.length);

    await member.page.goto(stage.root + path);
    await member.button('Options for Ben').waitFor();

    const requests = [];
    const prepare = (page) => page.on('request', (request) => requests.push(request.url()));
    const stranger = await stage.visit(t, path, { prepare });
    await stranger.sees('Pull up a chair');
    assert.doesNotMatch(requests.join(), /find/);
  });
});
