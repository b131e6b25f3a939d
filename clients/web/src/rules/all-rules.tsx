import { useSignal } from '@preact/signals';
import { useId } from 'preact/hooks';
import { useRoom } from '../room/context';
import { ConfirmButton } from '../room/panel-buttons';
import { strings } from '../shared/browser/settings';
import type { Strings } from '../shared/i18n/languages';
import { isolate } from '../shared/i18n/names';
import { DEFAULT_RULES, type Rules } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button } from '../shared/ui/controls';
import { RuleExample } from './help';
import { canMatter, RULE_KEYS } from './house-rules';
import { RuleInput } from './rule-input';

// See docs/limits.md.
const MOST_SAVED = 12;
const LONGEST_NAME = 32;

/** Saves the rules as they are set, and forgets saved ones. They are picked among the presets. */
function SavedRules() {
  const t = strings.value;
  const { server, draft, view } = useRoom();
  const { room } = view;
  const id = useId();
  const typed = useSignal('');
  const name = typed.value.trim();
  const [savedName] = draft.savedNames.value;
  const wouldReplace = room.saved_rules.some((saved) => saved.name.toLowerCase() === name.toLowerCase());
  const isFull = room.saved_rules.length >= MOST_SAVED && !wouldReplace;

  const type = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => set(typed, currentTarget.value);

  function save(event: Event): void {
    event.preventDefault();
    draft.chosenName.value = name;
    if (server.sendAsHost({ type: 'save_rules', name })) typed.value = '';
  }

  return (
    <section class="stack rule-group">
      <h3>{t.editor.own}</h3>
      <form class="stack" onSubmit={save}>
        <label for={id}>{t.editor.saveAs}</label>
        <div class="input-row">
          <input id={id} value={typed.value} maxLength={LONGEST_NAME} autocomplete="off" onInput={type} />
          <Button
            type="submit"
            label={wouldReplace ? t.editor.replace : t.owner.save}
            disabled={name === '' || isFull}
          />
        </div>
      </form>
      <p class="hint" role="status">
        {savedName && t.editor.savedAs({ name: isolate(savedName) })} {isFull && t.editor.full({ n: MOST_SAVED })}
      </p>
      {room.saved_rules.map((saved) => (
        <ConfirmButton
          key={saved.name}
          label={t.editor.forget({ name: isolate(saved.name) })}
          question={t.editor.forgetQuestion}
          action={() => server.sendAsHost({ type: 'forget_rules', name: saved.name })}
        />
      ))}
    </section>
  );
}

type Group = keyof Strings['editor']['groups'];

const UP_FRONT: (keyof Rules)[] = ['columns', 'column_order', 'turn_order'];
const GROUPED: [Group, (keyof Rules)[]][] = [
  ['table', ['pace', 'turn_seconds', 'hints', 'friendly']],
  ['doubles', ['double_first_throw', 'gift_policy', 'gift_choice', 'starting_bonus_throws']],
  ['five', ['extra_five_bonus', 'extra_five_paid', 'joker', 'five_counts_as_full_house']],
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
  const t = strings.value.editor;
  const { draft } = useRoom();
  return (
    <div class="stack">
      {GROUPS.map(([group, keys]) => (
        <RuleGroup key={group} title={t.groups[group]} keys={keys} />
      ))}
      <SavedRules />
      <Button label={t.reset} onClick={() => draft.change(DEFAULT_RULES)} />
    </div>
  );
}
