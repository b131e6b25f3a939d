import {
  DEFAULT_RULES,
  type FieldOrder,
  PRESETS,
  type RedField,
  type Room,
  RULE_NEEDS,
  type Rules,
  UPPER_FIELDS,
} from '../shared/protocol';

type Pace = Pick<Rules, 'pace' | 'turn_seconds'>;

const DAY = 86_400;

/** The few ways to set `pace` and `turn_seconds` that the lobby offers by name. */
export const PACES = {
  untimed: { pace: 'live', turn_seconds: 0 },
  quick: { pace: 'live', turn_seconds: 30 },
  relaxed: { pace: 'live', turn_seconds: 120 },
  day: { pace: 'slow', turn_seconds: DAY },
  threeDays: { pace: 'slow', turn_seconds: 3 * DAY },
  week: { pace: 'slow', turn_seconds: 7 * DAY },
  open: { pace: 'slow', turn_seconds: 0 },
} satisfies Record<string, Pace>;

export type PaceName = keyof typeof PACES;
export const PACE_NAMES = Object.keys(PACES) as PaceName[];

export function paceNameOf({ pace, turn_seconds }: Pace): PaceName | undefined {
  return PACE_NAMES.find((name) => PACES[name].pace === pace && PACES[name].turn_seconds === turn_seconds);
}

/** How long a slow game lasts if these people all use up their clock; 0 without a clock. */
export function longestSeconds({ columns, fields, turn_order, turn_seconds }: Rules, people: number): number {
  return columns * fields.length * turn_seconds * (turn_order === 'together' ? 1 : people);
}

/** Two players take about an hour for six columns of 15 fields. */
const SECONDS_PER_TURN = 20;
/** A turn takes up to this much more or less, and a round that is played together lasts as long as its slowest. */
const SPREAD_SECONDS = 10;
const ROUND_PAUSE_SECONDS = 2.5;

/** From this many players on, the lobby suggests that they throw together. */
export const MANY_PLAYERS = 5;

type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];
export const RULE_KEYS = Object.keys(DEFAULT_RULES) as (keyof Rules)[];
const RED_FIELDS = Object.keys(DEFAULT_RULES.points) as RedField[];

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const others = new Map(Object.entries(b));
  const entries = Object.entries(a);
  return entries.length === others.size && entries.every(([key, value]) => others.get(key) === value);
}

export function differences(rules: Rules, from: Partial<Rules> = DEFAULT_RULES): (keyof Rules)[] {
  return (Object.keys(from) as (keyof Rules)[]).filter((key) => !isSame(rules[key], from[key]));
}

/** Original, then those that `leading` names, then the rest. */
export function presetsInOrder(leading: string): Preset[] {
  const first = `original ${leading}`.split(' ').flatMap((name) => PRESET_NAMES.filter((preset) => preset === name));
  return [...new Set([...first, ...PRESET_NAMES])];
}

export function presetOf(rules: Rules): Preset | undefined {
  return PRESET_NAMES.find((preset) => differences(rules, PRESETS[preset]).length === 0);
}

/** The change that picks a preset. Leaving one with column factors resets the columns too, or games would stay long. */
export function changeToPreset(rules: Rules, preset: Preset): Partial<Rules> {
  const { columns, column_order } = rules.column_factors.length > 0 ? DEFAULT_RULES : rules;
  return { columns, column_order, ...PRESETS[preset] };
}

/** The names under which the table has saved exactly these rules. */
export function savedNamesOf(rules: Rules, { saved_rules }: Pick<Room, 'saved_rules'>): string[] {
  return saved_rules.filter((saved) => differences(rules, saved.rules).length === 0).map(({ name }) => name);
}

/** One for each column. */
export function factorsOf({ columns, column_factors }: Rules): number[] {
  return Array.from({ length: columns }, (_, column) => column_factors[column] ?? 1);
}

/** One for each column. */
export function ordersOf({ columns, field_orders }: Rules): FieldOrder[] {
  return Array.from({ length: columns }, (_, column) => field_orders[column] ?? 'free');
}

/** The fields on the sheet whose worth is set in `points`. */
export function fieldsWithPoints({ fields, full_house_scores }: Rules): RedField[] {
  return RED_FIELDS.filter(
    (field) => fields.includes(field) && (field !== 'full_house' || full_house_scores === 'fixed'),
  );
}

export function hasExtraFives(rules: Rules): boolean {
  return rules.extra_five_bonus > 0 && canMatter(rules, 'extra_five_bonus');
}

/** The upper sum of five alike in each upper field. */
function highestUpperSum({ fields }: Rules): number {
  return UPPER_FIELDS.reduce((sum, field, index) => sum + (fields.includes(field) ? 5 * (index + 1) : 0), 0);
}

export function hasUpperSection(rules: Rules): boolean {
  return highestUpperSum(rules) > 0;
}

export function isBonusOutOfReach(rules: Rules): boolean {
  return hasUpperSection(rules) && rules.upper_bonus > 0 && highestUpperSum(rules) < rules.upper_threshold;
}

export function hasDoubles(rules: Rules): boolean {
  return rules.double_first_throw && rules.fields.some((field) => field in rules.points);
}

/** False for a rule that other rules leave without effect, however it is set. */
export function canMatter(rules: Rules, key: keyof Rules): boolean {
  const conditions: Partial<Record<keyof Rules, boolean>> = {
    column_order: rules.columns > 1,
    gift_policy: rules.double_first_throw,
    gift_choice: rules.double_first_throw && (rules.gift_policy === 'one' || rules.gift_policy === 'split'),
    upper_threshold: rules.upper_bonus > 0,
    extra_five_paid: rules.extra_five_bonus > 0,
  };
  const hasItsFields = RULE_NEEDS[key]?.some((field) => rules.fields.includes(field)) ?? true;
  return hasItsFields && (conditions[key] ?? true);
}

/** The rules that differ from the original, and have an effect. */
export function changesInForce(rules: Rules): (keyof Rules)[] {
  // A list may have entries for columns that the sheet lacks.
  const isIdle: Partial<Record<keyof Rules, boolean>> = {
    column_factors: factorsOf(rules).every((factor) => factor === 1),
    field_orders: ordersOf(rules).every((order) => order === 'free'),
  };
  return differences(rules).filter((key) => canMatter(rules, key) && !isIdle[key]);
}

function secondsPerRound({ turn_order, turn_seconds }: Rules, players: number): number {
  const withinClock = (seconds: number): number => Math.min(seconds, turn_seconds || seconds);
  if (turn_order === 'in_turn') return players * withinClock(SECONDS_PER_TURN);
  return withinClock(SECONDS_PER_TURN + (SPREAD_SECONDS * (players - 1)) / (players + 1)) + ROUND_PAUSE_SECONDS;
}

export function estimatedMinutes(rules: Rules, players: number): number {
  const minutes = (rules.columns * rules.fields.length * secondsPerRound(rules, Math.max(players, 2))) / 60;
  return minutes < 10 ? Math.ceil(minutes) : Math.round(minutes / 5) * 5;
}
