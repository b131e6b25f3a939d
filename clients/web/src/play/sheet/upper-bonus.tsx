import { isBonusOutOfReach } from '../../rules/house-rules';
import { strings } from '../../shared/browser/settings';
import type { Column, Rules } from '../../shared/protocol';

/** A bar for the way to the upper bonus. */
export function UpperProgress({ rules, column }: { rules: Rules; column: Column }) {
  return <span class="progress" style={{ '--share': Math.min(1, column.upper / rules.upper_threshold) }} />;
}

export function upperBonusHint(rules: Rules): string {
  const t = strings.value.sheet;
  if (isBonusOutOfReach(rules)) return t.outOfReach;
  return t.bonusHint({ points: rules.upper_bonus, from: rules.upper_threshold });
}
