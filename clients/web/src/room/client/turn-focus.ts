// Where all throw together, or a latecomer catches up, the page still shows one turn at a time. This is how it picks that one.

import { computed, signal } from '@preact/signals';
import type { PlayerId, Scored, TableEvent, Turn, View } from '../../shared/protocol';
import { computedByValue } from '../../shared/signals';
import { isTogether, waitsForAbsent } from '../view';
import type { LocalSeats } from './local-seats';
import type { Roles } from './roles';
import type { RoomState } from './room-state';

const hasMove = ({ awaits }: Turn): boolean => awaits !== 'round';

/** In turn, that for which the table waits. A latecomer's connection has their own as its `turn`. */
function commonTurn({ turn, turns }: View): Turn | null {
  return turn?.late ? (Object.values(turns).find(({ late }) => !late) ?? null) : turn;
}

/** The turn whose step that player's moves answer. */
export function turnFor(view: View, player: PlayerId): Turn | null {
  return view.turns[player] ?? (isTogether(view) ? null : commonTurn(view));
}

/** The one that changed last comes first. */
function turnsOf({ turns }: View, players: PlayerId[]): Turn[] {
  return players.flatMap((player) => turns[player] ?? []).sort((a, b) => b.step - a.step);
}

/**
 * A turn that this device has to play, the one that it has begun first. Else the one that is being watched, one of
 * an absent player if only such are left, or this device's latest.
 */
function turnInFocus(view: View, mine: PlayerId[], watched: PlayerId | null): Turn | null {
  const own = turnsOf(view, mine);
  if (!isTogether(view)) {
    const common = commonTurn(view);
    return mine.includes(common?.player ?? '') ? common : (own.find(({ throws }) => throws > 0) ?? own[0] ?? common);
  }
  const toPlay = own.filter(hasMove);
  const open = Object.values(view.turns).filter(hasMove);
  const isHeldUp = open.every((turn) => waitsForAbsent({ players: view.players, turn }));
  const choices = [
    toPlay.find(({ throws }) => throws > 0),
    toPlay[toPlay.length - 1],
    view.turns[watched ?? ''],
    isHeldUp ? open[0] : undefined,
    own[0],
    open[0],
    Object.values(view.turns)[0],
  ];
  return choices.find(Boolean) ?? null;
}

/** The turn that offers a takeback to this device. Where several players here have entered, it is the one on show, or else the latest. */
function turnToTakeBack(view: View, mine: PlayerId[], shown: Turn | null): Turn | null {
  if (!isTogether(view)) return mine.includes(shown?.takeback ?? '') ? shown : null;
  const offering = turnsOf(view, mine).filter(({ takeback }) => takeback);
  return offering.find(({ player }) => player === shown?.player) ?? offering[0] ?? null;
}

/** The entry of a turn in a round that is still open. */
export function entryOf(turn: Turn | null | undefined): Scored | null {
  return turn?.entry
    ? { type: 'scored', step: turn.step, player: turn.player, by: 'player', to: [], ...turn.entry }
    : null;
}

const WITHIN_A_TURN: TableEvent['type'][] = ['held', 'rolled', 'scored', 'gifted', 'taken_back', 'hinted'];

/** The turn that this device shows, and whose it is. */
export class TurnFocus {
  /** The player whose sheet was asked for. Where all throw together, their dice come with it. */
  readonly watched = signal<PlayerId | null>(null);
  /** The turn that the tray shows. */
  readonly turnWithHolds = computed<Turn | null>(
    () => this.state.view.value && turnInFocus(this.state.view.value, this.local.mine.value, this.watched.value),
  );
  /** Without its holds, so that a hold redraws only the dice. `TurnInput.held` has them. */
  readonly turn = computedByValue<Turn | null>(
    () => this.turnWithHolds.value && { ...this.turnWithHolds.value, held: [] },
  );
  /** Those who have a move to make. */
  readonly stillThrowing = computedByValue<PlayerId[]>(() => {
    const listed = Object.values(this.state.view.value?.turns ?? {});
    const turns = listed.length > 0 ? listed : [this.turn.value];
    return turns.flatMap((turn) => (turn && hasMove(turn) ? [turn.player] : []));
  });
  /** The entry that goes with the turn on show. */
  readonly lastEntry = computed<Scored | null>(() => {
    if (this.turn.value?.late) return null;
    return this.state.isTogether.value ? entryOf(this.turn.value) : this.state.lastEntry.value;
  });
  /** Those who sit here, and those for whom this device writes. */
  readonly actedFor = computedByValue<PlayerId[]>(() =>
    (this.state.room.value?.seats ?? []).filter((player) => this.local.isMine(player) || this.roles.writesFor(player)),
  );
  readonly takeback = computedByValue<{ player: PlayerId | null; step: number } | null>(() => {
    const turn = this.state.view.value && turnToTakeBack(this.state.view.value, this.actedFor.value, this.turn.value);
    return turn && { player: turn.takeback, step: turn.step };
  });
  readonly mover = computed<PlayerId | null>(() => this.turn.value?.player ?? null);
  /** Whose sheet is this device's: the mover's if they sit here, else that of the first who does. */
  readonly me = computed<PlayerId | null>(() =>
    this.local.isMine(this.mover.value) ? this.mover.value : (this.local.mine.value[0] ?? null),
  );
  readonly isMyTurn = computed<boolean>(
    () => this.local.isMine(this.mover.value) && this.turn.value?.awaits !== 'round',
  );

  constructor(
    private readonly local: LocalSeats,
    private readonly state: RoomState,
    private readonly roles: Roles,
  ) {}

  /** False for what happens within a turn that is neither on show nor played here. */
  isInView(event: TableEvent): boolean {
    if (!WITHIN_A_TURN.includes(event.type) || !('player' in event)) return true;
    const isAside =
      this.state.isTogether.value || this.turn.value?.late || this.state.players.value[event.player ?? '']?.catching_up;
    return !isAside || this.local.isMine(event.player) || event.player === this.mover.value;
  }
}
