import type { KeyValueStore } from '../shared/seats/memory';

const PREFIX = 'dice.';
export const KEPT_GAMES = 8;
export const STEPS_A_PAGE = 20;
export const KEPT_PAGES = 150;

type ByStep<T> = Record<number, T>;

/** What this browser saw of one game's dice, with no restore in between. Faces are written as digits: `31234`. */
export interface DiceNotes {
  /** Each one that the server named, in order. An honest server names one. */
  commitments: string[];
  seeds: string[];
  /** The commitments that restores had replaced in this game, oldest first. */
  replaced: string[];
  /** The nonces that this browser sent. */
  sent: ByStep<string>;
  /** The holds that it sent with them, each a `holdNote`. A step has several if a throw had to be repeated. */
  holds: string[];
  /** The steps at which it asked for a throw, and saw one that was no prompt answer to that. */
  unanswered: number[];
  /** By the step that the page was at, whatever step the event names. */
  throws: ByStep<[faces: string, nonce: string]>;
  /** Dice that lay on the table without a throw to explain them, as after a reconnect. */
  found: ByStep<string>;
  at: number;
}

/** All that this browser saw under one game's number. */
export interface GameNotes {
  /** Since the table's latest restore, if it had any. */
  present: DiceNotes;
  /** From before. A restore may have discarded all that one of these tells, or its end. */
  former: DiceNotes[];
}

const NOTHING: DiceNotes = {
  commitments: [],
  seeds: [],
  replaced: [],
  sent: {},
  holds: [],
  unanswered: [],
  throws: {},
  found: {},
  at: 0,
};

export function holdNote(step: number, held: number[]): string {
  return `${step}:${held.join('')}`;
}

function union<T>(earlier: T[], later: T[]): T[] {
  return [...new Set([...earlier, ...later])];
}

const coverOf = (key: string): string => key.split('.', 3).join('.');

/** What was seen first is never overwritten. Two different values are enough to prove a change. */
export function join(earlier: DiceNotes, later: DiceNotes): DiceNotes {
  return {
    commitments: union(earlier.commitments, later.commitments).slice(0, 2),
    seeds: union(earlier.seeds, later.seeds).slice(0, 2),
    replaced: earlier.replaced.length > 0 ? earlier.replaced : later.replaced,
    sent: { ...later.sent, ...earlier.sent },
    holds: union(earlier.holds, later.holds),
    unanswered: union(earlier.unanswered, later.unanswered),
    throws: { ...later.throws, ...earlier.throws },
    found: { ...later.found, ...earlier.found },
    at: Math.max(earlier.at, later.at),
  };
}

/**
 * One game's notes in the store. The entry `dice.ROOM.GAME` (the cover) has the seal, and each page
 * `dice.ROOM.GAME.N` has a few steps, so that a throw rewrites little. Earlier releases kept the steps in the cover.
 * Each restore of the table begins new notes, whose cover is `dice.ROOM.GAME-TIME`.
 */
export class DiceNoteStore {
  private readonly firstCover: string;
  /** What this page wrote, as the browser may refuse to store it. */
  private readonly written = new Map<string, DiceNotes>();

  constructor(
    private readonly store: KeyValueStore,
    room: string,
    readonly game: number,
    private readonly restoredAt: () => number,
  ) {
    this.firstCover = `${PREFIX}${room}.${game}`;
  }

  all(): GameNotes {
    const keys = union(this.store.keys(), [...this.written.keys()]).sort();
    const under = (cover: string): DiceNotes =>
      keys.filter((key) => coverOf(key) === cover).reduce((notes, key) => join(notes, this.read(key)), NOTHING);
    const isOfGame = (cover: string): boolean => cover === this.firstCover || cover.startsWith(`${this.firstCover}-`);
    const covers = union(keys.map(coverOf), []).filter(isOfGame);
    // If the room now reports no restore, all notes count as present, even those taken under an earlier report of one.
    if (!this.restoredAt()) return { present: covers.map(under).reduce(join, NOTHING), former: [] };
    return { present: under(this.cover), former: covers.filter((cover) => cover !== this.cover).map(under) };
  }

  seal(): Pick<DiceNotes, 'commitments' | 'seeds'> {
    return this.read(this.cover);
  }

  nonceAt(step: number): string | undefined {
    return this.read(this.cover).sent[step] ?? this.read(this.pageOf(step)).sent[step];
  }

  noteSeal(seal: Pick<DiceNotes, 'commitments' | 'seeds' | 'replaced' | 'at'>): void {
    this.add(this.cover, seal);
    this.forgetOldGames();
  }

  noteStep(step: number, news: Partial<DiceNotes>): void {
    this.add(this.pageOf(step), news);
    const expired = this.pageOf(step - KEPT_PAGES * STEPS_A_PAGE);
    this.written.delete(expired);
    this.store.set(expired, null);
  }

  private get cover(): string {
    const time = this.restoredAt();
    return time ? `${this.firstCover}-${time}` : this.firstCover;
  }

  private pageOf(step: number): string {
    return `${this.cover}.${Math.floor(step / STEPS_A_PAGE)}`;
  }

  private add(key: string, news: Partial<DiceNotes>): void {
    const notes = join(this.read(key), { ...NOTHING, ...news });
    this.written.set(key, notes);
    this.store.set(key, JSON.stringify(notes));
  }

  /** Other tabs take notes too, so this reads the store each time. */
  private read(key: string): DiceNotes {
    const written = this.written.get(key) ?? NOTHING;
    try {
      return join(written, { ...NOTHING, ...JSON.parse(this.store.get(key) ?? '{}') });
    } catch {
      return written;
    }
  }

  private forgetOldGames(): void {
    const keys = this.store.keys().filter((key) => key.startsWith(PREFIX));
    const covers = union(keys.map(coverOf), []).map((cover) => ({ cover, at: this.read(cover).at }));
    const kept = covers.sort((a, b) => b.at - a.at).slice(0, KEPT_GAMES);
    for (const key of keys) {
      if (!kept.some(({ cover }) => cover === coverOf(key))) this.store.set(key, null);
    }
  }
}
