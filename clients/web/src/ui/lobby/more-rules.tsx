import { strings } from '../../device/settings';
import { duration } from '../../i18n/format';
import { DOUBLING_FIELDS, FIELDS, type Field } from '../../protocol';
import { DEFAULT_RULES } from '../../state/house-rules';
import { useRoom } from '../context';
import { Toggle, ToggleKey } from '../parts/inputs';
import { NumberInput } from './number-input';

const CLOCK_SECONDS = [0, 15, 30, 45, 60, 90, 120, 300, 900, 3600, 28800, 86400, 259200, 604800];

function TurnClock() {
  const t = strings.value;
  const { draft } = useRoom();
  const current = draft.rules.value.turn_seconds;
  // Another client may have set a time that is not on offer here.
  const choices = [...new Set([...CLOCK_SECONDS, current])].sort((a, b) => a - b);
  return (
    <label class="setting">
      {t.rules.clock}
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

function Fields() {
  const t = strings.value;
  const { draft } = useRoom();
  const { fields } = draft.rules.value;
  const toggle = (field: Field): void =>
    draft.change({ fields: FIELDS.filter((other) => fields.includes(other) !== (other === field)) });
  return (
    <fieldset>
      <legend>{t.rules.fields}</legend>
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

/** The house rules that few tables change. */
export function MoreRules() {
  const t = strings.value;
  const { draft } = useRoom();
  const rules = draft.rules.value;
  const toggle = (
    key: 'double_first_throw' | 'four_counts_as_two_pairs' | 'five_counts_as_full_house',
    label: string,
  ) => <Toggle label={label} value={rules[key]} onChange={(value) => draft.change({ [key]: value })} />;
  const number = (
    key: 'starting_bonus_throws' | 'upper_threshold' | 'upper_bonus',
    label: string,
    min: number,
    max: number,
  ) => (
    <NumberInput
      label={label}
      min={min}
      max={max}
      value={rules[key]}
      onChange={(value) => draft.change({ [key]: value })}
    />
  );
  return (
    <>
      <TurnClock />
      {toggle('double_first_throw', t.rules.doubles)}
      {toggle('four_counts_as_two_pairs', t.rules.fourAsTwoPairs)}
      {toggle('five_counts_as_full_house', t.rules.fiveAsFullHouse)}
      {number('starting_bonus_throws', t.rules.startingThrows, 0, 10)}
      {number('upper_threshold', t.rules.threshold, 1, 105)}
      {number('upper_bonus', t.rules.upperBonus, 0, 100)}
      {DOUBLING_FIELDS.map((field) => (
        <NumberInput
          key={field}
          label={t.rules.pointsFor(t.fields[field])}
          min={1}
          max={200}
          value={rules.points[field]}
          onChange={(value) => draft.change({ points: { ...rules.points, [field]: value } })}
        />
      ))}
      <Fields />
      <button type="button" class="button" onClick={() => draft.change(DEFAULT_RULES)}>
        {t.rules.reset}
      </button>
    </>
  );
}
