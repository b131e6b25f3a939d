// Drives floor.cpp. It knows no game, so the number of frames that a player has received stands in for the step.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import WebSocket from 'ws';
import { PLAYERS } from '../game.mjs';

export const command = ({ program, port }) => [program, port];

export async function seatPlayers(port, table) {
  const url = `ws://127.0.0.1:${port}/ws/${randomUUID()}`;
  const sockets = [];
  for (let seat = 0; seat < PLAYERS; seat += 1) {
    const socket = new WebSocket(url);
    let frames = 0;
    table.onClose(() => socket.terminate());
    socket.on('error', (error) => table.fail(error));
    socket.on('close', (code) => table.fail(new Error(`the server closed a connection (${code})`)));
    socket.on('message', () => table.saw(seat, ++frames));
    await once(socket, 'open');
    table.saw(seat, 0);
    sockets.push(socket);
  }
  let mover = 0;
  return {
    isOver: () => false,
    send(type, move) {
      sockets[mover].send(JSON.stringify({ type, ...move }));
      if (type === 'score') mover = (mover + 1) % PLAYERS;
    },
  };
}
