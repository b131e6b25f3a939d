import type { Ledger } from './documents';

export type Parts = Pick<Ledger, 'start' | 'luck' | 'gifts' | 'mistakes' | 'unplayed'>;

const tenths = (points: number): number => Math.round(points * 10);

/** A score's parts with their signs, rounded to tenths so that they still add up: luck takes the remainder. */
export function partsOf(ledger: Ledger): Parts {
  const [start, gifts] = [tenths(ledger.start), tenths(ledger.gifts)];
  const [mistakes, unplayed] = [0 - tenths(ledger.mistakes), 0 - tenths(ledger.unplayed)];
  const luck = tenths(ledger.total) - start - gifts - mistakes - unplayed;
  return { start: start / 10, luck: luck / 10, gifts: gifts / 10, mistakes: mistakes / 10, unplayed: unplayed / 10 };
}

/** Round values for a chart's axis, about four steps apart, from at most `low` to at least `high`. */
export function axisTicks(low: number, high: number): number[] {
  const step = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500].find((size) => size * 4 >= high - low) ?? 1000;
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: steps + 1 }, (_, index) => (first + index) * step);
}
