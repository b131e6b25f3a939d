import { strings } from '../../device/settings';
import { duration, optionName } from '../../i18n/format';
import { FIELDS, type Field, RULE_CHOICES, RULE_RANGES, type Rules } from '../../protocol';
import { RED_FIELDS } from '../../state/house-rules';
import { useRoom } from '../context';
import { Choice, Toggle, ToggleKey } from '../parts/inputs';
import { NumberInput } from './number-input';
import { usePlayingTime } from './playing-time';

/** A range of up to this many numbers is a row of keys. */
const NUMBERS_AS_KEYS = 6;
/** Options with more letters than this, all together, go one below the other. */
const LETTERS_IN_A_ROW = 55;
const CLOCK_SECONDS = [0, 15, 30, 45, 60, 90, 120, 300, 900, 3600, 28800, 86400, 259200, 604800];

function TurnClock() {
  const t = strings.value;
  const { draft } = useRoom();
  const current = draft.rules.value.turn_seconds;
  // Another client may have set a time that is not on offer here.
  const choices = [...new Set([...CLOCK_SECONDS, current])].sort((a, b) => a - b);
  return (
    <label class="setting">
      {t.rules.labels.turn_seconds}
      <select
        value={current}
        onChange={({ currentTarget }) => draft.change({ turn_seconds: Number(currentTarget.value) })}
      >
        {choices.map((seconds) => (
          <option key={seconds} value={seconds}>
            {seconds === 0 ? t.rules.noClock : duration(t, seconds)}
          </option>
        ))}
      </select>
    </label>
  );
}

function TurnOrder() {
  const t = strings.value;
  const { draft } = useRoom();
  const { timeIn } = usePlayingTime();
  const current = draft.rules.value.turn_order;
  const text = (order: Rules['turn_order']) => (
    <>
      <b>{t.rules.choices.turn_order[order]}</b>
      <small>{t.lobby.about(timeIn(order))}</small>
    </>
  );
  return (
    <>
      <Choice
        label={t.rules.labels.turn_order}
        options={(RULE_CHOICES.turn_order ?? []).map((order) => [order, text(order)])}
        value={current}
        onChange={(turn_order) => draft.change({ turn_order })}
      />
      {current === 'together' && <p class="hint">{t.rules.together}</p>}
    </>
  );
}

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
      {RED_FIELDS.map((field) => (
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

/** The control for a rule follows from its kind and its range in the schema. */
export function RuleInput({ rule }: { rule: keyof Rules }) {
  const t = strings.value;
  const { draft } = useRoom();
  const [min, max] = RULE_RANGES[rule] ?? [0, 0];
  if (rule === 'points') return <Points min={min} max={max} />;
  if (rule === 'fields') return <Fields />;
  if (rule === 'turn_order') return <TurnOrder />;
  if (rule === 'turn_seconds') return <TurnClock />;

  const value = draft.rules.value[rule];
  const input = { label: t.rules.labels[rule], onChange: (chosen: unknown) => draft.change({ [rule]: chosen }) };
  if (typeof value === 'boolean') return <Toggle {...input} value={value} />;
  if (typeof value === 'string') {
    const options = (RULE_CHOICES[rule] ?? [])
      .map(String)
      .map((option): [string, string] => [option, optionName(t, rule, option)]);
    const letters = options.reduce((sum, [, word]) => sum + word.length, 0);
    return <Choice {...input} value={value} options={options} stacked={letters > LETTERS_IN_A_ROW} />;
  }
  if (max - min >= NUMBERS_AS_KEYS) return <NumberInput {...input} value={value} min={min} max={max} />;
  const numbers = Array.from({ length: max - min + 1 }, (_, index): [number, number] => [min + index, min + index]);
  return <Choice {...input} value={value} options={numbers} />;
}
