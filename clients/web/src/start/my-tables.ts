import { computed, signal } from '@preact/signals';
import { serverOf } from '../shared/net/addresses';
import type { Found, Seat } from '../shared/net/api';
import type { RoomCard } from '../shared/protocol';
import { type KnownRoom, type Memory, tokensFor } from '../shared/seats/memory';

const SEATS_IN_A_REQUEST = 100;

export interface TurnStatus {
  isMyTurn: boolean;
  isPaused: boolean;
  /** Of the turn here that ends first, on this device's clock. */
  deadline: number | null;
  /** Of the first player here, where the game of the day is on offer. */
  daily?: RoomCard['daily'];
}

/** One request for each server, and another only if it has too many seats. A room's seats stay together. */
export function requestsFor(rooms: KnownRoom[]): Seat[][] {
  const requests: Seat[][] = [];
  const latest = new Map<string, Seat[]>();
  for (const room of rooms) {
    const [code, tokens] = [room.code, tokensFor(room)];
    let request = latest.get(serverOf(code));
    if (!request || request.length + tokens.length > SEATS_IN_A_REQUEST) {
      request = [];
      requests.push(request);
      latest.set(serverOf(code), request);
    }
    request.push(...tokens.slice(0, SEATS_IN_A_REQUEST).map((token) => ({ code, token })));
  }
  return requests;
}

/** A game without other people never counts as waiting for this device. */
function statusOf(cards: RoomCard[], { isOwn, hasCompany }: KnownRoom, clockOffsetMs: number): TurnStatus {
  const isAwaited = ({ your_turn, kept_until, players }: RoomCard): boolean =>
    your_turn && kept_until === null && players.length !== 1;
  const due = isOwn && !hasCompany ? [] : cards.filter(isAwaited);
  const deadlines = due.flatMap(({ deadline }) => deadline ?? []);
  return {
    ...(cards[0]?.daily && { daily: cards[0].daily }),
    isMyTurn: due.length > 0,
    isPaused: cards.some(({ paused }) => paused),
    deadline: deadlines.length > 0 ? Math.min(...deadlines) - clockOffsetMs : null,
  };
}

/** The tables at which this browser has a seat, and what their servers say of them. */
export class MyTables {
  readonly rooms = signal<KnownRoom[]>([]);
  readonly statuses = signal<Record<string, TurnStatus>>({});
  /** Whether every server answered the last refresh; null before the first. */
  readonly isUpToDate = signal<boolean | null>(null);
  private readonly cards = new Map<string, RoomCard | null>();

  /** Where it is this device's turn, the most pressing first. */
  readonly due = computed<KnownRoom[]>(() => {
    const statuses = this.statuses.value;
    const endOf = ({ code }: KnownRoom): number => statuses[code]?.deadline ?? Number.MAX_SAFE_INTEGER;
    return this.rooms.value.filter(({ code }) => statuses[code]?.isMyTurn).sort((a, b) => endOf(a) - endOf(b));
  });

  constructor(
    private readonly memory: Memory,
    private readonly find: (seats: Seat[]) => Promise<Found | null>,
    private readonly now: () => number,
  ) {
    this.rooms.value = memory.rooms();
  }

  /**
   * Asks for vanished tables too, since they may be brought back. The tables of a server that fails stay as they were.
   */
  async refresh(): Promise<void> {
    this.isUpToDate.value = await this.askAbout(this.memory.allRooms());
  }

  /**
   * Sorts out this browser's tokens before the table `code` is opened. A link may be for a seat that is here already,
   * and a member who was away when the table got a new link has their seat under the old code.
   */
  async lookFor(code: string): Promise<void> {
    const room = this.memory.room(code);
    const neighbours = this.memory.allRooms().filter((other) => serverOf(other.code) === serverOf(code));
    if (tokensFor(room).length === 0) await this.askAbout(neighbours);
    else if (room.linked?.length && room.tokens.length > 1) await this.askAbout([room]);
  }

  /** The code of the table where this device plays alone and against the computer. */
  async findOwn(): Promise<string | null> {
    const known = (): string | null => this.memory.rooms().find(({ isOwn, phase }) => isOwn && phase)?.code ?? null;
    if (!known()) await this.refresh();
    return known();
  }

  /** The server's latest answer for a seat: null if its token opens nothing. */
  cardOf({ code, token }: Seat): RoomCard | null | undefined {
    return this.cards.get(`${code}.${token}`);
  }

  drop(code: string): void {
    this.memory.drop(code);
    this.rooms.value = this.memory.rooms();
  }

  private async askAbout(rooms: KnownRoom[]): Promise<boolean> {
    const answered = await Promise.all(requestsFor(rooms).map((seats) => this.ask(seats)));
    return answered.every(Boolean);
  }

  private async ask(seats: Seat[]): Promise<boolean> {
    const found = await this.find(seats);
    if (!found) return false;
    for (const [index, { code, token }] of seats.entries())
      this.cards.set(`${code}.${token}`, found.rooms[index] ?? null);
    const statuses = { ...this.statuses.value };
    for (const code of new Set(seats.map((seat) => seat.code))) {
      const cards = tokensFor(this.memory.room(code)).flatMap((token) => this.cardOf({ code, token }) ?? []);
      this.dropNeedlessLinks(code);
      this.remember(code, cards);
      const present = cards[0]?.code ?? code;
      statuses[present] = statusOf(cards, this.memory.room(present), found.now - this.now());
    }
    this.statuses.value = statuses;
    this.rooms.value = this.memory.rooms();
    return true;
  }

  /**
   * Drops a link's token if its player is here already, or each opening would add a device. An unconfirmed device keeps
   * it.
   */
  private dropNeedlessLinks(code: string): void {
    const playerOf = (token: string) => this.cardOf({ code, token })?.player;
    const { tokens, linked = [], isUnconfirmed } = this.memory.room(code);
    const seated = isUnconfirmed ? [] : tokens.filter((token) => !linked.includes(token)).map(playerOf);
    for (const token of linked) {
      if (playerOf(token) && seated.includes(playerOf(token))) this.memory.removeToken(code, token);
    }
  }

  private remember(code: string, cards: RoomCard[]): void {
    const [card] = cards;
    if (!card) {
      this.memory.update(code, { phase: null, isRestorable: false });
      return;
    }
    if (card.code !== code) this.memory.move(code, card.code);
    const known = this.memory.room(card.code);
    const isRestorable = card.kept_until !== null;
    this.memory.update(card.code, {
      phase: isRestorable ? null : card.phase,
      isRestorable,
      title: card.name,
      names: card.players,
      seenAt: card.used_at,
      isOwn: known.isOwn || cards.some(({ own }) => own),
      isOnlyOwner: known.isOnlyOwner || cards.some(({ last_key }) => last_key),
    });
  }
}
