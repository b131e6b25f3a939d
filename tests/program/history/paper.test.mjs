// Results from paper. tests/records/paper_test.cpp has the many ways to write them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from '../../support/client.mjs';
import { fetchOf, letIn, openClub } from '../../support/club.mjs';
import { sql } from '../../support/database.mjs';
import { backUp, restoreUnder, whileStopped } from '../../support/restores.mjs';
import { assertConforms } from '../../support/schema.mjs';
import { startFastServer } from '../../support/server.mjs';
import { openLobby } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';

const SHEET = 'Day;ADA;=Opa "O";Notes\n3.2.2019;210;1.040\n3.2.2019;210;1040;again\n31.12.2020;300;0\n';
const OPA = '=Opa "O"';

function results(server, { view, token }) {
  const headers = { Authorization: `Bearer ${token}` };
  return (method, path, body) => server.request(method, `/api/rooms/${view.room.code}/${path}`, { headers, body });
}
const winsIn = async (server, code, query = '') =>
  Object.fromEntries((await fetchOf(server, code, `standings${query}`)).players.map(({ name, wins }) => [name, wins]));

test('an import takes its place by date, once, and its new names can be claimed', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await openClub(server, ['Ada', 'Ben']);
  const send = results(server, clients[1]);
  const preview = await send('POST', 'results?preview=1', SHEET);
  assertConforms('imported_results', preview.json);
  assert.deepEqual(preview.json.games[0], { date: '2019-02-03', totals: { Ada: 210, [OPA]: 1040 } });
  assert.deepEqual([preview.json.added, preview.json.new_names, preview.json.ignored], [3, [OPA], ['Notes']]);
  assert.equal((await fetchOf(server, code, 'games')).games.length, 1);

  const answers = await Promise.all([1, 2, 3].map(() => send('POST', 'results', SHEET)));
  assert.deepEqual(answers.map(({ json }) => json.added).sort(), [0, 0, 3]);
  const { games } = await fetchOf(server, code, 'games');
  assert.deepEqual(
    games.map(({ paper }) => paper?.date),
    [undefined, '2020-12-31', '2019-02-03', '2019-02-03'],
  );
  assert.deepEqual(
    games[3].players.map(({ rated }) => rated.change),
    [-16, 16],
  );
  assert.deepEqual(await winsIn(server, code, '?season=2019'), { Ada: 0, [OPA]: 2 });
  assert.equal((await fetchOf(server, code, `games?from=${games[2].game}`)).games.length, 2);
  assert.equal((await send('GET', `games/${games[1].game}`)).status, 404);

  const opa = await letIn(server, clients[0], OPA);
  assert.equal(opa.player, games[1].players[1].id);
});

test('the whole history goes out as text, adds nothing when it comes back, and fills another table', async (t) => {
  const server = await startFastServer(t);
  const { clients } = await openClub(server, ['Ada', 'Ben']);
  const send = results(server, clients[0]);
  await send('POST', 'results', SHEET);
  const { text } = await send('GET', 'results?lang=de');
  assert.ok(text.startsWith(`\ufeffDatum;"Ada";"'=Opa ""O""";"Ben"`), text);
  const back = (await send('POST', 'results', text)).json;
  assert.deepEqual([back.games.length, back.added], [4, 0]);

  const elsewhere = results(server, (await openLobby(server, { names: ['Cem'] })).clients[0]);
  assert.equal((await elsewhere('POST', 'results', text)).json.added, 4);
  assert.equal((await elsewhere('GET', 'results?lang=de')).text, text);
  await server.shutDown();
  assert.deepEqual(sql(server, 'SELECT id FROM rooms WHERE NOT started'), []);
});

test('only an owner corrects, removes and undoes, and a restore brings it back', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await openClub(server, ['Ada', 'Ben']);
  const [owner, member] = clients.map((client) => results(server, client));
  const { import: first } = (await member('POST', 'results', SHEET)).json;
  const backup = await backUp(t, server);
  const row = 'Date,Ada,Ben\n2019-02-04,1,2';
  for (const request of [
    ['PUT', `results/${first}`, row],
    ['DELETE', `results/${first}`],
    ['DELETE', `imports/${first}`],
  ]) {
    assert.equal((await member(...request)).json.code, 'not_owner');
  }
  await owner('PUT', `results/${first}`, row);
  assert.deepEqual(await winsIn(server, code, '?season=2019'), { Ada: 0, Ben: 1, [OPA]: 1 });
  await owner('DELETE', `results/${first + 1}`);
  assert.deepEqual(await winsIn(server, code, '?season=2019'), { Ada: 0, Ben: 1 });
  assert.equal((await owner('DELETE', 'results/1')).status, 404);
  await owner('DELETE', `imports/${first}`);
  assert.deepEqual(
    (await fetchOf(server, code, 'games')).games.map(({ game }) => game),
    [1],
  );

  await restoreUnder(server, clients, backup);
  assert.deepEqual(await winsIn(server, code, '?season=2019'), { Ada: 0, [OPA]: 2 });
});

