import type { Placing } from '../../archive/documents';
import { describeHandicap } from '../../i18n/describe';
import { allStrings } from '../all-strings';

/** What a reader should know about one player's result; empty for most. */
export function marksOf({ stand_in, hints, handicap }: Pick<Placing, 'stand_in' | 'hints' | 'handicap'>): string {
  const t = allStrings.value;
  const marks = [stand_in && t.club.stoodIn, hints > 0 && t.hints(hints), describeHandicap(t, handicap)];
  return marks.filter(Boolean).join(', ');
}
