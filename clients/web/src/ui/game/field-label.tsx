import { strings } from '../../device/settings';
import { type DoublingField, type Field, type Rules, UPPER_FIELDS } from '../../protocol';
import { DieFace } from '../parts/die-face';

import { Example } from '../parts/example';

/** More columns leave no room for them. */
const COLUMNS_WITH_EXAMPLES = 2;

const hasFixedPoints = (rules: Rules, field: Field): field is DoublingField => field in rules.points;

/** Whether the paper sheet frames this field in red. */
export const isFramed = (rules: Rules, field: Field): boolean =>
  rules.double_first_throw && hasFixedPoints(rules, field);

export function FieldWorth({ rules, field }: { rules: Rules; field: Field }) {
  const t = strings.value;
  return <small class="worth">{hasFixedPoints(rules, field) ? t.points(rules.points[field]) : t.sheet.allDice}</small>;
}

export function FieldLabel({ rules, field }: { rules: Rules; field: Field }) {
  const t = strings.value;
  const face = (UPPER_FIELDS as readonly Field[]).indexOf(field) + 1;
  return (
    <th scope="row">
      <span class={face > 0 ? 'label upper' : 'label'}>
        {face > 0 && <DieFace face={face} />}
        {t.fields[field]}
        {face === 0 && <FieldWorth rules={rules} field={field} />}
      </span>
      {face === 0 && rules.columns <= COLUMNS_WITH_EXAMPLES && <Example field={field} />}
      {isFramed(rules, field) && <span class="unseen">{t.sheet.doubling}</span>}
    </th>
  );
}
