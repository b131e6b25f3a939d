// A stand-in for ntfy that notes what is published, and what the tests of notices share.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { inTurnOrder, playTurn, startGame } from './table.mjs';
import { eventually } from './wait.mjs';

/** `statuses` answer the next requests; after these, 200. `message(index)` waits for one. */
export async function startFakeNtfy(t) {
  const requests = [];
  const statuses = [];
  const server = http.createServer(async (request, response) => {
    const body = await text(request);
    requests.push({
      method: request.method,
      path: request.url,
      headers: request.headers,
      body,
      json: body && JSON.parse(body),
    });
    response.writeHead(statuses.shift() ?? 200).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const message = (index = 0) => eventually(() => requests[index], `message number ${index}`);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, statuses, message };
}

/** A slow game of two with a clock of three days. It is the turn of `mover`, and that of `waiter` comes next. */
export async function startSlowGame(server, names) {
  const { code, clients } = await startGame(server, { names, rules: { pace: 'slow', turn_seconds: 3 * 86_400 } });
  const [mover, waiter] = inTurnOrder(clients);
  return { code, mover, waiter, moverName: mover.view.players[mover.player].name };
}

/** The waiter closes the page, and the mover plays a turn. */
export async function callWaiter({ mover, waiter }) {
  await waiter.close();
  await mover.until(({ players }) => !players[waiter.player].connected);
  await playTurn(mover);
}
