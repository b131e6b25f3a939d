import { effect, untracked } from '@preact/signals';
import type { Platform } from '../../shared/net/platform';
import type { Room } from '../../shared/protocol';
import type { Memory } from '../../shared/seats/memory';
import { RoomEvents } from './events';
import { type Arrival, LocalSeats } from './local-seats';
import { Roles } from './roles';
import { RoomState } from './room-state';
import { ServerLink } from './server-link';
import { TurnFocus } from './turn-focus';

/** One room as this device sees it. Each part uses only those that are listed before it. None needs a DOM. */
export interface RoomClient {
  code: string;
  platform: Platform;
  events: RoomEvents;
  local: LocalSeats;
  state: RoomState;
  roles: Roles;
  focus: TurnFocus;
  server: ServerLink;
}

/** `memory` is null for a page that only watches. */
export function connectToRoom(
  code: string,
  platform: Platform,
  memory: Memory | null,
  arrival: Arrival = {},
): RoomClient {
  const events = new RoomEvents();
  const local = new LocalSeats({ code, platform, events, memory, doorToken: () => roles.doorToken() }, arrival);
  const state = new RoomState(local.first.view, events);
  const roles: Roles = new Roles(local, state, () => memory?.room(code).isOwn);
  const focus = new TurnFocus(local, state, roles);
  const server = new ServerLink(platform, events, local, roles);
  const client = { code, platform, events, local, state, roles, focus, server };
  if (memory) effect(() => remember(client, memory));
  return client;
}

/** Keeps the start page's list of games up to date. A vanished room keeps its tokens, as a backup may bring it back. */
function remember(client: RoomClient, memory: Memory): void {
  const { code, platform, local, state, server } = client;
  const room = state.room.value;
  if (server.status.value === 'room_not_found') memory.update(code, { phase: null });
  else if (room && !room.daily) {
    const names = room.seats.map((player) => state.players.value[player]?.name ?? '?');
    memory.update(code, { phase: room.phase, names, title: room.name, seenAt: platform.now() });
    if (local.mine.value.length > 0 && !local.isResuming.value) rememberRoles(client, memory, room);
  }
}

function rememberRoles({ code, events, local, roles }: RoomClient, memory: Memory, { owners }: Room): void {
  const before = memory.room(code);
  const isOwner = owners.some((owner) => local.isMine(owner));
  const isUnconfirmed = local.unconfirmed.value.length > 0;
  untracked(() => {
    if (isOwner && before.isOwner === false) events.emit('promotion', 'youOwn');
    if (!isUnconfirmed && before.isUnconfirmed) events.emit('promotion', 'confirmed');
  });
  memory.update(code, {
    isOwner,
    isOwn: roles.isOwn.value,
    hasCompany: roles.hasCompany.value,
    isOnlyOwner: roles.owner.value !== undefined && owners.every((owner) => local.isMine(owner)),
    isUnconfirmed,
  });
}
