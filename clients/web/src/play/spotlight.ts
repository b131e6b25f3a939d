import { computed, type Signal, signal } from '@preact/signals';
import type { Happening } from '../room/client/events';
import type { RoomClient } from '../room/client/room-client';
import { roundOf } from '../room/view';
import type { RoundClosed, Scored, Turn, View } from '../shared/protocol';
import { expiring, set } from '../shared/signals';

const ENTRY_SHOWN_MS = 2000;

/** The entry that was just made, for a short time or until the next throw. */
export class Spotlight {
  readonly entry: Signal<Scored | null>;
  private readonly diceOfEntry = signal<number[]>([]);
  private latestDice: number[] = [];

  /** The dice of a double, which stay on the table although the turn has passed. */
  readonly double = computed<number[] | null>(() =>
    this.entry.value?.double && !this.entry.value.written ? this.diceOfEntry.value : null,
  );

  constructor(private readonly client: RoomClient) {
    this.entry = expiring(client.platform, ENTRY_SHOWN_MS);
    this.noteDice();
    client.events.on({
      restore: () => set(this.entry, null),
      sync: () => this.noteDice(),
      happening: (happening) => this.follow(happening),
    });
  }

  private follow({ event }: Happening): void {
    if (!this.client.focus.isInView(event)) return;
    if (event.type === 'scored') this.show(event);
    else if (['rolled', 'taken_back', 'round_closed'].includes(event.type)) this.entry.value = null;
    this.noteDice();
  }

  private show(entry: Scored): void {
    this.entry.value = entry;
    this.diceOfEntry.value = this.client.state.view.value?.turns[entry.player]?.dice ?? this.latestDice;
  }

  private noteDice(): void {
    this.latestDice = this.client.focus.turn.value?.dice ?? [];
  }
}

const ROUND_SHOWN_MS = 5000;

interface ClosedRound {
  number: number;
  /** As they were when everyone had entered. */
  turns: Turn[];
  gifts: RoundClosed['gifts'];
}

/** The round that has just closed, for a few seconds or until the first throw at this device. */
export class Reveal {
  readonly round: Signal<ClosedRound | null>;
  private turnsBefore: View['turns'] = {};

  constructor(private readonly client: RoomClient) {
    this.round = expiring(client.platform, ROUND_SHOWN_MS);
    client.events.on({
      restore: () => this.dismiss(),
      sync: () => this.noteTurns(),
      happening: (happening) => this.follow(happening),
    });
  }

  dismiss(): void {
    this.round.value = null;
  }

  private follow({ event, view }: Happening): void {
    if (event.type === 'round_closed') {
      const turns = Object.values(this.turnsBefore);
      const { n: number } = roundOf({ ...view, turn: turns[0] ?? null });
      this.round.value = { number, turns, gifts: event.gifts };
    }
    if (event.type === 'started' || (event.type === 'rolled' && this.client.local.isMine(event.player))) this.dismiss();
    this.noteTurns();
  }

  private noteTurns(): void {
    this.turnsBefore = this.client.state.view.value?.turns ?? {};
  }
}
