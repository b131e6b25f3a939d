import { strings } from '../../device/settings';

/** What a reader should know about one player's result; empty for most. */
export function marksOf({ stand_in, hints }: { stand_in: boolean; hints: number }): string {
  const t = strings.value;
  return [stand_in && t.club.stoodIn, hints > 0 && t.hint.count(hints)].filter(Boolean).join(', ');
}
