import type { Rules } from '../../protocol';
import { type AllStrings, allStrings } from '../all-strings';
import { Example } from '../parts/example';

/** Some dice, and what the rule makes of them as it is set. The figures in the words are for these dice. */
function examplesOf({ examples: t }: AllStrings, rules: Rules): Partial<Record<keyof Rules, [string, string]>> {
  const { points } = rules;
  return {
    double_first_throw: ['23456', t.firstThrow((points.large_straight ?? 0) * (rules.double_first_throw ? 2 : 1))],
    alike_scores: ['44426', t.alike[rules.alike_scores]],
    full_house_scores: ['22555', t.fullHouse(rules.full_house_scores === 'fixed' ? (points.full_house ?? 0) : 19)],
    straights: ['12345', t.straights[rules.straights]],
    four_counts_as_two_pairs: ['33335', t.twoPairs(rules.four_counts_as_two_pairs)],
    five_counts_as_full_house: ['22222', t.fiveAsHouse(rules.five_counts_as_full_house)],
    upper_threshold: ['444', t.upper],
    extra_five_bonus: ['66666', t.extra(rules.extra_five_bonus)],
    joker: ['66666', t.joker[rules.joker]],
    column_factors: ['666', t.factor],
    field_orders: ['12456', t.order],
  };
}

/** Nothing for a rule that needs no example. */
export function RuleExample({ rules, rule }: { rules: Rules; rule: keyof Rules }) {
  const [dice, words] = examplesOf(allStrings.value, rules)[rule] ?? [];
  if (!dice) return null;
  return (
    <p class="hint rule-example">
      <Example dice={dice} />
      <span class="unseen">{[...dice].join(', ')}: </span>
      {words}
    </p>
  );
}
