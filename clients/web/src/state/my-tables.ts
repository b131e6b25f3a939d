import { computed, signal } from '@preact/signals';
import { serverOf } from '../net/addresses';
import type { Found, Seat } from '../net/find';
import type { RoomCard } from '../protocol';
import type { KnownRoom, Memory } from './memory';

const SEATS_IN_A_REQUEST = 100;

export interface Outlook {
  isMyTurn: boolean;
  isPaused: boolean;
  /** Of the turn here that ends first, on this device's clock. */
  deadline: number | null;
}

/** One for each server, and another only if it has too many seats. A room's seats stay together. */
export function requestsFor(rooms: KnownRoom[]): Seat[][] {
  const requests: Seat[][] = [];
  const latest = new Map<string, Seat[]>();
  for (const { code, tokens } of rooms) {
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

/** Where nobody else plays, nobody is kept waiting. */
function outlookOf(cards: RoomCard[], isOwn: boolean, clockOffsetMs: number): Outlook {
  const isAwaited = ({ your_turn, kept_until, players }: RoomCard): boolean =>
    your_turn && kept_until === null && players.length !== 1;
  const due = isOwn ? [] : cards.filter(isAwaited);
  const deadlines = due.flatMap(({ deadline }) => deadline ?? []);
  return {
    isMyTurn: due.length > 0,
    isPaused: cards.some(({ paused }) => paused),
    deadline: deadlines.length > 0 ? Math.min(...deadlines) - clockOffsetMs : null,
  };
}

/** The tables at which this browser has a seat, and what their servers say of them. */
export class MyTables {
  readonly rooms = signal<KnownRoom[]>([]);
  readonly outlooks = signal<Record<string, Outlook>>({});

  /** Where it is this device's turn, the most pressing first. */
  readonly due = computed<KnownRoom[]>(() => {
    const outlooks = this.outlooks.value;
    const endOf = ({ code }: KnownRoom): number => outlooks[code]?.deadline ?? Number.MAX_SAFE_INTEGER;
    return this.rooms.value.filter(({ code }) => outlooks[code]?.isMyTurn).sort((a, b) => endOf(a) - endOf(b));
  });

  constructor(
    private readonly memory: Memory,
    private readonly find: (seats: Seat[]) => Promise<Found | null>,
    private readonly now: () => number,
  ) {
    this.rooms.value = memory.rooms();
  }

  /** Resolves to whether every server has answered. The tables of one that has not stay as they were. */
  async refresh(): Promise<boolean> {
    this.rooms.value = this.memory.rooms();
    const answered = await Promise.all(requestsFor(this.rooms.value).map((seats) => this.ask(seats)));
    return answered.every(Boolean);
  }

  /**
   * A member who was away when a table got a new link has their seat under the old code, and this files it under `code`.
   * It asks only if this browser has no seat at that table, and some at others on its server.
   */
  async lookFor(code: string): Promise<void> {
    if (this.memory.room(code).tokens.length > 0) return;
    const neighbours = this.memory.rooms().filter((room) => serverOf(room.code) === serverOf(code));
    await Promise.all(requestsFor(neighbours).map((seats) => this.ask(seats)));
  }

  drop(code: string): void {
    this.memory.update(code, { tokens: [] });
    this.rooms.value = this.memory.rooms();
  }

  private async ask(seats: Seat[]): Promise<boolean> {
    const found = await this.find(seats);
    if (!found) return false;
    const outlooks = { ...this.outlooks.value };
    for (const code of new Set(seats.map((seat) => seat.code))) {
      const cards = found.rooms.flatMap((card, index) => (card && seats[index]?.code === code ? [card] : []));
      this.remember(code, cards[0]);
      const present = cards[0]?.code ?? code;
      outlooks[present] = outlookOf(cards, this.memory.room(present).isOwn ?? false, found.now - this.now());
    }
    this.outlooks.value = outlooks;
    this.rooms.value = this.memory.rooms();
    return true;
  }

  private remember(code: string, card: RoomCard | undefined): void {
    if (!card) {
      this.memory.update(code, { phase: null, isRestorable: false });
      return;
    }
    if (card.code !== code) this.memory.move(code, card.code);
    const isRestorable = card.kept_until !== null;
    const phase = isRestorable ? null : card.phase;
    this.memory.update(card.code, { phase, isRestorable, title: card.name, names: card.players, seenAt: card.used_at });
  }
}