test('a new name makes no known row new, and an undone import leaves none of its people', async (t) => {
  const server = await startFastServer(t);
  const { clients } = await openClub(server, ['Ada', 'Ben']);
  const send = results(server, clients[0]);
  const { import: first } = (await send('POST', 'results', SHEET)).json;
  await clients[0].act({ type: 'profile', name: 'Adele' });
  assert.equal((await send('POST', 'results', SHEET)).json.added, 0);
  await send('DELETE', `imports/${first}`);
  assert.deepEqual((await send('POST', 'results?preview=1', SHEET.replace('ADA', 'Adele'))).json.new_names, [OPA]);
});

test('a game that was corrected here is not added again from the spreadsheet that still has it wrong', async (t) => {
  const server = await startFastServer(t);
  const { clients } = await openClub(server, ['Ada', 'Ben']);
  const send = results(server, clients[0]);
  const sheet = 'Date,Ada,Bne\n2019-02-03,210,150';
  const { import: game } = (await send('POST', 'results', sheet)).json;
  for (const row of ['2019-02-03,120,150', '2019-03-02,120,150']) {
    assert.equal((await send('PUT', `results/${game}`, `Date,Ada,Ben\n${row}`)).status, 200);
    assert.equal((await send('POST', 'results', sheet)).json.added, 0);
  }
  await send('DELETE', `results/${game}`);
  assert.equal((await send('POST', 'results', sheet)).json.added, 1);
});

test('a damaged game is left out of the history, and a correction puts it back', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await openClub(server, ['Ada', 'Ben']);
  const send = results(server, clients[0]);
  const { import: game } = (await send('POST', 'results', SHEET)).json;
  await whileStopped(server, () => sql(server, `UPDATE paper_games SET totals = '{' WHERE number = ${game}`));
  const dates = async () => (await fetchOf(server, code, 'games')).games.map(({ paper }) => paper?.date);
  assert.deepEqual(await dates(), [undefined, '2020-12-31', '2019-02-03']);
  assert.equal((await send('PUT', `results/${game}`, 'Date,Ada,Ben\n2019-02-04,1,2')).status, 200);
  assert.deepEqual(await dates(), [undefined, '2020-12-31', '2019-02-04', '2019-02-03']);
});

test('a mistyped name that has only games from paper can be merged away', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await openClub(server, ['Ada', 'Ben']);
  const send = results(server, clients[0]);
  await send('POST', 'results', 'Date,Ada,Bne\n2019-02-03,1,2');
  await clients[0].act({ type: 'merge', name: 'Bne', into: 'Ben' });
  await eventually(async () => (await winsIn(server, code, '?season=2019')).Ben === 1);
  assert.equal((await send('PUT', 'results')).headers.allow, 'GET, HEAD, POST');
});

test('a stranger, a bad line and too much are refused, and nothing is stored', async (t) => {
  const server = await startFastServer(t);
  const { code, clients } = await openClub(server, ['Ada', 'Ben']);
  const send = results(server, clients[0]);
  const visitor = await Client.join(server, code, { name: 'Cem' });
  assert.equal((await results(server, visitor)('POST', 'results', SHEET)).status, 403);

  const bad = await send('POST', 'results', `${SHEET}1.1.2021;2o0;5`);
  assertConforms('bad_results', bad.json);
  assert.deepEqual([bad.status, bad.json.code, bad.json.line], [400, 'bad_results', 5]);
  const open = 'Date,Ada\n01/02/2021,5';
  assert.match((await send('POST', 'results', open)).json.message, /^Line 2: Does the day or the month come first/);
  assert.equal((await send('POST', 'results?preview=1&dates=mdy', open)).json.games[0].date, '2021-01-02');
  const headers = { 'Content-Length': 2 ** 20 + 1, Expect: '100-continue' };
  assert.equal((await server.request('POST', `/api/rooms/${code}/results`, { headers })).status, 413);
  assert.equal((await send('POST', 'results?preview=1', SHEET.padEnd(2 ** 20, '\n'))).status, 200);
  assert.equal((await fetchOf(server, code, 'games')).games.length, 1);
});
