// A load for each row of the server's table of routes. See loads.mjs for what a load is.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import { eventually } from '../../support/wait.mjs';
import { Pace } from './connection.mjs';
import { times, WHOLE_SHEET } from './stages.mjs';

const SOURCE = new URL('../../../server/net/http/routes.cpp', import.meta.url);
const CONNECTIONS = 250;
const UPGRADE = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': randomBytes(16).toString('base64'),
};

/** Has the address send one request as fast as it may, up to `most` times. */
export function requesting(
  { port, from },
  { method, path, body, headers },
  { most = Infinity, isLimited = true } = {},
) {
  const agent = new http.Agent({ keepAlive: true });
  const options = { host: '127.0.0.1', port, localAddress: from, agent, method, path, headers };
  const text = typeof body === 'object' ? JSON.stringify(body) : body;
  const pace = new Pace(990, 100);
  const tally = { sent: 0, accepted: 0, refusals: [] };
  let begun = 0;

  function request(done) {
    const count = ({ statusCode }) => (statusCode < 400 ? tally.accepted++ : tally.refusals.push(String(statusCode)));
    tally.sent += 1;
    const sent = http.request(options, (response) => count(response.resume()));
    sent.on('upgrade', (response, socket) => {
      count(response);
      socket.destroy();
    });
    sent.on('error', ({ code }) => tally.refusals.push(code));
    sent.on('close', done).end(text);
  }

  async function requestAll(signal) {
    while (begun++ < most) {
      if (isLimited) await pace.next();
      if (signal.aborted) return;
      await new Promise(request);
    }
  }
  return { tally, run: (signal) => Promise.all(times(CONNECTIONS, () => requestAll(signal))) };
}

async function scriptOfPage({ server }) {
  const { text } = await server.request('GET', '/');
  return /assets\/([^"']+\.js)/.exec(text)[1];
}

/** By pattern, for the routes that need a `stage` of their own, a `body`, `headers` or a `name`. */
const RECIPES = {
  '/ws/{room}': { stage: 'unfinished', headers: () => UPGRADE },
  '/api/rooms': { body: () => ({ rules: WHOLE_SHEET }) },
  '/api/rooms/{room}/find': { stage: 'unfinished', body: ({ seats }) => ({ token: seats[0].token }) },
  '/api/rooms/{room}/find-all': { stage: 'many', body: ({ cards }) => ({ seats: cards }) },
  '/api/rooms/{room}/notify-all': { stage: 'many', body: ({ cards }) => ({ seats: cards }) },
  '/api/rooms/{room}/games/{number}': { stage: 'finished' },
  '/api/rooms/{room}/games/{number}.csv': { stage: 'finished' },
  '/api/rooms/{room}/games/{number}/review': { stage: 'finished' },
  '/api/advice': {
    stage: 'crowd',
    waitsForCoach: true,
    body: () => ({
      rules: WHOLE_SHEET,
      open: ['ones', 'sixes', 'pair', 'full_house', 'chance'],
      throws: 1,
      dice: [6, 6, 1, 2, 5],
    }),
  },
  '/api/seats/spare': { body: () => times(50, () => `K7M2QX4P.${randomBytes(16).toString('hex')}`).join('-') },
  '/assets/{name}': { name: scriptOfPage },
  '/{name}': { name: () => 'room.html' },
};

function loadFor(method, pattern, access) {
  const recipe = RECIPES[pattern] ?? {};
  const fillers = { room: ({ code }) => code, number: () => 1, name: recipe.name };
  const keys = [...pattern.matchAll(/\{(.*?)\}/g)].map(([, key]) => key);
  const unknown = keys.find((key) => !fillers[key]);
  if (unknown !== undefined) throw new Error(`Nothing fills {${unknown}} in ${pattern}; give that route a recipe`);

  async function setUp(site) {
    let path = pattern;
    for (const key of keys) path = path.replace(`{${key}}`, await fillers[key](site));
    const request = { method, path, body: recipe.body?.(site), headers: recipe.headers?.(site) };
    if (recipe.waitsForCoach)
      await eventually(
        async () => (await site.server.request(method, path, { ...request, from: site.from })).status === 200,
        'the coach',
      );
    return requesting(site.place, request, { isLimited: access !== 'anyone_unlimited' });
  }
  return { stage: recipe.stage ?? (keys.includes('room') ? 'league' : 'empty'), setUp };
}

export function routeLoads() {
  const table = /to_array<Route>\(\{\n(.*?)\n\}\);/s.exec(readFileSync(SOURCE, 'utf8'));
  if (!table) throw new Error(`${SOURCE.pathname} has no table of routes`);
  const loads = {};
  for (const row of table[1].split('\n').filter((line) => line.trimStart().startsWith('{'))) {
    const parts = /\{"([A-Z]+)", "([^"?]+)[^"]*", (\w+),/.exec(row);
    if (!parts) throw new Error(`This route cannot be read: ${row}`);
    const [, method, pattern, access] = parts;
    loads[`${method} ${pattern}`] = loadFor(method, pattern, access);
  }
  return loads;
}
