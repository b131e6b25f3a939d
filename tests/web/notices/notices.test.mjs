// What the page tells the server about where notices go, and about when to hold them back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { client } from '../support/client-code.mjs';
import { reopen, seatedTable, welcome } from '../support/fixtures.mjs';

test('each device is told what really keeps its notices away', () => {
  const desktop = { userAgent: 'X11', touchPoints: 0, isInstalled: false, isSecure: true, permission: 'default' };
  const iphone = { userAgent: 'iPhone', touchPoints: 5, permission: null };
  for (const [facts, obstacle] of [
    [{}, null],
    [{ userAgent: 'Macintosh' }, null],
    [{ isSecure: false, permission: null }, 'https'],
    [{ permission: null }, 'unsupported'],
    [{ permission: 'denied' }, 'blocked'],
    [iphone, 'homeScreen'],
    [{ ...iphone, userAgent: 'Macintosh' }, 'homeScreen'],
    [{ ...iphone, isSecure: false }, 'homeScreenAndHttps'],
    [{ ...iphone, isSecure: false, isInstalled: true }, 'https'],
    [{ ...iphone, isInstalled: true, permission: 'default' }, null],
  ]) {
    assert.equal(client.noticeObstacle({ ...desktop, ...facts }), obstacle, JSON.stringify(facts));
  }
});

test('a page says every 10 s that it is looked at, and says once that this has ended', () => {
  const { table, platform } = seatedTable();
  const looking = new client.Looking(table);
  function saidWithin(seconds) {
    for (let second = 0; second < seconds; second++) {
      platform.pass(1000);
      platform.socket.receive({ type: 'pong', now: 0 });
    }
    return platform.socket.sent.splice(0).flatMap((message) => message.looking ?? []);
  }
  looking.setInFront(true);
  assert.deepEqual(saidWithin(25), [true, true, true]);
  looking.setInFront(false);
  assert.deepEqual(saidWithin(0), [false]);
  looking.touch();
  assert.deepEqual(saidWithin(30), []);
  looking.setInFront(true);
  assert.deepEqual(saidWithin(300), [...Array(12).fill(true), false]);
  looking.touch();
  assert.deepEqual(saidWithin(0), [true]);
  reopen(platform);
  welcome(platform.socket, 'p1');
  assert.deepEqual(saidWithin(0), [true]);
});

/** A browser and a server, each no more than the page sees of it. */
function world({ isOn = true } = {}) {
  const stored = new Map();
  const at = { isOn, language: 'en', isOffline: false, browserSays: null, made: 0, requests: 0, tests: [] };
  at.seats = ['AAAAAAAA', 'BBBBBBBB'].map((code) => ({ code, token: code.toLowerCase(), isBusy: true }));
  at.tables = {};
  let endpoint = null;
  let topics = 0;

  function answer({ token }, { push, unsubscribe, ntfy, topic_pass, language }) {
    if (token === at.deleted) return null;
    const table = at.tables[token] ?? {};
    const added = Boolean(push) && table.endpoint !== push.endpoint;
    if (unsubscribe === table.endpoint) delete table.endpoint;
    if (ntfy === false) delete table.topic;
    if (push) Object.assign(table, { endpoint: push.endpoint, language });
    if (ntfy) Object.assign(table, { topic: topic_pass ?? table.topic ?? `topic ${++topics}`, language });
    at.tables[token] = table;
    return {
      push_key: 'key',
      ntfy_url: 'http://ntfy.test',
      topic: table.topic ?? null,
      topic_pass: table.topic,
      added,
    };
  }
  const surroundings = {
    store: { get: (key) => stored.get(key) ?? null, set: (key, value) => stored.set(key, value) },
    device: {
      async subscribe(_server, _key, ended) {
        if (at.browserSays) return at.browserSays;
        if (!endpoint || endpoint === ended) endpoint = `endpoint ${++at.made}`;
        return { endpoint, keys: {} };
      },
      async unsubscribeAll() {
        endpoint = null;
      },
    },
    async send(seats, request) {
      at.requests++;
      if (at.isOffline) return 'offline';
      if (request.push && at.refusesPush) return 'bad_subscription';
      let { topic_pass } = request;
      const answers = seats.map((seat) => {
        const given = answer(seat, { ...request, topic_pass });
        topic_pass = given?.topic_pass ?? topic_pass;
        return given;
      });
      return { seats: answers, tests: request.test ? at.tests : [] };
    },
    seats: () => at.seats,
    wantsPush: () => at.isOn,
    language: () => at.language,
  };
  at.openPage = async () => {
    const page = new client.Subscriptions(surroundings);
    await page.update();
    return page;
  };
  at.all = (key) => Object.values(at.tables).map((table) => table[key]);
  return at;
}

