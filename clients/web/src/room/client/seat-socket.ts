import { batch, signal } from '@preact/signals';
import { Connection, type Outage } from '../../shared/net/connection';
import { newToken, type Platform } from '../../shared/net/platform';
import type {
  Command,
  Device,
  ErrorCode,
  Hint,
  PlayerId,
  Problem,
  ServerMessage,
  TableEvent,
  Update,
  View,
  Welcome,
} from '../../shared/protocol';
import { applyUpdate, restoredAt } from '../view';
import type { RoomEvents, Sync } from './events';

const GREETING_ID = 1;
const SIT_ID = 2;
const NUDGE_ID = 3;
const NAMING_ID = 4;
export const KNOCK_ID = 5;
/** From here on, the ids of messages are free for the callers of `send`. */
export const FIRST_FREE_ID = 6;
/** Refusals that leave open whether an earlier request got the seat. */
const PASSING: ErrorCode[] = ['rate_limited', 'storage_failed'];
/** The player has been nudged already, or has moved meanwhile. */
const NEEDLESS_NUDGE: ErrorCode[] = ['illegal_move', 'bad_player'];
/** To a name that it refuses in one of these, the server answers `bad_message` and not `bad_name`. */
const NAMINGS: Command['type'][] = ['set_club', 'profile', 'save_rules'];

/** A request for a seat. It brings its own token, so that asking again cannot take a second one. */
interface Sitting {
  name: string;
  token: string;
  timesSent: number;
  settle(problem: Problem | null): void;
}

export type Status = 'connecting' | 'live' | Outage | 'room_not_found' | 'room_damaged' | 'room_full' | 'door_closed';

interface SeatHolder {
  /** Only one socket of a device passes on what every socket receives. */
  isListenedTo: boolean;
  /** A member's token then opens their game of the day, and anyone else gets the table. */
  isDaily: boolean;
  /** The token that lets a spectator watch at a closed table. */
  doorToken(): string | null;
  onSync(sync: Sync): void;
  onEvent(event: TableEvent): void;
  /** The token opens a seat, or is about to. */
  onTokenGained(token: string): void;
  onTokenUnused(token: string): void;
  onSeatLost(token: string): void;
}

/** One connection to a room, for one seat or a spectator. It resumes its place whenever the socket reopens. */
export class SeatSocket {
  readonly view = signal<View | null>(null);
  readonly player = signal<PlayerId | null>(null);
  readonly token = signal<string | null>(null);
  /** This device's number, and all devices of its player. */
  readonly device = signal<number | null>(null);
  readonly devices = signal<Device[]>([]);
  readonly status = signal<Status>('connecting');
  readonly storageOk = signal(true);
  /** The server's clock minus this device's. */
  clockOffsetMs = 0;
  private readonly connection: Connection;
  private welcome: Welcome | null = null;
  /** While `token` is from a link, the one that this device asks to get in its place. */
  private ownToken: string | null = null;
  private isClosingExpected = false;
  private sitting: Sitting | null = null;

  constructor(
    private readonly platform: Platform,
    private readonly events: RoomEvents,
    private readonly holder: SeatHolder,
  ) {
    this.connection = new Connection(platform, {
      onOpen: () => {
        this.greet();
        if (holder.isListenedTo) events.emit('open');
      },
      onMessage: (message) => batch(() => this.receive(message)),
      onOutage: (outage) => this.interrupted(outage),
    });
  }

  get isConfirmed(): boolean {
    return this.devices.value.every(({ device, confirmed }) => confirmed || device !== this.device.value);
  }

  send(command: Command): boolean {
    if (command.id === KNOCK_ID) return this.connection.send(command);
    const id = NAMINGS.includes(command.type) ? NAMING_ID : command.type === 'nudge' ? NUDGE_ID : command.id;
    return this.status.value === 'live' && this.connection.send({ ...command, id });
  }

  /** Plays the seat of this token. With one from a link, this becomes a further device of that player. */
  resume(token: string, isLinked: boolean): void {
    this.token.value = token;
    this.ownToken = isLinked ? newToken(this.platform) : null;
    this.greet();
  }

  /** Takes a seat, for the next game if one is running. Resolves to null once seated. */
  sit(name: string, token = newToken(this.platform)): Promise<Problem | null> {
    return new Promise((settle) => {
      this.sitting = { name, token, timesSent: 0, settle };
      // The token is stored before the seat is asked for, so a lost answer loses no seat.
      this.holder.onTokenGained(token);
      this.askForSeat();
    });
  }

  /** Leaves the seat as it is, to whoever else has its token, and goes on as a spectator. */
  stepAside(): void {
    this.loseSeat();
    this.renew();
  }

  renew(): void {
    this.status.value = 'connecting';
    this.connection.renew();
  }

  wake(): void {
    this.connection.wake();
  }

  suspend(): void {
    if (this.status.value === 'live') this.status.value = 'connecting';
    this.connection.release();
  }

  close(): void {
    this.connection.close();
  }

  private greet(): void {
    this.storageOk.value = true;
    const token = this.token.value;
    const daily = (this.holder.isDaily && !this.ownToken) || undefined;
    if (token)
      this.connection.send({ type: 'join', id: GREETING_ID, token, new_token: this.ownToken ?? undefined, daily });
    else if (this.sitting) this.askForSeat();
    else
      this.connection.send({
        type: 'join',
        id: GREETING_ID,
        spectate: true,
        token: this.holder.doorToken() ?? undefined,
      });
  }

