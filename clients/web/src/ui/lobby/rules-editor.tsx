import { useSignal } from '@preact/signals';
import { strings } from '../../device/settings';
import { canMatter, hasDoubles } from '../../state/house-rules';
import { useRoom } from '../context';
import { WithExtras } from '../on-demand';
import { RuleChanges } from '../parts/rule-changes';
import { Presets } from './presets';
import { ChoiceOfRule, PaceChoice, TurnOrder } from './rule-inputs';

/** Its contents are loaded when it is first opened, and stay, so that a half-typed number is not lost. */
function Fold() {
  const wasOpened = useSignal(false);
  const open = (): void => {
    wasOpened.value = true;
  };
  return (
    <details onToggle={open}>
      <summary>{strings.value.rules.all}</summary>
      {wasOpened.value && <WithExtras>{({ AllRules }) => <AllRules />}</WithExtras>}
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
      <TurnOrder />
      <PaceChoice />
      <Fold />
      <RuleChanges rules={rules} />
    </>
  );
}
