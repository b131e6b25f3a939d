// The few ways to set `pace` and `turn_seconds` that the lobby offers by name.
import type { Rules } from '../protocol';

export type Pace = Pick<Rules, 'pace' | 'turn_seconds'>;

const DAY = 86_400;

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
