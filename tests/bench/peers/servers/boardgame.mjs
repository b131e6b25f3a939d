// Usage: node servers/boardgame.mjs PORT
// The game in boardgame.io, over WebSocket only. It stores nothing.
import { Origins, Server, SocketIO } from 'boardgame.io/dist/cjs/server.js';
import { game } from './boardgame-game.mjs';

const server = Server({
  games: [game],
  origins: [Origins.LOCALHOST],
  transport: new SocketIO({ socketOpts: { transports: ['websocket'], perMessageDeflate: false } }),
});

// There is no host option, but `port` is handed to Node's listen() as it is.
await server.run({ port: { host: '127.0.0.1', port: Number(process.argv[2]) } });
