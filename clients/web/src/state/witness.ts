import { randomHex } from '../net/platform';
import type { TableEvent, View } from '../protocol';
import type { Shelf } from './memory';
import type { Table } from './table';

const PREFIX = 'dice.';
const NONCE_BYTES = 8;
export const KEPT_GAMES = 8;
export const KEPT_STEPS = 2000;

type ByStep<T> = Record<number, T>;

/** What this browser saw of one game's dice. Faces are written as digits: `31234`. */
export interface Testimony {
  /** Each one that the server named, in order. An honest server names one. */
  commitments: string[];
  seeds: string[];
  /** The nonces that this browser sent. */
  sent: ByStep<string>;
  /** The holds that it sent with them, each a `holdNote`. A step has several if a throw had to be repeated. */
  holds: string[];
  /** By the step that the page was at, whatever step the event names. */
  throws: ByStep<[faces: string, nonce: string]>;
  /** Dice that lay on the table without a throw to explain them, as after a reconnect. */
  found: ByStep<string>;
  at: number;
}

const NOTHING: Testimony = { commitments: [], seeds: [], sent: {}, holds: [], throws: {}, found: {}, at: 0 };

export function holdNote(step: number, held: number[]): string {
  return `${step}:${held.join('')}`;
}

function joinSteps<T>(earlier: ByStep<T>, later: ByStep<T>): ByStep<T> {
  return Object.fromEntries(Object.entries({ ...later, ...earlier }).slice(-KEPT_STEPS));
}

/** What was seen first is never overwritten. Two different values are enough to prove a change. */
function join(earlier: Testimony, later: Testimony): Testimony {
  return {
    commitments: [...new Set([...earlier.commitments, ...later.commitments])].slice(0, 2),
    seeds: [...new Set([...earlier.seeds, ...later.seeds])].slice(0, 2),
    sent: joinSteps(earlier.sent, later.sent),
    holds: [...new Set([...earlier.holds, ...later.holds])].slice(-KEPT_STEPS),
    throws: joinSteps(earlier.throws, later.throws),
    found: joinSteps(earlier.found, later.found),
    at: Math.max(earlier.at, later.at),
  };
}

/** Takes notes during a game, so that its dice can be checked once the seed is revealed. */
export class Witness {
  /** The latest game's notes are here too, as the browser may refuse to store them. */
  private latest = { game: 0, testimony: NOTHING };
  private shownStep: number | undefined;

  constructor(
    private readonly table: Table,
    private readonly shelf: Shelf,
  ) {
    this.shownStep = table.view.value?.turn?.step;
    table.happenings.on(({ event, view }) => this.observe(view, event));
    table.syncs.on(() => table.view.value && this.observe(table.view.value, null));
  }

  /** Other tabs take notes too, so this reads the shelf each time. */
  testimony(game: number): Testimony {
    return join(this.latest.game === game ? this.latest.testimony : NOTHING, this.stored(this.keyOf(game)));
  }

  /** A step keeps its nonce, so that a server gains nothing by ignoring a throw that it dislikes. */
  nonceFor(step: number, held: number[]): string {
    const game = this.table.view.value?.room.game ?? 0;
    const nonce = this.testimony(game).sent[step] ?? randomHex(this.table.platform, NONCE_BYTES);
    this.note(game, { sent: { [step]: nonce }, holds: [holdNote(step, held)] });
    return nonce;
  }

  private observe({ room, turn }: View, event: TableEvent | null): void {
    const stepBefore = this.shownStep;
    this.shownStep = turn?.step;
    if (!room.commitment || event?.type === 'held' || event?.type === 'chat') return;
    // A commitment that is first seen together with its seed proves nothing.
    if (room.seed && this.testimony(room.game).commitments.length === 0) return;
    const lying = turn?.dice.join('');
    const thrown = event?.type === 'rolled' ? event.dice.join('') : null;
    this.note(room.game, {
      commitments: [room.commitment],
      seeds: room.seed ? [room.seed] : [],
      throws: event?.type === 'rolled' ? { [stepBefore ?? event.step]: [event.dice.join(''), event.nonce] } : {},
      found: turn && lying && lying !== thrown ? { [turn.step]: lying } : {},
    });
  }

  private note(game: number, news: Partial<Testimony>): void {
    const isNewGame = game !== this.latest.game;
    const testimony = join(this.testimony(game), { ...NOTHING, ...news, at: this.table.platform.now() });
    this.latest = { game, testimony };
    this.shelf.set(this.keyOf(game), JSON.stringify(testimony));
    if (isNewGame) this.forgetOldGames();
  }

  private forgetOldGames(): void {
    const keys = this.shelf.keys().filter((key) => key.startsWith(PREFIX));
    const latestFirst = keys.map((key) => ({ key, at: this.stored(key).at })).sort((a, b) => b.at - a.at);
    for (const { key } of latestFirst.slice(KEPT_GAMES)) this.shelf.set(key, null);
  }

  private keyOf(game: number): string {
    return `${PREFIX}${this.table.code}.${game}`;
  }

  private stored(key: string): Testimony {
    try {
      return join(NOTHING, { ...NOTHING, ...JSON.parse(this.shelf.get(key) ?? '{}') });
    } catch {
      return NOTHING;
    }
  }
}
