import { computed, signal } from '@preact/signals';
import type { Cancel } from '../net/platform';
import type { Field, PlayerId, RatedMove, TableEvent, Turn } from '../protocol';
import type { Table } from './table';
import type { Witness } from './witness';

/**
 * No throw is accepted this long after one, nor after a click on a button whose place Throw takes over. So the
 * second half of a double click does nothing.
 */
const SETTLE_MS = 550;
export const POSITIONS = [0, 1, 2, 3, 4];

export interface Cell {
  field: Field;
  column: number;
}

/** What the mover at this device is doing. Each choice names its step, and so lapses when the game moves on. */
export class Hand {
  /** What has only just happened; after a throw, its dice are still in motion. */
  readonly settling = signal<TableEvent | null>(null);
  private readonly chosenHold = signal<{ step: number; held: number[] } | null>(null);
  private readonly chosenCell = signal<{ step: number; cell: Cell } | null>(null);
  private awaitedEcho: string | null = null;
  private cancelSettling: Cancel | null = null;

  private readonly turn = computed<Turn | null>(() => this.table.view.value?.turn ?? null);

  /** The turn, while this device may throw or fill a field. */
  private readonly move = computed<Turn | null>(() => {
    const mayMove = this.table.isMyTurn.value && this.table.canAct.value;
    return mayMove && this.turn.value?.awaits === 'move' ? this.turn.value : null;
  });

  /** A tapped die shows as held at once, without waiting for the server. */
  readonly held = computed<number[]>(() => {
    const chosen = this.chosenHold.value;
    return chosen && chosen.step === this.turn.value?.step ? chosen.held : (this.turn.value?.held ?? []);
  });

  /** The cell that a second tap would fill. */
  readonly picked = computed<Cell | null>(() => {
    const chosen = this.chosenCell.value;
    return chosen && chosen.step === this.turn.value?.step ? chosen.cell : null;
  });

  readonly bonusThrows = computed<number>(
    () => this.table.view.value?.players[this.turn.value?.player ?? '']?.bonus_throws ?? 0,
  );
  readonly holdsAll = computed<boolean>(() => this.held.value.length === POSITIONS.length);

  readonly canHold = computed<boolean>(() => {
    const move = this.move.value;
    return move !== null && move.throws > 0 && move.throws_left + this.bonusThrows.value > 0;
  });

  private readonly canRethrow = computed<boolean>(
    () => this.canHold.value && !this.holdsAll.value && !this.settling.value,
  );
  readonly canThrow = computed<boolean>(() => {
    const move = this.move.value;
    return move?.throws === 0 ? !this.settling.value : this.canRethrow.value && move?.throws_left !== 0;
  });
  readonly canSpendBonus = computed<boolean>(() => this.canRethrow.value && this.move.value?.throws_left === 0);

  readonly canAskForHint = computed<boolean>(
    () => (this.move.value?.throws ?? 0) > 0 && this.table.view.value?.room.rules.hints === true,
  );

  constructor(
    private readonly table: Table,
    private readonly witness: Witness,
  ) {
    table.happenings.on(({ event }) => this.follow(event));
    // A restarted server has forgotten which dice were set aside.
    table.syncs.on(() => this.showHold());
  }

  toggleHold(position: number): void {
    const move = this.move.value;
    if (!move || !this.canHold.value) return;
    const held = POSITIONS.filter((other) => this.held.value.includes(other) !== (other === position));
    this.chosenHold.value = { step: move.step, held };
    this.unpick();
    this.showHold();
  }

  /** Sets the dice aside or picks the cell. Making the move is left to the player. */
  prepare(suggestion: RatedMove): void {
    const move = this.move.value;
    if (!move) return;
    if (suggestion.type === 'score') {
      this.chosenCell.value = { step: move.step, cell: { field: suggestion.field, column: suggestion.column } };
      return;
    }
    this.chosenHold.value = { step: move.step, held: suggestion.held };
    this.unpick();
    this.showHold();
  }

  throwDice(): void {
    if (this.canThrow.value) this.roll(false);
  }

  spendBonusThrow(): void {
    if (this.canSpendBonus.value) this.roll(true);
  }

  /** The first tap picks a cell, and the second fills it. */
  tap(cell: Cell): void {
    const move = this.move.value;
    if (!move) return;
    if (this.isPicked(cell)) this.table.sendAs(move.player, { type: 'score', step: move.step, ...cell });
    else this.chosenCell.value = { step: move.step, cell };
  }

  isPicked({ field, column }: Cell): boolean {
    return this.picked.value?.field === field && this.picked.value.column === column;
  }

  unpick(): void {
    this.chosenCell.value = null;
  }

  give(to: PlayerId[]): void {
    const turn = this.turn.value;
    if (turn) this.table.sendAs(turn.player, { type: 'gift', step: turn.step, to });
  }

  takeBack(): void {
    const turn = this.turn.value;
    if (turn && this.table.isMine(turn.takeback))
      this.table.sendAs(turn.takeback, { type: 'takeback', step: turn.step });
  }

  private roll(bonus: boolean): void {
    const move = this.move.value;
    if (!move) return;
    const held = this.held.value;
    const nonce = this.witness.nonceFor(move.step, held);
    this.table.sendAs(move.player, { type: 'roll', step: move.step, held, bonus, nonce });
  }

  private showHold(): void {
    const move = this.move.value;
    const chosen = this.chosenHold.value;
    if (!move || chosen?.step !== move.step) return;
    if (this.table.sendAs(move.player, { type: 'hold', ...chosen })) this.awaitedEcho = String(chosen.held);
  }

  private follow(event: TableEvent): void {
    const wasMyClick = (event.type === 'taken_back' || event.type === 'gifted') && this.table.isMine(event.player);
    if (event.type === 'rolled' || wasMyClick) this.settle(event);
    if (event.type === 'scored') this.settling.value = null;
    if (event.type !== 'held') return;
    // Echoes of earlier taps must not undo later ones. A hold that nobody here awaits comes from another tab.
    if (this.awaitedEcho === null) this.chosenHold.value = null;
    else if (this.awaitedEcho === String(event.held)) this.awaitedEcho = null;
  }

  private settle(event: TableEvent): void {
    this.awaitedEcho = null;
    this.settling.value = event;
    this.cancelSettling?.();
    this.cancelSettling = this.table.platform.after(SETTLE_MS, () => {
      this.settling.value = null;
    });
  }
}
