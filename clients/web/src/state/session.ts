import { batch, signal } from '@preact/signals';
import { Connection, type Outage } from '../net/connection';
import { type Platform, randomHex } from '../net/platform';
import type {
  Command,
  ErrorCode,
  Hint,
  NotifyAnswer,
  NotifyWish,
  PlayerId,
  Problem,
  Reacted,
  ServerMessage,
  TableEvent,
  Update,
  View,
  Welcome,
} from '../protocol';
import { applyUpdate } from './view';

const GREETING_ID = 1;
const SIT_ID = 2;
const NOTIFY_ID = 3;
/** From here on, the ids of messages are for the session's users to choose. */
export const FIRST_FREE_ID = 4;
export const TOKEN_BYTES = 16;
/** Refusals that leave open whether an earlier request got the seat. */
const PASSING: ErrorCode[] = ['rate_limited', 'storage_failed'];

/** A request for a seat. It brings its own token, so that asking again cannot take a second one. */
interface Sitting {
  name: string;
  token: string;
  timesSent: number;
  settle(problem: Problem | null): void;
}

export type Status = 'connecting' | 'live' | Outage | 'room_not_found' | 'room_damaged' | 'room_full';

export interface SessionListener {
  onSync(welcome: Welcome, view: View): void;
  onEvent(event: TableEvent, view: View): void;
  onError(code: ErrorCode, id: number | null): void;
  onReaction(reaction: Reacted): void;
  onHint(hint: Hint): void;
  onWinChances(chances: Record<PlayerId, number>): void;
  onKnocking(knock: number): void;
  /** The token opens a seat, or is about to. */
  onTokenGained(token: string): void;
  onTokenUnused(token: string): void;
  onSeatLost(token: string): void;
  onSeatToken(player: PlayerId, token: string): void;
}

/** One connection to a room, for one seat or a spectator. It resumes its place whenever the socket reopens. */
export class Session {
  readonly view = signal<View | null>(null);
  readonly player = signal<PlayerId | null>(null);
  readonly token = signal<string | null>(null);
  readonly status = signal<Status>('connecting');
  readonly storageOk = signal(true);
  /** The server's clock minus this device's. */
  clockOffsetMs = 0;
  private readonly connection: Connection;
  private welcome: Welcome | null = null;
  private sitting: Sitting | null = null;
  private settleNotify: ((answer: NotifyAnswer | Problem) => void) | null = null;

  constructor(
    private readonly platform: Platform,
    token: string | null,
    private readonly listener: SessionListener,
  ) {
    this.token.value = token;
    this.connection = new Connection(platform, {
      onOpen: () => this.greet(),
      onMessage: (message) => batch(() => this.receive(message)),
      onOutage: (outage) => {
        this.status.value = outage;
        this.settleNotify?.('offline');
        // A request that went out may have been granted, so it stays open for the next socket.
        if (this.sitting?.timesSent === 0) this.settleSitting('offline');
      },
    });
  }

  send(command: Command): boolean {
    const mayKnock = this.status.value === 'room_full' && command.type === 'knock';
    return (this.status.value === 'live' || mayKnock) && this.connection.send(command);
  }

  /** Takes a seat, for the next game if one is running. Resolves to null once seated. */
  sit(name: string): Promise<Problem | null> {
    return new Promise((settle) => {
      const token = randomHex(this.platform, TOKEN_BYTES);
      this.sitting = { name, token, timesSent: 0, settle };
      this.listener.onTokenGained(token);
      this.askForSeat();
    });
  }

  notify(wish: NotifyWish): Promise<NotifyAnswer | Problem> {
    return new Promise((settle) => {
      this.settleNotify = settle;
      if (!this.send({ type: 'notify', id: NOTIFY_ID, ...wish })) settle('offline');
    });
  }

  /** Leaves the seat as it is, to whoever else has its token, and goes on as a spectator. */
  stepAside(): void {
    this.status.value = 'connecting';
    this.loseSeat();
    this.connection.renew();
  }

  wake(): void {
    this.connection.wake();
  }

  close(): void {
    this.connection.close();
  }

  private greet(): void {
    this.storageOk.value = true;
    const token = this.token.value;
    if (token) this.connection.send({ type: 'join', id: GREETING_ID, token });
    else if (this.sitting) this.askForSeat();
    else this.connection.send({ type: 'join', id: GREETING_ID, spectate: true });
  }

  private askForSeat(): void {
    if (!this.sitting) return;
    const { name, token } = this.sitting;
    const isSent = this.connection.send({ type: 'join', id: SIT_ID, name, next_game: true, new_token: token });
    if (isSent) this.sitting.timesSent += 1;
  }

  private settleSitting(problem: Problem | null): void {
    if (!this.sitting) return;
    if (this.sitting.token !== this.token.value) this.listener.onTokenUnused(this.sitting.token);
    this.sitting.settle(problem);
    this.sitting = null;
  }

  private receive(message: ServerMessage): void {
    if ('now' in message) this.clockOffsetMs = message.now - this.platform.now();
    if (message.type === 'welcome') this.welcomed(message);
    else if (message.type === 'state') this.sync(message);
    else if (message.type === 'update') this.update(message);
    else if (message.type === 'error') this.refused(message.code, message.id);
    else if (message.type === 'hint') this.listener.onHint(message as Hint);
    else if (message.type === 'win_chances') this.listener.onWinChances(message.win_chances);
    else if (message.type === 'reaction') this.listener.onReaction(message);
    else if (message.type === 'knocking') this.listener.onKnocking(message.knock);
    else if (message.type === 'notify') this.settleNotify?.(message);
    else if (message.type === 'storage') this.storageOk.value = message.ok;
    else if (message.type === 'seat_token') this.listener.onSeatToken(message.player, message.token);
  }

  private welcomed(welcome: Welcome): void {
    this.welcome = welcome;
    if (welcome.token) this.gainSeat(welcome.token);
    else this.loseSeat();
  }

  private gainSeat(token: string): void {
    this.token.value = token;
    this.listener.onTokenGained(token);
  }

  private loseSeat(): void {
    const token = this.token.value;
    this.token.value = null;
    this.player.value = null;
    this.settleNotify?.('not_joined');
    if (token) this.listener.onSeatLost(token);
  }

  private sync({ rev, room, players, sheets, turns, turn }: View): void {
    if (!this.welcome) return;
    this.view.value = { rev, room, players, sheets, turns, turn };
    this.player.value = this.welcome.player;
    this.status.value = 'live';
    if (this.welcome.player) this.settleSitting(null);
    this.listener.onSync(this.welcome, this.view.value);
  }

  private update(update: Update): void {
    const view = this.view.value;
    if (!view || update.rev !== view.rev + 1) {
      this.connection.drop();
      return;
    }
    this.view.value = applyUpdate(view, update);
    this.listener.onEvent(update.event, this.view.value);
  }

  private refused(code: ErrorCode, id: number | null): void {
    if (code === 'room_not_found' || code === 'room_damaged') {
      this.status.value = code;
      this.settleSitting(code);
      this.close();
    } else if (id === SIT_ID) this.sittingRefused(code);
    else if (id === NOTIFY_ID) this.settleNotify?.(code);
    else if (id === GREETING_ID) this.greetingRefused(code);
    else this.listener.onError(code, id);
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
    if (code === 'room_full') {
      this.status.value = code;
      return;
    }
    this.listener.onError(code, GREETING_ID);
    if (code === 'bad_token') {
      this.loseSeat();
      this.greet();
    } else this.connection.drop();
  }
}
