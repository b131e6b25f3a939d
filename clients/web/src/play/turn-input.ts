import { batch, computed, signal } from '@preact/signals';
import type { DiceRecorder } from '../fairness/dice-recorder';
import type { RoomClient } from '../room/client/room-client';
import type { Field, TableEvent, Turn } from '../shared/protocol';
import { computedByValue } from '../shared/signals';
import { POSITIONS, type Tumble } from './tumble';

export interface Cell {
  field: Field;
  column: number;
}

/**
 * What the mover at this device is doing. Each choice names its step, and so lapses when the game moves on.
 * While a move is on its way the choices stand still, so that they show what was sent.
 */
export class TurnInput {
  private readonly chosenHold = signal<{ step: number; held: number[] } | null>(null);
  private readonly chosenCell = signal<{ step: number; cell: Cell } | null>(null);
  private awaitedEcho: string | null = null;

  private readonly turn = computed<Turn | null>(() => this.client.focus.turn.value);

  /** The turn, while this device may throw or fill a field. */
  private readonly move = computed<Turn | null>(() => {
    const mayMove = this.client.focus.isMyTurn.value && this.client.server.canAct.value;
    const turn = this.turn.value;
    return mayMove && turn?.awaits === 'move' && !turn.values ? turn : null;
  });

  /** A tapped die shows as held at once, without waiting for the server. */
  readonly held = computedByValue<number[]>(() => {
    const chosen = this.chosenHold.value;
    return chosen && chosen.step === this.turn.value?.step
      ? chosen.held
      : (this.client.focus.turnWithHolds.value?.held ?? []);
  });

  /** The cell that a second tap would fill. */
  readonly picked = computed<Cell | null>(() => {
    const chosen = this.chosenCell.value;
    return chosen && chosen.step === this.turn.value?.step ? chosen.cell : null;
  });

  readonly bonusThrows = computed<number>(
    () => this.client.state.players.value[this.client.focus.mover.value ?? '']?.bonus_throws ?? 0,
  );
  readonly holdsAll = computed<boolean>(() => this.held.value.length === POSITIONS.length);

  readonly canHold = computed<boolean>(() => {
    const move = this.move.value;
    return move !== null && move.throws > 0 && move.throws_left + this.bonusThrows.value > 0;
  });

  private readonly canRethrow = computed<boolean>(() => this.canHold.value && !this.holdsAll.value);
  readonly canThrow = computed<boolean>(() => {
    const move = this.move.value;
    return move?.throws === 0 || (this.canRethrow.value && move?.throws_left !== 0);
  });
  readonly canSpendBonus = computed<boolean>(() => this.canRethrow.value && this.move.value?.throws_left === 0);

  readonly canAskForHint = computed<boolean>(() => {
    const move = this.move.value;
    if (!move || move.throws === 0) return false;
    return Boolean(
      this.client.state.room.value?.rules.hints || this.client.state.players.value[move.player]?.handicap?.hints,
    );
  });

  constructor(
    private readonly client: RoomClient,
    private readonly recorder: DiceRecorder,
    private readonly tumble: Tumble,
  ) {
    client.events.on({
      happening: ({ event }) => this.follow(event),
      restore: () => {
        this.chosenHold.value = this.chosenCell.value = this.awaitedEcho = null;
      },
      // A restarted server has forgotten which dice were set aside.
      sync: () => this.showHold(),
    });
  }

  toggleHold(position: number): void {
    this.hold(POSITIONS.filter((other) => this.held.value.includes(other) !== (other === position)));
  }

  hold(held: number[]): void {
    const move = this.move.value;
    if (!move || !this.canHold.value || this.isBusy()) return;
    this.chosenHold.value = { step: move.step, held };
    this.unpick();
    this.showHold();
  }

  pick({ field, column }: Cell): void {
    const move = this.move.value;
    if (move && !this.isBusy()) this.chosenCell.value = { step: move.step, cell: { field, column } };
  }

  private fill({ field, column }: Cell): void {
    const move = this.move.value;
    if (move) this.client.server.sendAs(move.player, { type: 'score', step: move.step, field, column });
  }

  throwDice(): void {
    if (this.canThrow.value) this.roll(false);
  }

  spendBonusThrow(): void {
    if (this.canSpendBonus.value) this.roll(true);
  }

  /** The first tap picks a cell, and the second fills it. */
  tap(cell: Cell): void {
    if (this.isPicked(cell)) this.fill(cell);
    else this.pick(cell);
  }

  isPicked({ field, column }: Cell): boolean {
    return this.picked.value?.field === field && this.picked.value.column === column;
  }

  unpick(): void {
    if (!this.client.server.pending.value) this.chosenCell.value = null;
  }

  takeBack(): void {
    const offer = this.client.focus.takeback.value;
    if (offer?.player) this.client.server.sendFor(offer.player, { type: 'takeback', step: offer.step });
  }

  private isBusy(): boolean {
    return this.client.server.pending.value !== null || this.tumble.motion.value !== null;
  }

  private roll(bonus: boolean): void {
    const move = this.move.value;
    if (!move || this.tumble.motion.value) return;
    const held = this.held.value;
    const nonce = this.recorder.nonceFor(move.step, held);
    batch(() => {
      if (this.client.server.sendAs(move.player, { type: 'roll', step: move.step, held, bonus, nonce }))
        this.tumble.begin(held);
    });
  }

  private showHold(): void {
    const move = this.move.value;
    const chosen = this.chosenHold.value;
    if (!move || chosen?.step !== move.step || this.client.state.isCrowded.value) return;
    if (this.client.server.sendAs(move.player, { type: 'hold', ...chosen })) this.awaitedEcho = String(chosen.held);
  }

  private follow(event: TableEvent): void {
    if (!this.client.focus.isInView(event)) return;
    if (event.type === 'rolled') this.awaitedEcho = null;
    if (event.type !== 'held') return;
    // Echoes of earlier taps must not undo later ones. A hold that nobody here awaits comes from another tab.
    if (this.awaitedEcho === null) this.chosenHold.value = null;
    else if (this.awaitedEcho === String(event.held)) this.awaitedEcho = null;
  }
}
