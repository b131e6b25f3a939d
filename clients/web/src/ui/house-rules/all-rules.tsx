import { DEFAULT_RULES, type Rules } from '../../protocol';
import { canMatter, RULE_KEYS } from '../../state/house-rules';
import { type AllStrings, allStrings } from '../all-strings';
import { useRoom } from '../context';
import { RuleExample } from './rule-example';
import { RuleInput } from './rule-input';
import { SavedRules } from './saved-rules';

type Group = keyof AllStrings['editor']['groups'];

const UP_FRONT: (keyof Rules)[] = ['columns', 'column_order', 'turn_order'];
const GROUPED: [Group, (keyof Rules)[]][] = [
  ['table', ['pace', 'turn_seconds', 'hints', 'friendly']],
  ['doubles', ['double_first_throw', 'gift_policy', 'gift_choice', 'starting_bonus_throws']],
  ['five', ['extra_five_bonus', 'joker', 'five_counts_as_full_house']],
  ['columns', ['column_factors', 'field_orders']],
  ['sheet', ['fields', 'upper_threshold', 'upper_bonus']],
];
const PLACED = [...UP_FRONT, ...GROUPED.flatMap(([, rules]) => rules)];
/** A new rule joins the last group by itself. */
const GROUPS: typeof GROUPED = [...GROUPED, ['scoring', RULE_KEYS.filter((rule) => !PLACED.includes(rule))]];

function RuleGroup({ title, keys }: { title: string; keys: (keyof Rules)[] }) {
  const rules = useRoom().draft.rules.value;
  const shown = keys.filter((rule) => canMatter(rules, rule));
  if (shown.length === 0) return null;
  return (
    <section class="stack rule-group">
      <h3>{title}</h3>
      {shown.map((rule) => (
        <div key={rule} class="rule">
          <RuleInput rule={rule} />
          <RuleExample rules={rules} rule={rule} />
        </div>
      ))}
    </section>
  );
}

/** What the editor has behind its fold. */
export function AllRules() {
  const t = allStrings.value.editor;
  const { draft } = useRoom();
  return (
    <div class="stack">
      {GROUPS.map(([group, keys]) => (
        <RuleGroup key={group} title={t.groups[group]} keys={keys} />
      ))}
      <SavedRules />
      <button type="button" class="button" onClick={() => draft.change(DEFAULT_RULES)}>
        {t.reset}
      </button>
    </div>
  );
}