  private interrupted(outage: Outage): void {
    // The server soon closes a socket that has not joined. That is an outage only if the next one fails.
    if (this.isClosingExpected) {
      this.isClosingExpected = false;
      return;
    }
    this.status.value = outage;
    // A request that went out may have been granted, so it stays open for the next socket.
    if (this.sitting?.timesSent === 0) this.settleSitting('offline');
  }

  private askForSeat(): void {
    if (!this.sitting) return;
    const { name, token } = this.sitting;
    const isSent = this.connection.send({ type: 'join', id: SIT_ID, name, next_game: true, new_token: token });
    if (isSent) this.sitting.timesSent += 1;
  }

  private settleSitting(problem: Problem | null): void {
    if (!this.sitting) return;
    if (this.sitting.token !== this.token.value) this.holder.onTokenUnused(this.sitting.token);
    this.sitting.settle(problem);
    this.sitting = null;
  }

  private receive(message: ServerMessage): void {
    if ('now' in message) this.clockOffsetMs = message.now - this.platform.now();
    if (message.type === 'welcome') this.welcomed(message);
    else if (message.type === 'state') this.sync(message);
    else if (message.type === 'update') this.update(message);
    else if (message.type === 'error') this.refused(message.code, message.id);
    else if (message.type === 'storage') this.storageOk.value = message.ok;
    else if (message.type === 'devices') this.devicesChanged(message.devices);
    else if (message.type === 'hint') this.events.emit('hint', message as Hint);
    else if (message.type === 'win_chances') this.events.emit('winChances', message.win_chances);
    else if (message.type === 'reaction' && this.holder.isListenedTo) this.events.emit('reaction', message);
    else if (message.type === 'knocking' || message.type === 'knock_ended') this.events.emit('knockAnswer', message);
  }

  private welcomed(welcome: Welcome): void {
    this.welcome = welcome;
    this.isClosingExpected = false;
    this.device.value = welcome.device;
    this.devices.value = welcome.devices;
    if (welcome.token) this.gainSeat(welcome.token);
    else this.loseSeat();
  }

  private devicesChanged(devices: Device[]): void {
    const isAdded = devices.some(({ device }) => this.devices.value.every((known) => known.device !== device));
    this.devices.value = devices;
    if (isAdded && this.player.value) this.events.emit('deviceAdded', this.player.value);
  }

  private gainSeat(token: string): void {
    const linked = this.ownToken && this.token.value;
    this.token.value = token;
    this.ownToken = null;
    this.holder.onTokenGained(token);
    if (linked) this.holder.onTokenUnused(linked);
  }

  private loseSeat(): void {
    const token = this.token.value;
    this.token.value = this.ownToken = null;
    this.player.value = null;
    if (token) this.holder.onSeatLost(token);
  }

  private sync({ rev, room, players, sheets, turns, turn }: View): void {
    if (!this.welcome) return;
    this.show({ rev, room, players, sheets, turns, turn });
    this.player.value = this.welcome.player;
    this.status.value = 'live';
    if (this.welcome.player) this.settleSitting(null);
    this.holder.onSync({ ...this.welcome, isListenedTo: this.holder.isListenedTo });
  }

  private update(update: Update): void {
    const view = this.view.value;
    if (!view || update.rev !== view.rev + 1) {
      this.connection.drop();
      return;
    }
    const updated = applyUpdate(view, update);
    this.show(updated);
    this.holder.onEvent(update.event);
    if (this.holder.isListenedTo) this.events.emit('happening', { event: update.event, view: updated });
  }

  private show(view: View): void {
    const before = this.view.value;
    this.view.value = view;
    if (before && restoredAt(before.room) !== restoredAt(view.room)) this.events.emit('restore');
  }

  private refused(code: ErrorCode, id: number | null): void {
    if (id === NUDGE_ID && NEEDLESS_NUDGE.includes(code)) return;
    if (code === 'room_not_found' || code === 'room_damaged') {
      this.status.value = code;
      this.settleSitting(code);
      this.close();
    } else if (id === SIT_ID) this.sittingRefused(code);
    else if (id === GREETING_ID) this.greetingRefused(code);
    else if (id === null && code === 'door_closed') this.stepAside();
    else this.report(id === NAMING_ID && code === 'bad_message' ? 'bad_name' : code, id);
  }

  private report(problem: Problem, id: number | null): void {
    this.events.emit('refusal', id);
    this.events.emit('problem', problem);
  }

  private sittingRefused(code: ErrorCode): void {
    const isRepeat = (this.sitting?.timesSent ?? 0) > 1;
    if (isRepeat && PASSING.includes(code)) {
      this.connection.drop();
      return;
    }
    this.settleSitting(code);
    if (this.status.value !== 'live') this.greet();
  }

  private greetingRefused(code: ErrorCode): void {
    // To a link's token, `room_full` says that its player has too many devices.
    const isVoid = code === 'bad_token' || (code === 'room_full' && this.ownToken !== null);
    if (!isVoid && (code === 'room_full' || code === 'door_closed')) {
      this.status.value = code;
      this.view.value = null;
      this.isClosingExpected = true;
      return;
    }
    const isCutOff =
      code === 'bad_token' && this.ownToken !== null && (this.token.value ?? '').length < this.ownToken.length;
    this.report(isCutOff ? 'link_cut_off' : code, GREETING_ID);
    if (code === 'not_member' || code === 'unconfirmed') {
      this.holder.isDaily = false;
      this.greet();
    } else if (isVoid) {
      this.loseSeat();
      this.greet();
    } else this.connection.drop();
  }
}
