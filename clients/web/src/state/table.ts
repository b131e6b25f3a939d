import { computed, effect, signal } from '@preact/signals';
import type { Platform } from '../net/platform';
import type {
  Command,
  Hint,
  NotifyAnswer,
  NotifyWish,
  PlayerId,
  Problem,
  Reacted,
  Room,
  Scored,
  TableEvent,
  Turn,
  View,
  Welcome,
} from '../protocol';
import { Emitter } from './emitter';
import { type Happening, History } from './history';
import type { Memory } from './memory';
import { Pending } from './pending';
import { Session, type Status } from './session';
import { steady } from './steady';
import { entryOf, hasMove, turnInFocus, turnToTakeBack } from './turns';
import { isSolo, isTogether, peopleOf } from './view';

/** Where more throw together, a device keeps its holds to itself, and takes notes only of its own dice. */
const CROWD = 32;
const WITHIN_A_TURN: TableEvent['type'][] = ['held', 'rolled', 'scored', 'gifted', 'taken_back', 'hinted'];

export interface Sync extends Welcome {
  /** From the session whose updates become `happenings`. */
  isListenedTo: boolean;
}

/**
 * A room as this device sees it, with one session for each seat played here. All sessions receive the same
 * updates, so only the first is listened to; it stays as a spectator when it has no seat.
 */
export class Table {
  readonly history = new History();
  readonly happenings = new Emitter<Happening>();
  readonly problems = new Emitter<Problem>();
  /** The id of each message that the server refuses. */
  readonly refusals = new Emitter<number | null>();
  /** Fires when a session has its place and a whole state, at first and after each reconnect. */
  readonly syncs = new Emitter<Sync>();
  readonly hints = new Emitter<Hint>();
  readonly reactions = new Emitter<Reacted>();
  /** The number that the server has given to this device's knock. */
  readonly knocking = new Emitter<number>();
  readonly handOvers = new Emitter<{ player: PlayerId; token: string }>();
  /** Of the running game; null while the server tells this device none. */
  readonly winChances = signal<Record<PlayerId, number> | null>(null);
  readonly pending: Pending;
  /** Whether this device came with a token. */
  readonly hadSeat: boolean;
  private readonly isMarkedOwn = signal(false);
  private readonly sessions = signal<Session[]>([]);
  private readonly first: Session;

  readonly view = computed<View | null>(() => this.first.view.value);
  readonly room = computed<Room | null>(() => this.view.value?.room ?? null);
  readonly players = computed<View['players']>(() => this.view.value?.players ?? {});
  readonly sheets = computed<View['sheets']>(() => this.view.value?.sheets ?? {});
  readonly isTogether = computed<boolean>(() => this.room.value !== null && isTogether({ room: this.room.value }));
  readonly isSolo = computed<boolean>(() => this.room.value !== null && isSolo({ room: this.room.value }));
  readonly isSlow = computed<boolean>(() => this.room.value?.rules.pace === 'slow');
  readonly isCrowded = computed<boolean>(() => this.isTogether.value && (this.room.value?.seats.length ?? 0) > CROWD);
  /** The player whose sheet was asked for. Where all throw together, their dice come with it. */
  readonly watched = signal<PlayerId | null>(null);
  /** The turn that the tray shows. */
  readonly turnWithHolds = computed<Turn | null>(
    () => this.view.value && turnInFocus(this.view.value, this.mine.value, this.watched.value),
  );
  /** Without its holds, which only the dice need to hear of: `TurnInput.held` has them. */
  readonly turn = steady<Turn | null>(() => this.turnWithHolds.value && { ...this.turnWithHolds.value, held: [] });
  /** Those who have a move to make. */
  readonly stillThrowing = steady<PlayerId[]>(() => {
    const turns = this.isTogether.value ? Object.values(this.view.value?.turns ?? {}) : [this.turn.value];
    return turns.flatMap((turn) => (turn && hasMove(turn) ? [turn.player] : []));
  });
  /** The entry that goes with the turn on show. */
  readonly lastEntry = computed<Scored | null>(() =>
    this.isTogether.value ? entryOf(this.turn.value) : this.history.lastEntry.value,
  );
  readonly takeback = steady<{ player: PlayerId | null; step: number } | null>(() => {
    const turn = this.view.value && turnToTakeBack(this.view.value, this.mine.value, this.turn.value);
    return turn && { player: turn.takeback, step: turn.step };
  });
  readonly mover = computed<PlayerId | null>(() => this.turn.value?.player ?? null);
  readonly storageOk = computed<boolean>(() => this.first.storageOk.value);

