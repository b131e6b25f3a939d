// Games alone and against the computer, at a table of one's own.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Client } from '../../support/client.mjs';
import { enterFaces, playTurn } from '../../support/table.mjs';
import { sharedStage } from '../support/browser.mjs';
import { joinSeatOf, withRules } from '../support/own-table.mjs';
import { hastyMove } from '../support/play.mjs';
import { centreOf } from '../support/visitor.mjs';

describe('a table of one’s own', () => {
  const stage = sharedStage();

  /** A first visit, which ends in a running game of Chance alone. `created` lists the tables that the page asks for. */
  async function begin(t, ...buttons) {
    const created = [];
    async function prepare(page) {
      page.on('request', (request) => request.url().endsWith('/api/rooms') && created.push(request));
      await withRules(page, { fields: ['chance'] });
    }
    const visitor = await stage.visit(t, '', { prepare });
    await visitor.click(...buttons);
    return { visitor, created, me: await joinSeatOf(stage.server, visitor) };
  }

  async function fromStartPage(visitor, ...buttons) {
    await visitor.page.goto(stage.root);
    await visitor.click(...buttons);
  }

  const enterFives = (me, face) => enterFaces(stage.server, [me], Array(5).fill(face), 'chance');
  const levelsIn = ({ room, players }) => room.seats.map((player) => players[player].bot);

  test('one tap starts a game alone, and later games add to the scores of the same table', async (t) => {
    const { visitor, created, me } = await begin(t, 'Play alone');
    const { page } = visitor;
    assert.deepEqual(levelsIn(me.view), [null]);
    assert.equal(page.url(), `${stage.root}r/${me.view.room.code}`);
    await enterFives(me, 2);
    await visitor.sees('Your first score.');

    await visitor.click('Play again');
    await me.until(({ room }) => room.game === 2);
    await enterFives(me, 6);
    await visitor.sees('A personal best!');

    await fromStartPage(visitor, 'Play alone');
    await me.until(({ room }) => room.game === 3);
    await enterFives(me, 1);
    await visitor.sees('Your best is 30.');
    // With two throws left, five dice are worth 5 × 4.25.
    await page.getByRole('img', { name: 'Game 1: 11 points. Game 2: 0 points. Game 3: 16 points.' }).waitFor();
    assert.deepEqual(await page.locator('.form .records dd').allTextContents(), ['30', '10', '5']);
    assert.equal(created.length, 1);
  });

  test('hurried taps make one table, and one new game that nobody has thrown in', async (t) => {
    const visitor = await stage.visit(t, '', { prepare: (page) => withRules(page, { fields: ['chance'] }) });
    const { page } = visitor;
    await visitor.button('Play alone').dblclick();
    const me = await joinSeatOf(stage.server, visitor);
    await enterFives(me, 3);
    const { x, y } = await centreOf(visitor.button('Play again'));
    await page.mouse.click(x, y, { clickCount: 3, delay: 60 });
    await visitor.throwButton.waitFor();
    await me.act({ type: 'ping' });
    assert.deepEqual([me.view.room.game, me.view.turn.throws], [2, 0]);
    assert.equal(await page.evaluate(() => Object.keys(localStorage).filter((key) => /\/room\./.test(key)).length), 1);
  });

  test('a running game is resumed, and gives way to another kind only when its player says so', async (t) => {
    const { visitor, created, me } = await begin(t, 'Play alone');
    await fromStartPage(visitor, 'Play alone');
    await visitor.throwButton.waitFor();
    await fromStartPage(visitor, 'Play against the computer', /^Champion/, 'Go on with it');
    await visitor.throwButton.waitFor();
    assert.equal(me.view.room.game, 1);

    await fromStartPage(visitor, 'Play against the computer', /^Champion/, 'End it and start the new one');
    await visitor.sees('champion bot');
    await me.until(({ room }) => room.game === 2);
    assert.deepEqual(levelsIn(me.view).sort(), ['champion', null]);

    await fromStartPage(visitor, 'Play alone', 'End it and start the new one');
    await me.until(({ room }) => room.game === 3);
    assert.deepEqual(levelsIn(me.view), [null]);
    assert.equal(created.length, 1);
  });

  test('best scores stay in view when a friend sits down, and under the rules that they were made with', async (t) => {
    const { visitor, created, me } = await begin(t, 'Play alone');
    const { page } = visitor;
    const seesBest = (total) => page.locator('.form .records dd').getByText(total, { exact: true }).waitFor();
    await enterFives(me, 6);
    const ben = await Client.join(stage.server, me.view.room.code, { name: 'Ben', next_game: true });
    await visitor.sees('Ben');
    await seesBest('30');

    await visitor.click(/^Play with .?Ben/);
    await visitor.button('Start the game').waitFor();
    await me.act({ type: 'configure', rules: { fields: ['ones'] } });
    await fromStartPage(visitor, 'Play alone');
    await me.until(({ room }) => room.game === 2);
    assert.deepEqual([me.view.room.waiting, created.length], [[ben.player], 1]);
    await enterFaces(stage.server, [me], [1, 1, 2, 3, 3], 'ones');
    await seesBest('2');
    await page.getByLabel('Scores with').selectOption('Only Chance');
    await seesBest('30');
  });

  test('a friend who comes during a game alone is promised no game, and is not kept waiting by it', async (t) => {
    const { visitor, me } = await begin(t, 'Play alone');
    const friend = await stage.visit(t, `r/${me.view.room.code}`);
    await friend.sit('Ben');
    await friend.sees('You play once Lucky starts a game with you.');
    await visitor.sees('Ben has come, and waits for a game together.');
    await enterFives(me, 6);
    await visitor.click('Play again');
    await visitor.throwButton.waitFor();
    await friend.sees('You play once Lucky starts a game with you.');

    await visitor.page.goto(`${stage.root}#seats=${me.view.room.code}.${me.token}`);
    await visitor.sees('Your personal link has opened 1 table');
    assert.equal(await visitor.page.locator('.my-table').count(), 1);
  });

  test('another browser finds the table by a personal link, and a deleted one is replaced', async (t) => {
    const { me } = await begin(t, 'Play alone');
    const { code } = me.view.room;
    const tablet = await stage.visit(t, `#seats=${code}.${me.token}`);
    await tablet.click('Play alone');
    assert.equal((await joinSeatOf(stage.server, tablet)).view.room.code, code);

    await tablet.page.goto(stage.root);
    await tablet.sees('Alone and against the computer');
    me.send({ type: 'delete_room', erase: true });
    await me.closed();
    await tablet.click('Play alone');
    assert.notEqual((await joinSeatOf(stage.server, tablet)).view.room.code, code);
  });

  test('a table that only this browser has marked as its own still gets the games', async (t) => {
    const code = await stage.server.createRoom();
    const me = await Client.join(stage.server, code, { name: 'Ada' });
    const stored = { code, tokens: [me.token], names: ['Ada'], phase: 'lobby', seenAt: 1, isOwn: true };
    const visitor = await stage.visit(t, 'healthz');
    await visitor.page.evaluate(
      (room) => localStorage.setItem(`pasch/room.${room.code}`, JSON.stringify(room)),
      stored,
    );
    await fromStartPage(visitor, 'Play alone');
    await visitor.throwButton.waitFor();
    await me.until(({ room }) => room.phase === 'playing' && !room.own);
  });

  test('the bots can be hurried, and stay so in the next game', async (t) => {
    const { visitor, me } = await begin(t, 'Play against the computer', /^Easy/);
    const hurry = visitor.page.getByLabel('Bots move without pauses');
    await visitor.click('Players');
    await hurry.click();
    await me.until(({ room }) => room.hurried);
    await visitor.click('Close');
    await playTurn(me, hastyMove);
    await visitor.click('Play again');
    await visitor.sees('easy bot');
    await me.until(({ room }) => room.game === 2);
    await visitor.page.locator('.tray').waitFor();
    await visitor.click('Players');
    assert.equal(await hurry.isChecked(), true);
    await hurry.click();
    await me.until(({ room }) => !room.hurried);
  });
});

describe('bots that take their time', () => {
  const stage = sharedStage('--no-rate-limits=false');

  test('someone who waits alone among them hurries them from the tray', async (t) => {
    const visitor = await stage.visit(t, '');
    await visitor.click('Play against the computer', /^Easy/);
    const me = await joinSeatOf(stage.server, visitor);
    await playTurn(me, hastyMove);
    await visitor.click('Hurry the bots');
    await me.until(({ room }) => room.hurried);
    await visitor.button('Hurry the bots').waitFor({ state: 'detached' });
  });
});
