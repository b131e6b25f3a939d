import { FieldWorth, isFramed } from '../play/sheet/field-label';
import { media } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import type { Strings } from '../shared/i18n/languages';
import type { Field, Rules } from '../shared/protocol';
import { classes } from '../shared/ui/classes';
import { Example, exampleOf } from '../shared/ui/die-face';
import { changesInForce, hasDoubles, hasUpperSection } from './house-rules';
import { RuleChanges } from './summary';

/** Some dice, and what the rule makes of them as it is set. The figures in the words are for these dice. */
function examplesOf({ examples: t }: Strings, rules: Rules): Partial<Record<keyof Rules, [string, string]>> {
  const { points } = rules;
  return {
    double_first_throw: [
      '23456',
      t.firstThrow({ points: (points.large_straight ?? 0) * (rules.double_first_throw ? 2 : 1) }),
    ],
    alike_scores: ['44426', t.alike[rules.alike_scores]],
    full_house_scores: [
      '22555',
      t.fullHouse({ points: rules.full_house_scores === 'fixed' ? (points.full_house ?? 0) : 19 }),
    ],
    straights: ['12345', t.straights[rules.straights]],
    four_counts_as_two_pairs: ['33335', t.twoPairs[rules.four_counts_as_two_pairs ? 'yes' : 'no']],
    five_counts_as_full_house: ['22222', t.fiveAsHouse[rules.five_counts_as_full_house ? 'yes' : 'no']],
    upper_threshold: ['444', t.upper],
    extra_five_bonus: ['66666', t.extra({ points: rules.extra_five_bonus })],
    extra_five_paid: ['66666', t.extraPaid[rules.extra_five_paid]],
    joker: ['66666', t.joker[rules.joker]],
    column_factors: ['666', t.factor],
    field_orders: ['12456', t.order],
  };
}

/** Nothing for a rule that needs no example. */
export function RuleExample({ rules, rule }: { rules: Rules; rule: keyof Rules }) {
  const [dice, words] = examplesOf(strings.value, rules)[rule] ?? [];
  if (!dice) return null;
  return (
    <p class="hint rule-example">
      <Example dice={dice} />
      <span class="unseen">{[...dice].join(', ')}: </span>
      {words}
    </p>
  );
}

const TOLD_ABOVE: (keyof Rules)[] = ['double_first_throw', 'upper_threshold'];

function FieldExample({ rules, field }: { rules: Rules; field: Field }) {
  const dice = exampleOf(rules, field);
  if (!dice) return null;
  return (
    <li class={classes('row', { framed: isFramed(rules, field) })}>
      <span class="grow">
        <b>{strings.value.fields[field]}</b>
        <FieldWorth rules={rules} field={field} />
      </span>
      <Example dice={dice} />
      <span class="unseen">{[...dice].join(', ')}</span>
    </li>
  );
}

/** No browser says so. A mouse suggests one, and a key that is pressed outside a text box proves it. */
const hasKeyboard = media('(any-pointer: fine)');
addEventListener('keydown', ({ target }) => {
  if (!(target instanceof HTMLInputElement)) hasKeyboard.value = true;
});

function Keys({ rules }: { rules: Rules }) {
  const t = strings.value;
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
export function Help({ rules, isDaily }: { rules: Rules; isDaily?: boolean }) {
  const t = strings.value;
  const hasBonusThrows = rules.starting_bonus_throws > 0 || (hasDoubles(rules) && rules.gift_policy !== 'none');
  return (
    <>
      {isDaily && <p class="callout">{t.daily.help}</p>}
      <RuleChanges rules={rules} />
      <ol class="stack steps">
        {Object.values(t.help.steps).map((step) => (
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
      {hasUpperSection(rules) && <p>{t.help.upper({ points: rules.upper_bonus, from: rules.upper_threshold })}</p>}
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
      {hasKeyboard.value && <h3>{t.help.keyboard}</h3>}
      {hasKeyboard.value && <Keys rules={rules} />}
    </>
  );
}