  readonly status = computed<Status>(() => {
    const needed = this.sessions.value.filter((session) => session === this.first || session.token.value);
    return needed.find(({ status }) => status.value !== 'live')?.status.value ?? 'live';
  });

  /** The players at this device. */
  readonly mine = steady<PlayerId[]>(() =>
    this.sessions.value.flatMap(({ player }) =>
      player.value && this.players.value[player.value] ? [player.value] : [],
    ),
  );

  /** Whose sheet is this device's: the mover's if they sit here, else that of the first who does. */
  readonly me = computed<PlayerId | null>(() =>
    this.isMine(this.mover.value) ? this.mover.value : (this.mine.value[0] ?? null),
  );

  readonly isHost = computed<boolean>(() => this.isMine(this.room.value?.host));
  /** A player at this device who owns the room, and one who is a member. */
  readonly owner = computed<PlayerId | undefined>(() => this.room.value?.owners.find((player) => this.isMine(player)));
  readonly member = computed<PlayerId | undefined>(
    () => this.owner.value ?? this.mine.value.find((player) => this.players.value[player]?.member),
  );

  /** Whether this is where this device plays alone and against the computer. Company makes it a table like any other. */
  readonly isOwn = computed<boolean>(() => {
    const [person, ...company] = peopleOf({ players: this.players.value });
    return company.length === 0 && this.isMine(person) && (this.isMarkedOwn.value || this.isSolo.value);
  });

  readonly isMyTurn = computed<boolean>(() => this.isMine(this.mover.value) && this.turn.value?.awaits !== 'round');
  readonly canAct = computed<boolean>(() => this.status.value === 'live' && this.storageOk.value);
  readonly isResuming = computed<boolean>(() =>
    this.sessions.value.some(({ token, player }) => token.value && !player.value),
  );

  /** Resumes the seats in `memory`, and that of a seat link. */
  constructor(
    readonly code: string,
    readonly platform: Platform,
    private readonly memory: Memory | null,
    linked: string | null = null,
  ) {
    if (linked) memory?.addToken(code, linked);
    this.isMarkedOwn.value = memory?.room(code).isOwn ?? false;
    const [firstToken = null, ...otherTokens] = new Set([
      ...(memory?.room(code).tokens ?? []),
      ...(linked ? [linked] : []),
    ]);
    this.hadSeat = firstToken !== null;
    this.first = this.connect(firstToken);
    for (const token of otherTokens) this.connect(token);
    this.pending = new Pending(this, (player, command) => this.sessionOf(player)?.send(command) ?? false);
    effect(() => this.remember());
  }

  isMine(player: PlayerId | null | undefined): boolean {
    return this.mine.value.includes(player ?? '');
  }

  markAsOwn(): void {
    this.isMarkedOwn.value = true;
  }

  /** False for what happens within a turn that is neither on show nor played here. */
  isInView(event: TableEvent): boolean {
    if (!this.isTogether.value || !WITHIN_A_TURN.includes(event.type) || !('player' in event)) return true;
    return this.isMine(event.player) || event.player === this.mover.value;
  }

  tokenOf(player: PlayerId): string | null {
    return this.sessionOf(player)?.token.value ?? null;
  }

  /** False where the browser stores nothing, so that a reload would lose a seat. */
  remembersSeats(): boolean {
    const stored = this.memory?.room(this.code).tokens ?? [];
    return this.sessions.value.every(({ token }) => !token.value || stored.includes(token.value));
  }

  serverNow(): number {
    return this.platform.now() + this.first.clockOffsetMs;
  }

  /** Seats one more player at this device. */
  async sit(name: string): Promise<Problem | null> {
    const session = this.first.token.value ? this.connect(null) : this.first;
    const problem = await session.sit(name);
    if (problem && !session.token.value) this.release(session);
    return problem;
  }

