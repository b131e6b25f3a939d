import { strings } from '../../device/settings';
import type { Rules } from '../../protocol';
import { hasDoubles, hasUpperSection } from '../../state/house-rules';
import { FieldWorth, isFramed } from '../game/field-label';
import { classes } from '../parts/classes';
import { EXAMPLES, Example } from '../parts/example';
import { RuleChanges } from '../parts/rule-changes';

function Examples({ rules }: { rules: Rules }) {
  return (
    <ul class="rows examples">
      {rules.fields
        .filter((field) => field in EXAMPLES)
        .map((field) => (
          <li key={field} class={classes('row', { framed: isFramed(rules, field) })}>
            <span class="grow">
              <b>{strings.value.fields[field]}</b>
              <FieldWorth rules={rules} field={field} />
            </span>
            <Example field={field} />
            <span class="unseen">{EXAMPLES[field]?.join(', ')}</span>
          </li>
        ))}
    </ul>
  );
}

function Keys({ rules }: { rules: Rules }) {
  const t = strings.value;
  const { keys } = t.help;
  const rows = [
    ['1–5', t.help.holdKeys],
    [keys.throw, t.turn.throw],
    [keys.bonus, t.turn.bonusThrow],
    [keys.fields, t.help.fieldKeys],
    [keys.takeBack, t.turn.takeBack],
    ...(rules.hints ? [[keys.hint, t.hint.title]] : []),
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
  const t = strings.value;
  const hasBonusThrows = rules.starting_bonus_throws > 0 || (hasDoubles(rules) && rules.gift_policy !== 'none');
  return (
    <>
      <RuleChanges rules={rules} />
      <ol class="stack steps">
        {t.help.steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      {hasDoubles(rules) && (
        <p class="callout">
          {t.help.doubles} {t.rules.giftLines[rules.gift_policy]}
        </p>
      )}
      {hasBonusThrows && <p>{t.help.bonus}</p>}
      {hasUpperSection(rules) && <p>{t.help.upper(rules.upper_bonus, rules.upper_threshold)}</p>}
      <Examples rules={rules} />
      <h3>{t.help.keyboard}</h3>
      <Keys rules={rules} />
    </>
  );
}
