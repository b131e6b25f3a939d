import type { Signal } from '@preact/signals';
import { strings } from '../shared/browser/settings';
import { describeDifferences } from '../shared/i18n/describe';
import type { RuleSets } from '../shared/protocol';
import { set } from '../shared/signals';
import { Select } from '../shared/ui/select';

/** Scores compare only under one set of rules. This is drawn where there are several. */
export function RuleSetSelect({ figures, chosen }: { figures: RuleSets; chosen: Signal<string> }) {
  const t = strings.value;
  if (figures.rule_sets.length < 2) return null;
  return (
    <Select
      label={t.club.scoresUnder}
      options={figures.rule_sets.map(({ id, rules }) => [
        `${id}`,
        describeDifferences(t, rules).join(', ') || t.rules.presets.original,
      ])}
      value={`${figures.rule_set}`}
      onChange={(value) => set(chosen, value)}
    />
  );
}
