import { computed, effect, signal } from '@preact/signals';
import type { PlayerId } from '../protocol';
import type { Table } from './table';
import { standings } from './view';

/** Whose sheets lie on top. They follow the game until one is asked for, and return to it on my turn. */
export class ShownSheets {
  readonly requested = signal<PlayerId | null>(null);

  /** Where the game is. An entry stays in view until the next throw, unless the next throw is mine. */
  private readonly followed = computed<PlayerId | null>(() => {
    const view = this.table.view.value;
    if (!view?.turn) return this.seated.value ?? view?.room.winners[0] ?? view?.room.seats[0] ?? null;
    if (this.table.isMyTurn.value || view.turn.throws > 0) return view.turn.player;
    return this.table.history.lastEntry.value?.player ?? view.turn.player;
  });

  /** My seat, if it has a sheet. */
  readonly seated = computed<PlayerId | null>(() => {
    const me = this.table.me.value;
    return me && this.table.view.value?.sheets[me] ? me : null;
  });

  /** For a screen with room for one sheet. */
  readonly single = computed<PlayerId | null>(() => this.requested.value ?? this.followed.value);

  /** For a screen with room for two: mine (a spectator's is the mover's) and another. */
  readonly pair = computed<PlayerId[]>(() => {
    const view = this.table.view.value;
    const seats = view?.room.seats ?? [];
    const first = this.seated.value ?? view?.turn?.player ?? this.followed.value;
    const recent = view?.turn
      ? [this.followed.value, this.table.history.lastEntry.value?.player, view.turn.player]
      : [];
    const leaders = view ? standings(view).map(({ player }) => player) : [];
    const others = [this.requested.value, ...recent, ...leaders];
    const second = others.find((player) => player && player !== first);
    // Two who share a screen keep their sides.
    if (seats.length === 2 && this.table.mine.value.length !== 1) return seats;
    return [first, second].flatMap((player) => (player ? [player] : []));
  });

  constructor(private readonly table: Table) {
    const myStep = computed(() => (table.isMyTurn.value ? table.view.value?.turn?.step : table.view.value?.room.phase));
    effect(() => {
      if (myStep.value !== 'playing') this.requested.value = null;
    });
  }
}
