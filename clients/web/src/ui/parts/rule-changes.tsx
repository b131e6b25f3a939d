import { strings } from '../../device/settings';
import { describeDifferences } from '../../i18n/describe';
import type { Rules } from '../../protocol';

/** The rules that differ from the original, so that none is forgotten and taken for a bug. */
export function RuleChanges({ rules }: { rules: Rules }) {
  const t = strings.value;
  const changes = describeDifferences(t, rules);
  if (changes.length === 0) return null;
  return (
    <ul class="rule-changes" aria-label={t.rules.title}>
      {changes.map((change) => (
        <li key={change}>{change}</li>
      ))}
    </ul>
  );
}
