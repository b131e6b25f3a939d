import { strings } from '../../device/settings';
import { DEFAULT_RULES, PRESETS, type Rules } from '../../protocol';
import { isInForce, PRESET_NAMES, type Preset, presetOf, RULE_KEYS } from '../../state/house-rules';
import { useRoom } from '../context';
import { Choice } from '../parts/inputs';
import { RuleChanges } from '../parts/rule-changes';
import { RuleInput } from './rule-input';

/** The rules that many tables change. Every other rule, a new one too, is behind a fold, with the clock first. */
const UP_FRONT: (keyof Rules)[] = [
  'turn_order',
  'columns',
  'column_order',
  'gift_policy',
  'gift_choice',
  'hints',
  'friendly',
];
const FOLDED = [...new Set<keyof Rules>(['turn_seconds', ...RULE_KEYS])].filter((rule) => !UP_FRONT.includes(rule));

function Presets() {
  const t = strings.value.rules;
  const { draft } = useRoom();
  const current = presetOf(draft.rules.value);
  const text = (preset: Preset) => (
    <>
      <b>{t.presets[preset]}</b>
      <small>{t.presetHints[preset]}</small>
    </>
  );
  return (
    <Choice
      label={t.preset}
      options={PRESET_NAMES.map((preset) => [preset, text(preset)])}
      value={current}
      onChange={(preset) => preset && draft.change(PRESETS[preset])}
    />
  );
}

/** The entry of the script that only a host loads. */
export function RulesEditor() {
  const t = strings.value;
  const { draft } = useRoom();
  const rules = draft.rules.value;
  return (
    <>
      <Presets />
      {UP_FRONT.filter((rule) => isInForce(rules, rule)).map((rule) => (
        <div key={rule} class="stack">
          <RuleInput rule={rule} />
          {rule === 'gift_policy' && (
            <p class="hint">
              {t.rules.doubles} {t.rules.giftLines[rules.gift_policy]}
            </p>
          )}
        </div>
      ))}
      <details>
        <summary>{t.rules.all}</summary>
        <div class="stack">
          {FOLDED.map((rule) => (
            <RuleInput key={rule} rule={rule} />
          ))}
          <button type="button" class="button" onClick={() => draft.change(DEFAULT_RULES)}>
            {t.rules.reset}
          </button>
        </div>
      </details>
      <RuleChanges rules={rules} />
    </>
  );
}
