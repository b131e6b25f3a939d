// The setting for notices, and the service worker. The push service and ntfy are stand-ins on loopback.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { ReverseProxy } from '../../support/proxy.mjs';
import { openLobby, playTurn } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';
import { Stage } from '../support/browser.mjs';
import { joinSeatOf } from '../support/own-table.mjs';
import { freshGame, hastyMove } from '../support/play.mjs';
import { deliverPush, pushServiceAt, shownNotices, startInbox } from '../support/push.mjs';

const IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1';
const rules = { pace: 'slow', turn_seconds: 86_400 };

describe('notices', () => {
  const stage = new Stage();
  let pushService;
  let ntfy;
  before(async () => {
    [pushService, ntfy] = [await startInbox(), await startInbox()];
    await stage.start(['--push-host', pushService.url, '--ntfy-url', ntfy.url]);
  });
  after(async () => {
    await stage.stop();
    pushService.stop();
    ntfy.stop();
  });

  /** The seat that waits in a new slow game. Browsers allow notices on loopback as they do on HTTPS. */
  async function waitingSeat(t, { service = pushService.url, ...options } = {}) {
    const { code, mover, others } = await freshGame(stage.server, { rules });
    const sent = [];
    async function prepare(page) {
      page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(JSON.parse(payload))));
      page.on('request', (request) => request.url().endsWith('notify-all') && sent.push(request.postDataJSON()));
      if (service) await pushServiceAt(service)(page);
    }
    const device = { root: stage.server.url, permissions: ['notifications'], prepare, ...options };
    const visitor = await stage.visitAs(t, others[0], device);
    return { code, mover, seat: others[0], sent, visitor, page: visitor.page };
  }

  async function turnOn(visitor, outcome = 'On at all your tables') {
    await visitor.click('Settings');
    await visitor.page.getByLabel('Notify me').check();
    await visitor.sees(outcome);
  }

  async function devicesOf(seat) {
    const answer = seat.next(({ type }) => type === 'notify');
    seat.send({ type: 'notify' });
    return (await answer).devices;
  }

  const endpointOf = (page) => page.evaluate(() => JSON.parse(localStorage.getItem('subscription'))?.endpoint);
  const hasPushAt = (endpoint) => pushService.requests.some(({ path }) => endpoint.endsWith(path));
  const showsTitles = (page, titles) =>
    eventually(async () => `${(await shownNotices(page)).map(({ title }) => title)}` === `${titles}`, `${titles}`);

  test('the offer subscribes, a test arrives, and the switch unsubscribes', async (t) => {
    const { visitor, page } = await waitingSeat(t);
    const seat = await joinSeatOf(stage.server, visitor);
    await visitor.click('Yes');
    await visitor.sees('On at all your tables');
    assert.equal(await devicesOf(seat), 1);
    const endpoint = await endpointOf(page);
    await visitor.click('Send a test notice');
    await visitor.sees('push service has taken it');
    assert.ok(hasPushAt(endpoint));

    await page.getByLabel('Notify me').uncheck();
    await eventually(async () => (await devicesOf(seat)) === 0);
    await eventually(async () => (await endpointOf(page)) === undefined);
    await visitor.click('Close');
    assert.equal(await visitor.button('Yes').count(), 0);
  });

  test('the test says whose problem a failure is, and renews what has ended', async (t) => {
    const { visitor, page } = await waitingSeat(t);
    await turnOn(visitor);
    const first = await endpointOf(page);
    for (const [status, words] of [
      [410, 'It has a new one now'],
      [403, /has refused it \(403\).*whoever runs this Pasch server/],
      [503, 'has trouble of its own (503)'],
    ]) {
      pushService.statuses.push(status);
      await visitor.click('Send a test notice');
      await visitor.sees(words);
    }
    assert.notEqual(await endpointOf(page), first);
    assert.equal(await page.getByText('Do not disturb').count(), 0);
  });

  test('a slow lobby offers notices for all tables, and one that is dropped stops', async (t) => {
    const { code, visitor, page } = await waitingSeat(t);
    const other = await joinSeatOf(stage.server, visitor);
    const lobby = await openLobby(stage.server, { names: ['Ada'], rules });
    await page.goto(new URL(`r/${lobby.code}`, stage.server.url).href);
    await visitor.sit('Cem');
    await visitor.click('Yes');
    await visitor.sees('On at all your tables');
    assert.equal(await devicesOf(other), 1);

    await page.goto(stage.server.url);
    const row = page.locator('li', { has: page.locator(`a[href$="${code}"]`) });
    await visitor.tap(row.getByRole('button'));
    await visitor.tap(page.getByRole('dialog').locator('.danger'));
    await eventually(async () => (await devicesOf(other)) === 0);
  });

  test('a stored setting subscribes by itself, anew for another key, and follows the language', async (t) => {
    const { sent, visitor, page } = await waitingSeat(t);
    const stale = `${pushService.url}/push/stale`;
    await page.evaluate((endpoint) => {
      localStorage.setItem('pasch/notifications', 'on');
      localStorage.setItem('subscription', JSON.stringify({ endpoint, key: [4, 2] }));
    }, stale);
    await page.reload();
    const { push } = await eventually(() => sent.find((message) => message.push));
    assert.notEqual(push.endpoint, stale);
    await visitor.click('Settings');
    await page.locator('dialog').getByLabel('Language').selectOption('Deutsch');
    await eventually(() => sent.some((wish) => wish.language === 'de' && wish.push?.endpoint === push.endpoint));
  });

  test('the page says when it is looked at, and a turn is pushed once it is not', async (t) => {
    const { mover, sent, visitor, page } = await waitingSeat(t);
    await turnOn(visitor);
    assert.ok(sent.some(({ looking }) => looking === true));
    await page.evaluate(() => {
      document.hasFocus = () => false;
      dispatchEvent(new Event('blur'));
    });
    await eventually(() => sent.some(({ looking }) => looking === false));
    await playTurn(mover, hastyMove);
    const endpoint = await endpointOf(page);
    await eventually(() => hasPushAt(endpoint));
  });

  test('under a base path, a push replaces the last, leads to its table, and goes when that opens', async (t) => {
    const proxy = await ReverseProxy.start(t, stage.server, { basePath: '/pasch/' });
    const root = proxy.root.replace('pasch.test', '127.0.0.1');
    const { code, visitor, page } = await waitingSeat(t, { root });
    await turnOn(visitor);
    // The start page closes a call that the server knows nothing of, so it has to have asked first.
    const goHome = () => page.goto(root, { waitUntil: 'networkidle' });
    await goHome();
    const [worker] = page.context().serviceWorkers();
    await worker.evaluate(() => {
      navigator.setAppBadge = async (count) => {
        self.badge = count;
      };
      self.clients.openWindow = async (url) => {
        self.opened = url;
      };
    });
    const hasBadge = (count) => eventually(async () => (await worker.evaluate(() => self.badge)) === count);

    await deliverPush(page, { room: code, kind: 'turn', your_turn: true, title: 'Your turn', body: '<b>Ada</b>' });
    await showsTitles(page, ['Your turn']);
    const url = `${root}r/${code}`;
    assert.deepEqual(await shownNotices(page), [
      { title: 'Your turn', body: '<b>Ada</b>', tag: code, renotify: true, url },
    ]);
    await hasBadge(1);
    await deliverPush(page, { room: code, kind: 'ended', your_turn: false, title: 'Over', body: '' });
    await showsTitles(page, ['Over']);
    await hasBadge(0);

    await page.goto(url);
    await showsTitles(page, []);
    await goHome();
    await deliverPush(page, { room: code, kind: 'nudge', your_turn: true, title: 'Nudge', body: '' });
    await showsTitles(page, ['Nudge']);
    await worker.evaluate(async () => {
      const [notification] = await self.registration.getNotifications();
      self.dispatchEvent(Object.assign(new Event('notificationclick'), { notification, waitUntil() {} }));
    });
    assert.equal(await eventually(() => worker.evaluate(() => self.opened)), url);

    await deliverPush(page, { room: code, kind: 'turn', your_turn: true, title: 'Your turn', body: '' });
    await showsTitles(page, ['Your turn']);
    await deliverPush(page, { room: code, kind: 'withdrawn', your_turn: false, title: 'Nothing', body: '' });
    await showsTitles(page, []);
    await hasBadge(0);

    await deliverPush(page, 'not JSON');
    await showsTitles(page, ['Pasch']);
  });

  test("a tap goes to the table's tab however its address is spelled, and cards go though tags are ignored", async (t) => {
    const { code, visitor, page } = await waitingSeat(t);
    await turnOn(visitor);
    const [worker] = page.context().serviceWorkers();
    await worker.evaluate(() => {
      const show = self.registration.showNotification.bind(self.registration);
      self.registration.showNotification = (title, { tag, renotify, ...options }) => show(title, options);
      self.clients.openWindow = async () => self.went.push('new tab');
      WindowClient.prototype.focus = async () => self.went.push('same tab');
      self.went = [];
    });
    for (const title of ['First', 'Second']) {
      await deliverPush(page, { room: code, kind: 'turn', your_turn: true, title, body: '' });
      await showsTitles(page, [title]);
    }
    const url = new URL(`r/${code}`, stage.server.url).href;
    for (const [index, address] of [`${url.toLowerCase()}?fbclid=x`, `${url}?watch`].entries()) {
      await page.goto(address);
      await worker.evaluate(
        (data) => {
          const notification = { data, close() {} };
          self.dispatchEvent(Object.assign(new Event('notificationclick'), { notification, waitUntil() {} }));
        },
        { url },
      );
      await eventually(() => worker.evaluate((at) => self.went[at], index));
    }
    assert.deepEqual(await worker.evaluate(() => self.went), ['same tab', 'new tab']);
  });

  test('a call and its withdrawal that reach a waking phone together leave no call', async (t) => {
    const { code, visitor, page } = await waitingSeat(t);
    await turnOn(visitor);
    await deliverPush(
      page,
      { room: code, kind: 'turn', your_turn: true, title: 'Your turn' },
      { room: code, kind: 'withdrawn', your_turn: false, title: 'Nothing' },
      { room: 'OTHER', kind: 'turn', your_turn: true, title: 'Elsewhere' },
    );
    await showsTitles(page, ['Elsewhere']);
  });

  test('a nudge for someone without notices says so, and they see it on coming back', async (t) => {
    const { mover, seat, visitor } = await waitingSeat(t);
    await mover.close();
    await visitor.click('Nudge');
    await visitor.sees('gets no notices');
    const back = await stage.visitAs(t, mover);
    await back.sees(new RegExp(`${seat.view.players[seat.player].name}.? has nudged you`));
  });

  test('a turn that a hidden tab has announced does not sound again when its push comes', async (t) => {
    const { code, mover, seat, visitor, page } = await waitingSeat(t);
    await turnOn(visitor);
    await page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }));
    await playTurn(mover, hastyMove);
    await showsTitles(page, [`Your turn, ${seat.view.players[seat.player].name}`]);
    await deliverPush(page, { room: code, kind: 'turn', your_turn: true, title: 'Pushed', body: '' });
    await showsTitles(page, ['Pushed']);
    assert.equal((await shownNotices(page))[0].renotify, false);
  });

  test('a push service that is out of reach or refused is named', async (t) => {
    const cutOff = await waitingSeat(t, { service: null });
    await turnOn(cutOff.visitor, 'could not reach its push service');
    await cutOff.visitor.click('Send a test notice');
    await showsTitles(cutOff.page, ['This is how Pasch calls you.']);

    const unlisted = await startInbox();
    t.after(unlisted.stop);
    const refused = await waitingSeat(t, { service: unlisted.url });
    await turnOn(refused.visitor, 'The server does not send to this browser’s push service');
    assert.deepEqual(unlisted.requests, []);

    const edge = await waitingSeat(t, { service: 'https://permanently-removed.invalid' });
    await turnOn(edge.visitor, 'This browser has no push');
    assert.ok(!edge.sent.some(({ push }) => push));
  });

  test('the switch goes back if the browser’s question is closed without an answer', async (t) => {
    function ignoreQuestion() {
      Object.defineProperty(Notification, 'permission', { value: 'default' });
      Notification.requestPermission = async () => {
        window.wasAsked = true;
        return 'default';
      };
    }
    const visitor = await stage.visit(t, '', {
      root: stage.server.url,
      prepare: (page) => page.addInitScript(ignoreQuestion),
    });
    await visitor.click('Settings');
    await visitor.tap(visitor.page.getByLabel('Notify me'));
    await visitor.page.waitForFunction(() => window.wasAsked);
    await eventually(async () => !(await visitor.page.getByLabel('Notify me').isChecked()));
  });

  test('an iPhone is sent to the home screen, and only plain http is told of HTTPS', async (t) => {
    for (const [options, words] of [
      [{ userAgent: IPHONE, root: stage.server.url }, /^(?!.*HTTPS).*“Add to Home Screen”/],
      [{ userAgent: IPHONE }, /on the home screen, and HTTPS as well/],
      [{}, /^Browsers show notices only over HTTPS/],
      [{ root: stage.server.url, permissions: [] }, /^Notices are blocked/],
    ]) {
      const visitor = await stage.visit(t, '', options);
      await visitor.click('Settings');
      await visitor.sees(words);
      assert.ok(await visitor.page.getByLabel('Notify me').isDisabled());
    }
  });

  test('over plain http, ntfy gives a topic as a link to its app, and to copy', async (t) => {
    const { visitor, page } = await waitingSeat(t, { root: stage.root, service: null, permissions: [] });
    await visitor.click('Yes');
    await visitor.tap(page.getByLabel('ntfy app'));
    const link = page.getByRole('link', { name: 'Open in ntfy' });
    const topic = await page.getByLabel('Topic', { exact: true }).inputValue();
    assert.equal(await link.getAttribute('href'), `ntfy://${ntfy.host}/${topic}?secure=false`);
    assert.equal(await page.getByLabel('Server', { exact: true }).inputValue(), ntfy.url);
    await page.getByRole('dialog').getByRole('img', { name: 'QR code' }).waitFor();
    await visitor.click('Send a test notice');
    await eventually(() => ntfy.requests.some(({ path, body }) => (path + body).includes(topic)));
    await visitor.tap(page.getByLabel('ntfy app'));
    await link.waitFor({ state: 'detached' });
  });
});
