import { computed, effect, signal } from '@preact/signals';
import type { Cancel, Platform } from '../../shared/net/platform';
import type { Command, PlayerId } from '../../shared/protocol';
import type { RoomEvents } from './events';
import type { LocalSeats } from './local-seats';
import type { Roles } from './roles';
import type { Status } from './seat-socket';
import { turnFor } from './turn-focus';

const CHECK_LINE_AFTER_MS = 700;
const REPEAT_AFTER_MS = 2000;
const GIVE_UP_AFTER_MS = 20_000;

/** Each of these takes the room to another phase, as a move with a `step` takes it to another step. */
const PHASE_CHANGES: Command['type'][] = ['start', 'quick_start', 'end_game', 'rematch'];
const MOVES: Command['type'][] = ['roll', 'score', 'write', 'correct', 'gift', 'takeback', ...PHASE_CHANGES];

type MoveForAnother = Extract<Command, { type: 'write' | 'correct' | 'gift' | 'takeback' }>;

interface SentMove {
  player: PlayerId;
  command: Command;
  position: string;
  at: number;
}

/**
 * Sends commands, and knows whether they can arrive. A move is pending until the game shows it. It is sent again after
 * a short outage, and reported after a long one.
 */
export class ServerLink {
  private readonly sent = signal<SentMove | null>(null);
  private readonly move = computed<SentMove | null>(() => {
    const sent = this.sent.value;
    return sent && sent.position === this.positionFor(sent.player, sent.command) ? sent : null;
  });

  /** The type of the move that is on its way. */
  readonly pending = computed<Command['type'] | null>(() => this.move.value?.command.type ?? null);
  readonly storageOk = computed<boolean>(() => this.local.first.storageOk.value);
  readonly status = computed<Status>(() => {
    const needed = this.local.sockets.value.filter((socket) => socket === this.local.first || socket.token.value);
    return needed.find(({ status }) => status.value !== 'live')?.status.value ?? 'live';
  });
  readonly canAct = computed<boolean>(() => this.status.value === 'live' && this.storageOk.value);

  constructor(
    private readonly platform: Platform,
    private readonly events: RoomEvents,
    private readonly local: LocalSeats,
    private readonly roles: Roles,
  ) {
    events.on({
      refusal: (id) => id === null && this.forget(),
      restore: () => this.forget(),
      sync: ({ player }) => this.repeatFor(player),
    });
    effect(() => (this.move.value ? this.watch() : this.forget()));
  }

  /** The time on the server's clock. */
  now(): number {
    return this.platform.now() + this.local.first.clockOffsetMs;
  }

  /** False if there is no connection, which the user is then told. */
  sendAs(player: PlayerId | null | undefined, command: Command): boolean {
    const isSent = player ? this.send(player, command) : false;
    if (!isSent) this.events.emit('problem', 'offline');
    return isSent;
  }

  sendAsHost(command: Command): boolean {
    return this.sendAs(this.local.first.view.value?.room.host, command);
  }

  /** As that player if they sit here. Else as the host, who may move for those with own dice. */
  sendFor(player: PlayerId, move: MoveForAnother): boolean {
    return this.local.isMine(player) ? this.sendAs(player, move) : this.sendAsHost({ ...move, player });
  }

  sendAsOwner(command: Command): boolean {
    return this.sendAs(this.roles.owner.value, command);
  }

  /** On every seat's socket. Without a connection, nothing is sent and nobody is told. */
  sendAsEach(command: Command): void {
    for (const player of this.local.mine.value) this.deliver(player, command);
  }

  /** For a knock, which needs no seat. Without a connection, nothing is sent. */
  sendAsAnyone(command: Command): void {
    this.local.first.send(command);
  }

  /** Tests each socket, or reopens it at once. */
  wake(): void {
    for (const socket of this.local.sockets.value) socket.wake();
  }

  /** Closes each socket until `wake`. */
  suspend(): void {
    for (const socket of this.local.sockets.value) socket.suspend();
  }

  private deliver(player: PlayerId, command: Command): boolean {
    return this.local.socketOf(player)?.send(command) ?? false;
  }

  /** A move that follows an unanswered one at once is a double click. */
  private send(player: PlayerId, command: Command): boolean {
    if (!MOVES.includes(command.type)) return this.deliver(player, command);
    const now = this.platform.now();
    if (this.move.value && now - this.move.value.at < REPEAT_AFTER_MS) return true;
    if (!this.deliver(player, command)) return false;
    this.sent.value = { player, command, position: this.positionFor(player, command), at: now };
    return true;
  }

  private repeatFor(player: PlayerId | null): void {
    const move = this.move.value;
    if (!move || move.player !== player) return;
    // The timers of a sleeping phone stand still, so the age is checked here too. A start is never repeated, since a
    // change of the rules may have been lost with it.
    const isStale = this.platform.now() - move.at >= GIVE_UP_AFTER_MS || move.command.type === 'start';
    if (isStale) this.giveUp();
    else this.deliver(move.player, move.command);
  }

  /** A correction answers no step, and shows in its sheet. */
  private positionFor(sender: PlayerId, command: Command): string {
    const view = this.local.first.view.value;
    const mover = ('player' in command && command.player) || sender;
    if (command.type === 'correct') return JSON.stringify(view?.sheets[mover] ?? null);
    const step = PHASE_CHANGES.includes(command.type) || (view && turnFor(view, mover)?.step);
    return `${view?.room.game} ${view?.room.phase} ${step}`;
  }

  /** While the server's disk fails the move is not lost: the server holds it, and shows it once it is stored. */
  private giveUp(): void {
    this.forget();
    if (this.storageOk.value) this.events.emit('problem', 'move_lost');
  }

  private watch(): Cancel {
    const cancelCheck = this.platform.after(CHECK_LINE_AFTER_MS, () => this.wake());
    const cancelGivingUp = this.platform.after(GIVE_UP_AFTER_MS, () => this.giveUp());
    return () => {
      cancelCheck();
      cancelGivingUp();
    };
  }

  private forget(): void {
    this.sent.value = null;
  }
}
