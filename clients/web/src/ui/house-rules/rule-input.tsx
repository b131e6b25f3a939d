import { strings } from '../../device/settings';
import { FIELDS, type Field, RULE_RANGES, type Rules } from '../../protocol';
import { fieldsWithPoints } from '../../state/house-rules';
import { PACES } from '../../state/pace';
import { allStrings } from '../all-strings';
import { useRoom } from '../context';
import { ChoiceOfRule } from '../lobby/rule-inputs';
import { Toggle, ToggleKey } from '../parts/inputs';
import { ColumnFactors, FieldOrders } from './column-rules';
import { NumberInput } from './number-input';

/** A range of up to this many numbers is a row of keys. */
const NUMBERS_AS_KEYS = 6;

function Fields() {
  const t = strings.value;
  const { draft } = useRoom();
  const { fields } = draft.rules.value;
  const toggle = (field: Field): void =>
    draft.change({ fields: FIELDS.filter((other) => fields.includes(other) !== (other === field)) });
  return (
    <fieldset>
      <legend>{t.rules.labels.fields}</legend>
      <div class="keys wrapped">
        {FIELDS.map((field) => (
          <ToggleKey
            key={field}
            label={t.fields[field]}
            value={fields.includes(field)}
            disabled={fields.length === 1 && fields[0] === field}
            onChange={() => toggle(field)}
          />
        ))}
      </div>
    </fieldset>
  );
}

function Points({ min, max }: { min: number; max: number }) {
  const t = strings.value;
  const { draft } = useRoom();
  const { points } = draft.rules.value;
  return (
    <>
      {fieldsWithPoints(draft.rules.value).map((field) => (
        <NumberInput
          key={field}
          label={t.rules.pointsFor(t.fields[field])}
          min={min}
          max={max}
          value={points[field] ?? min}
          onChange={(value) => draft.change({ points: { ...points, [field]: value } })}
        />
      ))}
    </>
  );
}

/** No clock is 0 seconds, which lies outside the range of the box. */
function Clock({ min, max }: { min: number; max: number }) {
  const t = allStrings.value;
  const { draft } = useRoom();
  const { pace, turn_seconds } = draft.rules.value;
  const usual = (pace === 'slow' ? PACES.day : PACES.relaxed).turn_seconds;
  const change = (seconds: number): void => draft.change({ turn_seconds: seconds });
  return (
    <>
      <Toggle label={t.editor.clock} value={turn_seconds > 0} onChange={(isOn) => change(isOn ? usual : 0)} />
      {turn_seconds > 0 && (
        <NumberInput label={t.rules.labels.turn_seconds} value={turn_seconds} min={min} max={max} onChange={change} />
      )}
    </>
  );
}

/** The control for a rule follows from its kind and its range in the schema. */
export function RuleInput({ rule }: { rule: keyof Rules }) {
  const { draft } = useRoom();
  const [min, max] = RULE_RANGES[rule] ?? [0, 0];
  if (rule === 'points') return <Points min={min} max={max} />;
  if (rule === 'turn_seconds') return <Clock min={min} max={max} />;
  if (rule === 'fields') return <Fields />;
  if (rule === 'column_factors') return <ColumnFactors />;
  if (rule === 'field_orders') return <FieldOrders />;

  const value = draft.rules.value[rule];
  const label = strings.value.rules.labels[rule];
  const onChange = (chosen: unknown): void => draft.change({ [rule]: chosen });
  if (typeof value === 'boolean') return <Toggle label={label} value={value} onChange={onChange} />;
  if (typeof value !== 'number' || max - min < NUMBERS_AS_KEYS) return <ChoiceOfRule rule={rule} />;
  return <NumberInput label={label} value={value} min={min} max={max} onChange={onChange} />;
}
