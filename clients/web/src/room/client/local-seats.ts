import { computed, signal } from '@preact/signals';
import type { Platform } from '../../shared/net/platform';
import type { Device, PlayerId, Problem } from '../../shared/protocol';
import type { Memory } from '../../shared/seats/memory';
import { computedByValue } from '../../shared/signals';
import type { RoomEvents } from './events';
import { SeatSocket } from './seat-socket';

/** Tokens that the page's address has brought. They work also where the browser stores nothing. */
export interface Arrival {
  linked?: string | null;
  opener?: string | null;
  /** The address is that of the game of the day, which the first of this device's players gets. */
  isDaily?: boolean;
}

interface Surroundings {
  code: string;
  platform: Platform;
  events: RoomEvents;
  /** Null for a page that only watches. */
  memory: Memory | null;
  doorToken(): string | null;
}

/**
 * The seats that are played at this device, with a socket and a token for each. All sockets receive the same updates,
 * so only the first is listened to; it stays as a spectator when it has no seat.
 */
export class LocalSeats {
  readonly sockets = signal<SeatSocket[]>([]);
  readonly first: SeatSocket;
  /** How a player here last went, for when this device is left without a seat. */
  readonly farewell = signal<'left' | 'removed' | null>(null);
  /** For a device without a seat: the token that lets it watch at a closed table. */
  watcherToken: string | null = null;
  private opener: string | undefined;
  private readonly isDaily: boolean;

  /** The players at this device. */
  readonly mine = computedByValue<PlayerId[]>(() =>
    this.sockets.value.flatMap(({ player }) =>
      player.value && this.first.view.value?.players[player.value] ? [player.value] : [],
    ),
  );
  /** The players for whom this device has yet to be confirmed. */
  readonly unconfirmed = computedByValue<PlayerId[]>(() =>
    this.mine.value.filter((player) => !this.socketOf(player)?.isConfirmed),
  );
  readonly isResuming = computed<boolean>(() =>
    this.sockets.value.some(({ token, player }) => token.value && !player.value),
  );

  constructor(
    private readonly room: Surroundings,
    { linked, opener, isDaily = false }: Arrival,
  ) {
    this.isDaily = isDaily;
    this.opener = opener ?? room.memory?.room(room.code).opener;
    this.first = this.connect();
    this.resumeSeats(linked);
  }

  isMine(player: PlayerId | null | undefined): boolean {
    return this.mine.value.includes(player ?? '');
  }

  /** Whether this device has opened the room, and its owner has yet to sit down. */
  get isOpening(): boolean {
    return this.opener !== undefined;
  }

  socketOf(player: PlayerId | null | undefined): SeatSocket | undefined {
    return player ? this.sockets.value.find((socket) => socket.player.value === player) : undefined;
  }

  /** The devices of a player here: this one, and the others. */
  devicesOf(player: PlayerId): { own: Device | undefined; others: Device[] } {
    const socket = this.socketOf(player);
    const devices = socket?.devices.value ?? [];
    const own = devices.find(({ device }) => device === socket?.device.value);
    return { own, others: devices.filter((device) => device !== own) };
  }

  /** False where the browser stores nothing, so that a reload would lose a seat. */
  areStored(): boolean {
    const stored = this.room.memory?.room(this.room.code).tokens ?? [];
    return this.sockets.value.every(({ token }) => !token.value || stored.includes(token.value));
  }

  /** Seats one more player at this device. At a table that it has opened, the first is the owner. */
  async sit(name: string): Promise<Problem | null> {
    const socket = this.freeSocket();
    const problem = await socket.sit(name, this.opener);
    if (problem && !socket.token.value) this.release(socket);
    return problem;
  }

  /** Plays the stored seats that are not played here yet, or where nothing is stored that of a seat link. */
  resumeSeats(linked?: string | null): void {
    const known = this.room.memory?.room(this.room.code);
    const tokens = known?.tokens ?? [];
    for (const token of this.isDaily ? tokens.slice(0, 1) : tokens) this.adopt(token, known?.linked?.includes(token));
    if (linked && !known?.tokens.length) this.adopt(linked, true);
  }

  adopt(token: string, isLinked = false): void {
    this.room.memory?.addToken(this.room.code, token);
    if (this.sockets.value.every((socket) => socket.token.value !== token)) this.freeSocket().resume(token, isLinked);
  }

  /** For a screen that has been let in. */
  watchWith(token: string): void {
    this.watcherToken = token;
    this.first.renew();
  }

  /** Stops playing a seat here. The player stays at the table. */
  forget(player: PlayerId): void {
    this.socketOf(player)?.stepAside();
  }

  private freeSocket(): SeatSocket {
    return this.first.token.value ? this.connect() : this.first;
  }

  private connect(): SeatSocket {
    const { code, platform, events, memory, doorToken } = this.room;
    const socket: SeatSocket = new SeatSocket(platform, events, {
      isListenedTo: this.sockets.value.length === 0,
      isDaily: this.isDaily,
      doorToken,
      onSync: (sync) => {
        if (sync.player) this.farewell.value = null;
        if (sync.token === this.opener) this.forgetOpener();
        events.emit('sync', sync);
        this.dropDouble(socket);
      },
      onEvent: (event) => {
        if (event.type === 'left' && event.player === socket.player.value)
          this.farewell.value = event.removed ? 'removed' : 'left';
        else if (event.type === 'rematch') this.farewell.value = null;
      },
      onTokenGained: (gained) => memory?.addToken(code, gained),
      onTokenUnused: (unused) => memory?.removeToken(code, unused),
      onSeatLost: (lost) => {
        memory?.removeToken(code, lost);
        this.release(socket);
      },
    });
    this.sockets.value = [...this.sockets.value, socket];
    return socket;
  }

  private forgetOpener(): void {
    this.opener = undefined;
    this.room.memory?.update(this.room.code, { opener: undefined });
  }

  /**
   * A link or a knock may bring a second token for a player who is here. The earlier one stays, unless it is
   * unconfirmed.
   */
  private dropDouble({ player }: SeatSocket): void {
    const [earlier, later] = this.sockets.value.filter((each) => player.value && each.player.value === player.value);
    if (!earlier || !later) return;
    const [kept, spare] = earlier.isConfirmed ? [earlier, later] : [later, earlier];
    const device = kept.isConfirmed && !spare.isConfirmed && spare.device.value;
    spare.stepAside();
    if (device) kept.send({ type: 'remove_device', device });
  }

  private release(socket: SeatSocket): void {
    if (socket === this.first) return;
    socket.close();
    this.sockets.value = this.sockets.value.filter((other) => other !== socket);
  }
}
