import { strings } from '../../device/settings';
import { differences, PRESETS } from '../../state/house-rules';
import { nameOf } from '../../state/view';
import { useRoom, useView } from '../context';
import { Choice, optionsOf, Toggle } from '../parts/inputs';
import { RuleChanges } from '../parts/rule-changes';
import { MoreRules } from './more-rules';

type Preset = keyof typeof PRESETS;
const PRESET_NAMES = Object.keys(PRESETS) as Preset[];
const COLUMNS = [1, 2, 3, 4, 5, 6];

function Presets() {
  const t = strings.value.rules;
  const { draft } = useRoom();
  const current = PRESET_NAMES.find((preset) => differences(draft.rules.value, PRESETS[preset]).length === 0);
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
      {(gift_policy === 'one' || gift_policy === 'split') && (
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

/** The host changes the rules here, and everyone else sees the same controls, locked. */
export function RulesEditor() {
  const t = strings.value.rules;
  const { table, draft } = useRoom();
  const view = useView();
  const rules = draft.rules.value;
  const isLocked = !table.isHost.value || !table.canAct.value;
  return (
    <>
      {!table.isHost.value && view.room.host && <p class="hint">{t.hostDecides(nameOf(view, view.room.host))}</p>}
      <fieldset class="stack wide" disabled={isLocked}>
        <Presets />
        <Choice
          label={t.columns}
          options={COLUMNS.map((n) => [n, n])}
          value={rules.columns}
          onChange={(columns) => draft.change({ columns })}
        />
        {rules.columns > 1 && (
          <Choice
            label={t.columnOrder}
            options={optionsOf(t.columnOrders)}
            value={rules.column_order}
            onChange={(column_order) => draft.change({ column_order })}
          />
        )}
        {rules.double_first_throw && <Gifts />}
        <Toggle label={t.hints} value={rules.hints} onChange={(hints) => draft.change({ hints })} />
      </fieldset>
      <details>
        <summary>{t.all}</summary>
        <fieldset class="stack" disabled={isLocked}>
          <MoreRules />
        </fieldset>
      </details>
      <RuleChanges rules={rules} />
    </>
  );
}