  /** Plays the seat of a seat link or a knock here too. If the token opens none, that is reported as `ifVoid`. */
  adopt(token: string, ifVoid: Problem = 'bad_token'): void {
    this.memory?.addToken(this.code, token);
    if (!this.sessions.value.some((session) => session.token.value === token)) this.connect(token, ifVoid);
  }

  /** Stops playing a seat here. The player stays at the table. */
  forget(player: PlayerId): void {
    this.sessionOf(player)?.stepAside();
  }

  sendAs(player: PlayerId | null | undefined, command: Command): boolean {
    const sent = player ? this.pending.send(player, command) : false;
    if (!sent) this.problems.emit('offline');
    return sent;
  }

  sendAsHost(command: Command): boolean {
    return this.sendAs(this.room.value?.host, command);
  }

  sendAsOwner(command: Command): boolean {
    return this.sendAs(this.owner.value, command);
  }

  /** Changes where a seat's notices go. One wish at a time: the answers do not say which they are for. */
  async notify(player: PlayerId, wish: NotifyWish): Promise<NotifyAnswer | Problem> {
    return (await this.sessionOf(player)?.notify(wish)) ?? 'offline';
  }

  /** For what every seat here has to say, and what is not worth a complaint if it cannot. */
  sendAsEach(command: Command): void {
    for (const player of this.mine.value) this.sessionOf(player)?.send(command);
  }

  /** For what needs no seat. */
  sendAsAnyone(command: Command): void {
    if (!this.first.send(command)) this.problems.emit('offline');
  }

  wake(): void {
    for (const session of this.sessions.value) session.wake();
  }

  close(): void {
    for (const session of this.sessions.value) session.close();
  }

  private sessionOf(player: PlayerId | null | undefined): Session | undefined {
    return player ? this.sessions.value.find((session) => session.player.value === player) : undefined;
  }

  private connect(token: string | null, ifVoid: Problem = 'bad_token'): Session {
    const session: Session = new Session(this.platform, token, {
      onSync: (welcome, view) => {
        if (session === this.first) this.history.reset(welcome, view);
        if (session === this.first) this.winChances.value = null;
        this.syncs.emit({ ...welcome, isListenedTo: session === this.first });
      },
      onEvent: (event, view) => {
        if (session !== this.first) return;
        if (view.room.phase !== 'playing') this.winChances.value = null;
        this.history.add({ event, view });
        this.happenings.emit({ event, view });
      },
      onError: (code, id) => {
        this.refusals.emit(id);
        this.problems.emit(code === 'bad_token' ? ifVoid : code);
      },
      onReaction: (reaction) => session === this.first && this.reactions.emit(reaction),
      onHint: (hint) => this.hints.emit(hint),
      onWinChances: (chances) => {
        if (this.room.value?.phase === 'playing') this.winChances.value = chances;
      },
      onKnocking: (knock) => this.knocking.emit(knock),
      onTokenGained: (gained) => this.memory?.addToken(this.code, gained),
      onTokenUnused: (unused) => this.memory?.removeToken(this.code, unused),
      onSeatLost: (lost) => {
        this.memory?.removeToken(this.code, lost);
        this.release(session);
      },
      onSeatToken: (player, seatToken) => this.handOvers.emit({ player, token: seatToken }),
    });
    this.sessions.value = [...this.sessions.value, session];
    return session;
  }

  private release(session: Session): void {
    if (session === this.first) return;
    session.close();
    this.sessions.value = this.sessions.value.filter((other) => other !== session);
  }

  /** Keeps the start page's list of games true. A vanished room keeps its tokens, as a backup may bring it back. */
  private remember(): void {
    const room = this.room.value;
    if (this.status.value === 'room_not_found') this.memory?.update(this.code, { phase: null });
    else if (room) {
      const names = room.seats.map((player) => this.players.value[player]?.name ?? '?');
      this.memory?.update(this.code, { phase: room.phase, names, title: room.name, seenAt: this.platform.now() });
      this.rememberWhetherOwn();
    }
  }

  private rememberWhetherOwn(): void {
    if (this.mine.value.length === 0) return;
    const isOwn = this.isOwn.value;
    this.isMarkedOwn.value = isOwn;
    this.memory?.update(this.code, { isOwn });
  }
}
