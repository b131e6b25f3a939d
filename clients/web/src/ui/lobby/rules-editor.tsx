import { strings } from '../../device/settings';
import { isInForce, PRESET_NAMES, PRESETS, type Preset, presetOf } from '../../state/house-rules';
import { useRoom } from '../context';
import { Choice, optionsOf, Toggle } from '../parts/inputs';
import { RuleChanges } from '../parts/rule-changes';
import { MoreRules } from './more-rules';

const COLUMNS = [1, 2, 3, 4, 5, 6];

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

function Gifts() {
  const t = strings.value;
  const { draft } = useRoom();
  const { gift_policy, gift_choice } = draft.rules.value;
  return (
    <>
      <div class="stack">
        <Choice
          label={t.rules.giftPolicy}
          options={optionsOf(t.rules.giftPolicies)}
          value={gift_policy}
          onChange={(policy) => draft.change({ gift_policy: policy })}
        />
        <p class="hint">
          {t.help.doubles} {t.rules.giftLines[gift_policy]}
        </p>
      </div>
      {isInForce(draft.rules.value, 'gift_choice') && (
        <Choice
          stacked
          label={t.rules.giftChoice}
          options={optionsOf(t.rules.giftChoices)}
          value={gift_choice}
          onChange={(choice) => draft.change({ gift_choice: choice })}
        />
      )}
    </>
  );
}

/** The entry of the script that only a host loads. */
export function RulesEditor() {
  const t = strings.value.rules;
  const { draft } = useRoom();
  const rules = draft.rules.value;
  return (
    <>
      <div class="stack wide">
        <Presets />
        <Choice
          label={t.columns}
          options={COLUMNS.map((n) => [n, n])}
          value={rules.columns}
          onChange={(columns) => draft.change({ columns })}
        />
        {isInForce(rules, 'column_order') && (
          <Choice
            label={t.columnOrder}
            options={optionsOf(t.columnOrders)}
            value={rules.column_order}
            onChange={(column_order) => draft.change({ column_order })}
          />
        )}
        {isInForce(rules, 'gift_policy') && <Gifts />}
        <Toggle label={t.hints} value={rules.hints} onChange={(hints) => draft.change({ hints })} />
      </div>
      <details>
        <summary>{t.all}</summary>
        <div class="stack">
          <MoreRules />
        </div>
      </details>
      <RuleChanges rules={rules} />
    </>
  );
}