test('every table follows the setting and the language, and is not asked again without cause', async () => {
  const at = world();
  const page = await at.openPage();
  assert.deepEqual(at.all('endpoint'), ['endpoint 1', 'endpoint 1']);
  assert.equal(page.push.value, 'on');
  const before = at.requests;
  await page.update();
  assert.equal(at.requests, before);

  at.language = 'de';
  await page.update();
  assert.deepEqual(at.all('language'), ['de', 'de']);
  at.isOn = false;
  await page.turnPushOff();
  assert.deepEqual(at.all('endpoint'), [undefined, undefined]);
  assert.equal(page.push.value, 'off');
  const whileOff = at.requests;
  await at.openPage();
  assert.equal(at.requests, whileOff);
});

test('a dropped table stops, also if its server hears of that only from a later page', async () => {
  const at = world();
  const page = await at.openPage();
  await page.setNtfy(true);
  at.seats.pop();
  at.isOffline = true;
  assert.equal(await page.update(), 'offline');
  at.isOffline = false;
  await at.openPage();
  assert.deepEqual(
    [at.all('endpoint'), at.all('topic')],
    [
      ['endpoint 1', undefined],
      ['topic 1', undefined],
    ],
  );
});

test('a topic that a seat has from before serves all tables, but not those of a linked token', async () => {
  const at = world({ isOn: false });
  at.tables = { aaaaaaaa: {}, bbbbbbbb: { topic: 'old' }, linked: { topic: 'of another device' } };
  at.seats.unshift({ code: 'CCCCCCCC', token: 'linked', isLinked: true });
  const page = await at.openPage();
  assert.deepEqual(at.all('topic'), ['old', 'old', 'of another device']);
  await page.setNtfy(false);
  await page.setNtfy(true);
  assert.deepEqual(at.all('topic'), ['topic 1', 'topic 1', 'of another device']);
});

test('a subscription that has ended is renewed for all tables, or else shows as ended', async () => {
  const at = world();
  await at.openPage();
  delete at.tables.bbbbbbbb.endpoint;
  const page = await at.openPage();
  assert.deepEqual(at.all('endpoint'), ['endpoint 2', 'endpoint 2']);

  at.tests = [{ channel: 'push', outcome: 'gone', status: 410 }];
  assert.deepEqual(await page.sendTest(), at.tests);
  assert.deepEqual([page.push.value, ...at.all('endpoint')], ['on', 'endpoint 3', 'endpoint 3']);
  at.browserSays = 'unreachable';
  await page.sendTest();
  assert.deepEqual([page.push.value, ...at.all('endpoint')], ['ended', undefined, undefined]);
});

test('a browser that cannot subscribe just now keeps what it has, and a refusal leaves ntfy working', async () => {
  const at = world();
  await at.openPage();
  at.browserSays = 'unreachable';
  assert.equal((await at.openPage()).push.value, 'unreachable');
  assert.deepEqual(at.all('endpoint'), ['endpoint 1', 'endpoint 1']);

  const refused = Object.assign(world(), { refusesPush: true });
  const page = await refused.openPage();
  await page.setNtfy(true);
  assert.deepEqual([page.push.value, ...refused.all('topic')], ['refused', 'topic 1', 'topic 1']);
});

test('a deleted table holds up no other, and a refused test shows in the setting', async () => {
  const at = world();
  await at.openPage();
  Object.assign(at, { deleted: 'aaaaaaaa', language: 'de', tests: [{ channel: 'push', outcome: 'refused' }] });
  const page = await at.openPage();
  assert.deepEqual([page.push.value, ...at.all('language')], ['on', 'en', 'de']);
  assert.deepEqual(await page.sendTest(), at.tests);
  assert.equal(page.push.value, 'rejected');
});

test('ntfy off and on gives a new topic, also if the server has missed the off', async () => {
  const at = world({ isOn: false });
  const page = await at.openPage();
  await page.setNtfy(true);
  at.isOffline = true;
  await page.setNtfy(false);
  at.isOffline = false;
  await page.setNtfy(true);
  assert.deepEqual(at.all('topic'), ['topic 2', 'topic 2']);
});

test('a nudge that comes too late is no complaint', () => {
  const { table, platform } = seatedTable();
  table.events.on({ problem: assert.fail });
  table.server.sendAs('p1', { type: 'nudge' });
  const { id } = platform.socket.sent.find(({ type }) => type === 'nudge');
  platform.socket.receive({ type: 'error', code: 'illegal_move', id });
  assert.equal(table.server.status.value, 'live');
});
