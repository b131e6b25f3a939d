import type { Field, Rules } from '../../protocol';
import { changesInForce, hasDoubles, hasUpperSection } from '../../state/house-rules';
import { allStrings } from '../all-strings';
import { FieldWorth, isFramed } from '../game/field-label';
import { RuleExample } from '../house-rules/rule-example';
import { classes } from '../parts/classes';
import { Example, exampleOf } from '../parts/example';
import { RuleChanges } from '../parts/rule-changes';

const TOLD_ABOVE: (keyof Rules)[] = ['double_first_throw', 'upper_threshold'];

function FieldExample({ rules, field }: { rules: Rules; field: Field }) {
  const dice = exampleOf(rules, field);
  if (!dice) return null;
  return (
    <li class={classes('row', { framed: isFramed(rules, field) })}>
      <span class="grow">
        <b>{allStrings.value.fields[field]}</b>
        <FieldWorth rules={rules} field={field} />
      </span>
      <Example dice={dice} />
      <span class="unseen">{[...dice].join(', ')}</span>
    </li>
  );
}

function Keys({ rules }: { rules: Rules }) {
  const t = allStrings.value;
  const { keys } = t;
  const rows = [
    ['1–5', t.help.holdKeys],
    [keys.throw, t.turn.throw],
    [keys.bonus, t.turn.bonusThrow],
    [keys.fields, t.help.fieldKeys],
    [keys.takeBack, t.turn.takeBack],
    ...(rules.hints ? [[keys.hint, t.titles.hint]] : []),
  ];
  return (
    <ul class="stack shortcuts">
      {rows.map(([key, meaning]) => (
        <li key={key}>
          <kbd>{key}</kbd> {meaning}
        </li>
      ))}
    </ul>
  );
}

/** The rules in short, as this table plays them. */
export function Help({ rules }: { rules: Rules }) {
  const t = allStrings.value;
  const hasBonusThrows = rules.starting_bonus_throws > 0 || (hasDoubles(rules) && rules.gift_policy !== 'none');
  return (
    <>
      <RuleChanges rules={rules} />
      <ol class="stack steps">
        {t.help.steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      {rules.turn_order === 'together' && <p>{t.rules.together}</p>}
      {rules.pace === 'slow' && <p>{t.slow.help}</p>}
      {hasDoubles(rules) && (
        <p class="callout">
          {t.rules.doubles} {t.rules.giftLines[rules.gift_policy]}
        </p>
      )}
      {hasBonusThrows && <p>{t.help.bonus}</p>}
      {hasUpperSection(rules) && <p>{t.help.upper(rules.upper_bonus, rules.upper_threshold)}</p>}
      {changesInForce(rules)
        .filter((rule) => !TOLD_ABOVE.includes(rule))
        .map((rule) => (
          <RuleExample key={rule} rules={rules} rule={rule} />
        ))}
      <ul class="rows examples">
        {rules.fields.map((field) => (
          <FieldExample key={field} rules={rules} field={field} />
        ))}
      </ul>
      <h3>{t.help.keyboard}</h3>
      <Keys rules={rules} />
    </>
  );
}
