import { computed, effect, signal } from '@preact/signals';
import type { Platform } from '../net/platform';
import type { Command, Hint, PlayerId, Problem, View } from '../protocol';
import { Emitter } from './emitter';
import { type Happening, History } from './history';
import type { Memory } from './memory';
import { Session, type Status } from './session';
import { nameOf } from './view';

/**
 * A room as this device sees it, with one session for each seat played here. All sessions receive the same
 * updates, so only the first is listened to; it stays as a spectator when it has no seat.
 */
export class Table {
  readonly history = new History();
  readonly happenings = new Emitter<Happening>();
  readonly problems = new Emitter<Problem>();
  /** Fires when a session has its place and a whole state, at first and after each reconnect. */
  readonly syncs = new Emitter<void>();
  readonly hints = new Emitter<Hint>();
  readonly handOvers = new Emitter<{ player: PlayerId; token: string }>();
  private readonly sessions = signal<Session[]>([]);
  private readonly first: Session;

  readonly view = computed<View | null>(() => this.first.view.value);
  readonly storageOk = computed<boolean>(() => this.first.storageOk.value);

  readonly status = computed<Status>(() => {
    const needed = this.sessions.value.filter((session) => session === this.first || session.token.value);
    return needed.find(({ status }) => status.value !== 'live')?.status.value ?? 'live';
  });

  /** The players at this device. */
  readonly mine = computed<PlayerId[]>(() =>
    this.sessions.value.flatMap(({ player }) =>
      player.value && this.view.value?.players[player.value] ? [player.value] : [],
    ),
  );

  /** Who speaks for this device: the mover if they sit here, else the first who does. */
  readonly me = computed<PlayerId | null>(() => {
    const mover = this.view.value?.turn?.player;
    return this.mine.value.find((player) => player === mover) ?? this.mine.value[0] ?? null;
  });

  readonly isHost = computed<boolean>(() => this.isMine(this.view.value?.room.host));
  readonly isMyTurn = computed<boolean>(() => this.isMine(this.view.value?.turn?.player));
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
    const [firstToken = null, ...otherTokens] = new Set([
      ...(memory?.room(code).tokens ?? []),
      ...(linked ? [linked] : []),
    ]);
    this.first = this.connect(firstToken);
    for (const token of otherTokens) this.connect(token);
    effect(() => this.remember());
  }

  isMine(player: PlayerId | null | undefined): boolean {
    return this.mine.value.includes(player ?? '');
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

  /** Plays the seat of a seat link here too. */
  adopt(token: string): void {
    this.memory?.addToken(this.code, token);
    if (!this.sessions.value.some((session) => session.token.value === token)) this.connect(token);
  }

  /** Stops playing a seat here. The player stays at the table. */
  forget(player: PlayerId): void {
    this.sessionOf(player)?.stepAside();
  }

  sendAs(player: PlayerId | null | undefined, command: Command): boolean {
    const sent = this.sessionOf(player)?.send(command) ?? false;
    if (!sent) this.problems.emit('offline');
    return sent;
  }

  sendAsHost(command: Command): boolean {
    return this.sendAs(this.view.value?.room.host, command);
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

  private connect(token: string | null): Session {
    const session: Session = new Session(this.platform, token, {
      onSync: (welcome, view) => {
        if (session === this.first) this.history.reset(welcome, view);
        this.syncs.emit();
      },
      onEvent: (event, view) => {
        if (session !== this.first) return;
        this.history.add({ event, view });
        this.happenings.emit({ event, view });
      },
      onError: (code) => this.problems.emit(code),
      onHint: (hint) => this.hints.emit(hint),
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
    const view = this.view.value;
    if (this.status.value === 'room_not_found') this.memory?.update(this.code, { phase: null });
    else if (view) {
      const names = view.room.seats.map((player) => nameOf(view, player));
      this.memory?.update(this.code, { phase: view.room.phase, names, seenAt: this.platform.now() });
    }
  }
}
