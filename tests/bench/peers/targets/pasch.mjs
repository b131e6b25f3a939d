// Drives Pasch through its public protocol. The tests' client would slow the driver, since it keeps every message and
// checks it against the schema.
import { once } from 'node:events';
import WebSocket from 'ws';
import { COLUMNS, PLAYERS } from '../game.mjs';

export function command({ program, port, dataDir }) {
  return [program, '--host', '127.0.0.1', '--port', port, '--data-dir', dataDir, '--no-rate-limits'];
}

export const healthPath = '/healthz';

async function createRoom(port) {
  const response = await fetch(`http://127.0.0.1:${port}/api/rooms`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ rules: { columns: COLUMNS, column_order: 'whole_sheet' } }),
  });
  if (response.status !== 201) throw new Error(`POST /api/rooms: ${response.status} ${await response.text()}`);
  return (await response.json()).code;
}

function applyUpdate(state, update) {
  if (update.rev !== state.rev + 1) throw new Error(`rev ${update.rev} followed rev ${state.rev}`);
  state.rev = update.rev;
  if ('room' in update) state.room = update.room;
  if ('turn' in update) state.turn = update.turn;
  Object.assign(state.players, update.players);
  Object.assign(state.sheets, update.sheets);
}

async function join(url, seat, table) {
  const socket = new WebSocket(url);
  const player = { socket, id: null, state: null };
  table.onClose(() => socket.terminate());
  socket.on('error', (error) => table.fail(error));
  socket.on('close', (code) => table.fail(new Error(`the server closed a connection (${code})`)));
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'join', name: `Player ${seat + 1}` }));

  return new Promise((resolve) => {
    function receive(message) {
      if (message.type === 'error') throw new Error(`rejected: ${message.code}: ${message.message}`);
      if (message.type === 'welcome') player.id = message.player;
      if (message.type === 'update') applyUpdate(player.state, message);
      if (message.type === 'state') {
        player.state = message;
        resolve(player);
      }
      if (player.state?.turn) table.saw(seat, player.state.turn.step);
      else if (player.state?.room.phase === 'finished') table.saw(seat, Infinity);
    }
    socket.on('message', (data) => {
      try {
        receive(JSON.parse(data));
      } catch (error) {
        table.fail(error);
      }
    });
  });
}

export async function seatPlayers(port, table) {
  const url = `ws://127.0.0.1:${port}/ws/${await createRoom(port)}`;
  const players = [];
  for (let seat = 0; seat < PLAYERS; seat += 1) players.push(await join(url, seat, table));
  const [host] = players;
  host.socket.send(JSON.stringify({ type: 'start' }));
  return {
    isOver: () => host.state.room.phase === 'finished',
    send(type, move) {
      const mover = players.find((player) => player.id === host.state.turn.player);
      mover.socket.send(JSON.stringify({ type, ...move }));
    },
  };
}
