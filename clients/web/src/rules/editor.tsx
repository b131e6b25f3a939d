import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useRoom } from '../room/context';
import { strings } from '../shared/browser/settings';
import { PRESETS } from '../shared/protocol';
import { set } from '../shared/signals';
import { Choice } from '../shared/ui/controls';
import { AllRules } from './all-rules';
import { canMatter, changeToPreset, hasDoubles, PRESET_NAMES, presetOf, presetsInOrder } from './house-rules';
import { ChoiceOfRule, PaceChoice } from './main-inputs';
import { RuleChanges } from './summary';

/** Keeps a table's own names apart from the presets'. */
const SAVED = 'saved:';

function option(value: string, name: string, line: string): [string, ComponentChildren] {
  return [
    value,
    <>
      <b>{name}</b>
      <small>{line}</small>
    </>,
  ];
}

/** The presets, and after them the rules that this table has saved. */
function Presets() {
  const t = strings.value.rules;
  const { draft, view } = useRoom();
  const { room } = view;
  const rules = draft.rules.value;
  const saved = room.saved_rules;
  const [savedName] = draft.savedNames.value;

  function choose(value: string | undefined): void {
    const preset = PRESET_NAMES.find((name) => name === value);
    const chosen = saved.find(({ name }) => SAVED + name === value);
    const change = preset ? changeToPreset(rules, preset) : chosen?.rules;
    draft.chosenName.value = chosen?.name ?? null;
    if (change) draft.change(change);
  }

  return (
    <div class="presets">
      <Choice
        stacked
        label={t.preset}
        options={[
          ...presetsInOrder(t.leadingPresets).map((preset) =>
            option(
              preset,
              t.presets[preset],
              [t.presetHints[preset], !PRESETS[preset].double_first_throw && t.noTwist].filter(Boolean).join(' · '),
            ),
          ),
          ...saved.map(({ name }) => option(SAVED + name, name, t.saved)),
        ]}
        value={savedName === undefined ? presetOf(rules) : SAVED + savedName}
        onChange={choose}
      />
    </div>
  );
}

/** Its contents are drawn when it is first opened, and stay, so that a half-typed number is not lost. */
function Fold() {
  const wasOpened = useSignal(false);
  const open = (): void => set(wasOpened, true);
  return (
    <details onToggle={open}>
      <summary>{strings.value.rules.all}</summary>
      {wasOpened.value && <AllRules />}
    </details>
  );
}

/** Presets, columns and pace, and the rest behind a fold. */
export function RulesEditor() {
  const t = strings.value;
  const rules = useRoom().draft.rules.value;
  return (
    <>
      <Presets />
      {hasDoubles(rules) && (
        <p class="hint">
          {t.rules.doubles} {t.rules.giftLines[rules.gift_policy]}
        </p>
      )}
      <ChoiceOfRule rule="columns" />
      {canMatter(rules, 'column_order') && <ChoiceOfRule rule="column_order" />}
      <PaceChoice />
      <Fold />
      <RuleChanges rules={rules} />
    </>
  );
}
