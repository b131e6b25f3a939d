// Drives servers/boardgame.mjs through boardgame.io's own client.
import { fileURLToPath } from 'node:url';
import { Client, LobbyClient } from 'boardgame.io/dist/cjs/client.js';
import { SocketIO } from 'boardgame.io/dist/cjs/multiplayer.js';
import { PLAYERS } from '../game.mjs';
import { game } from '../servers/boardgame-game.mjs';

const script = fileURLToPath(new URL('../servers/boardgame.mjs', import.meta.url));

export const command = ({ port }) => [process.execPath, script, port];

// boardgame.io tells a client nothing about a rejected move. It writes to its stderr, and the room stalls.
export async function seatPlayers(port, table) {
  const server = `http://127.0.0.1:${port}`;
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch(game.name, { numPlayers: PLAYERS });
  const multiplayer = SocketIO({
    server,
    socketOpts: { transports: ['websocket'], forceNew: true, reconnection: false },
  });
  const clients = [];
  for (let seat = 0; seat < PLAYERS; seat += 1) {
    const playerID = String(seat);
    const joined = await lobby.joinMatch(game.name, matchID, { playerID, playerName: `Player ${seat + 1}` });
    const credentials = joined.playerCredentials;
    const client = Client({ game, multiplayer, matchID, playerID, credentials, numPlayers: PLAYERS, debug: false });
    client.subscribe((state) => {
      if (state) table.saw(seat, state.G.turn.step);
    });
    client.start();
    table.onClose(() => client.stop());
    clients.push(client);
  }
  const context = () => clients[0].getState().ctx;
  return {
    isOver: () => context().gameover !== undefined,
    send: (type, move) => clients[context().currentPlayer].moves[type](move),
  };
}
