import { computed, signal } from '@preact/signals';
import { FIELDS, type Rules } from '../protocol';
import type { Table } from './table';

/** Two players take about an hour for six columns of 15 fields. */
const SECONDS_PER_TURN = 20;

const ORIGINAL: Rules = {
  columns: 1,
  column_order: 'one_by_one',
  fields: [...FIELDS],
  double_first_throw: true,
  gift_policy: 'all',
  gift_choice: 'giver',
  upper_threshold: 65,
  upper_bonus: 35,
  points: { full_house: 25, small_straight: 30, large_straight: 40, five_of_a_kind: 50 },
  four_counts_as_two_pairs: false,
  five_counts_as_full_house: false,
  starting_bonus_throws: 0,
  turn_seconds: 0,
  hints: false,
};

const CLASSIC: Rules = {
  ...ORIGINAL,
  fields: FIELDS.filter((field) => field !== 'pair' && field !== 'two_pairs'),
  upper_threshold: 63,
  double_first_throw: false,
};

export const PRESETS = { original: ORIGINAL, classic: CLASSIC };

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const others = new Map(Object.entries(b));
  const entries = Object.entries(a);
  return entries.length === others.size && entries.every(([key, value]) => others.get(key) === value);
}

export function differences(rules: Rules, from: Rules = ORIGINAL): (keyof Rules)[] {
  return (Object.keys(from) as (keyof Rules)[]).filter((key) => !isSame(rules[key], from[key]));
}

export function estimatedMinutes(rules: Rules, players: number): number {
  const turns = Math.max(players, 2) * rules.columns * rules.fields.length;
  const minutes = (turns * Math.min(SECONDS_PER_TURN, rules.turn_seconds || SECONDS_PER_TURN)) / 60;
  return minutes < 10 ? Math.ceil(minutes) : Math.round(minutes / 5) * 5;
}

/** The room's rules with the host's unconfirmed changes on top, so that quick changes build on each other. */
export class RulesDraft {
  private readonly changes = signal<Partial<Rules>>({});
  private readonly confirmed = computed<Rules>(() => this.table.view.value?.room.rules ?? ORIGINAL);
  readonly rules = computed<Rules>(() => ({ ...this.confirmed.value, ...this.changes.value }));

  constructor(private readonly table: Table) {
    table.problems.on(() => this.discard());
    table.syncs.on(() => this.discard());
    table.happenings.on(({ event }) => {
      const isConfirmed =
        event.type === 'configured' && differences(this.rules.value, this.confirmed.value).length === 0;
      if (isConfirmed || event.type === 'started') this.discard();
    });
  }

  change(rules: Partial<Rules>): void {
    if (this.table.sendAsHost({ type: 'configure', rules })) this.changes.value = { ...this.changes.value, ...rules };
  }

  private discard(): void {
    this.changes.value = {};
  }
}
