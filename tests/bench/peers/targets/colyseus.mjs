// Drives servers/colyseus.mjs through Colyseus's own client.
import { fileURLToPath } from 'node:url';
import { Client } from '@colyseus/sdk';
import { PLAYERS } from '../game.mjs';

const script = fileURLToPath(new URL('../servers/colyseus.mjs', import.meta.url));

export const command = ({ port }) => [process.execPath, script, port];

export async function seatPlayers(port, table) {
  const client = new Client(`ws://127.0.0.1:${port}`);
  const rooms = [];
  for (let seat = 0; seat < PLAYERS; seat += 1) {
    const options = { name: `Player ${seat + 1}` };
    const room = await (seat === 0 ? client.create('pasch', options) : client.joinById(rooms[0].roomId, options));
    room.reconnection.enabled = false;
    table.onClose(() => room.connection.close());
    room.onMessage('rejected', (rule) => table.fail(new Error(`rejected: ${rule}`)));
    room.onError((code, message) => table.fail(new Error(`error ${code}: ${message}`)));
    room.onLeave((code) => table.fail(new Error(`the server closed a connection (${code})`)));
    room.onStateChange((state) => {
      if (state.started) table.saw(seat, state.step);
    });
    rooms.push(room);
  }
  return {
    isOver: () => rooms[0].state.winners.length > 0,
    send: (type, move) => rooms[rooms[0].state.seat].send(type, move),
  };
}
