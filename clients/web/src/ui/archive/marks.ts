import { allStrings } from '../all-strings';

/** What a reader should know about one player's result; empty for most. */
export function marksOf({ stand_in, hints }: { stand_in: boolean; hints: number }): string {
  const t = allStrings.value;
  return [stand_in && t.club.stoodIn, hints > 0 && t.hints(hints)].filter(Boolean).join(', ');
}
