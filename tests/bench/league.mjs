// How long the league's page takes in a room with many games, beside one with few. See docs/performance.md.
import { fetchOf, nextGame } from '../support/club.mjs';
import { startServer } from '../support/server.mjs';
import { openLobby, playGame } from '../support/table.mjs';

const GAMES = [50, 5000];
const REQUESTS = 500;

const hastyMove = ({ turn }) => (turn.throws === 0 ? { type: 'roll' } : { type: 'score', field: 'chance' });
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

async function roomWith(server, games) {
  const { code, clients } = await openLobby(server, { rules: { fields: ['chance'] } });
  for (let game = 0; game < games; game++) {
    await nextGame(clients);
    await playGame(clients, hastyMove);
    for (const client of clients) client.messages.length = 0;
  }
  return code;
}

const server = await startServer(null, { flags: ['--no-rate-limits'] });
try {
  const rooms = [];
  for (const games of GAMES) rooms.push({ games, code: await roomWith(server, games), times: [] });
  for (let request = 0; request < REQUESTS; request++) {
    for (const { code, times } of rooms) {
      const start = performance.now();
      await fetchOf(server, code, 'standings');
      times.push(performance.now() - start);
    }
  }
  for (const { games, times } of rooms) console.log(`${games} games: ${median(times).toFixed(2)} ms`);
  console.log(`ratio: ${(median(rooms[1].times) / median(rooms[0].times)).toFixed(2)}`);
} finally {
  await server.stop();
}
