import type { ComponentChildren } from 'preact';
import { strings } from '../../device/settings';
import { type Field, type RedField, type Rules, UPPER_FIELDS } from '../../protocol';
import { DieFace } from '../parts/die-face';
import { EXAMPLES, Example } from '../parts/example';

/** More columns leave no room for them. */
const COLUMNS_WITH_EXAMPLES = 2;

const hasFixedPoints = (rules: Rules, field: Field): field is RedField => field in rules.points;

/** Whether the paper sheet frames this field in red. */
export const isFramed = (rules: Rules, field: Field): boolean =>
  rules.double_first_throw && hasFixedPoints(rules, field);

export function FieldWorth({ rules, field }: { rules: Rules; field: Field }) {
  const t = strings.value;
  return (
    <small class="worth">{hasFixedPoints(rules, field) ? t.points(rules.points[field] ?? 0) : t.sheet.allDice}</small>
  );
}

/** An upper field has its face before it, and a lower one its worth below, unless `note` takes that place. */
export function FieldName({ rules, field, note }: { rules: Rules; field: Field; note?: ComponentChildren }) {
  const face = UPPER_FIELDS.indexOf(field) + 1;
  return (
    <span class="label">
      {face > 0 && <DieFace face={face} />}
      <span>
        {strings.value.fields[field]}
        {note ?? (face === 0 && <FieldWorth rules={rules} field={field} />)}
      </span>
    </span>
  );
}

export function FieldLabel({ rules, field }: { rules: Rules; field: Field }) {
  return (
    <th scope="row">
      <FieldName rules={rules} field={field} />
      {field in EXAMPLES && rules.columns <= COLUMNS_WITH_EXAMPLES && <Example field={field} />}
      {isFramed(rules, field) && <span class="unseen">{strings.value.sheet.doubling}</span>}
    </th>
  );
}
