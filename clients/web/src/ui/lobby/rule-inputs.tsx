// The controls that the editor has up front.
import { strings } from '../../device/settings';
import { duration, optionName } from '../../i18n/format';
import { RULE_CHOICES, RULE_RANGES, type Rules } from '../../protocol';
import { useRoom } from '../context';
import { Choice } from '../parts/inputs';
import { usePlayingTime } from './playing-time';

/** Options with more letters than this, all together, go one below the other. */
const LETTERS_IN_A_ROW = 55;
const CLOCK_SECONDS = [0, 15, 30, 45, 60, 90, 120, 300, 900, 3600, 28800, 86400, 259200, 604800];

export function TurnClock() {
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

export function TurnOrder() {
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

export function numbersIn([min, max]: [number, number] = [0, 0]): number[] {
  return Array.from({ length: max - min + 1 }, (_, index) => min + index);
}

/** A key for each option of a rule, or for each number in its range. */
export function ChoiceOfRule({ rule }: { rule: Exclude<keyof Rules, 'points'> }) {
  const t = strings.value;
  const { draft } = useRoom();
  const values: unknown[] = RULE_CHOICES[rule] ?? numbersIn(RULE_RANGES[rule]);
  const options = values.map((value): [unknown, string] => [value, optionName(t, rule, String(value))]);
  const letters = options.reduce((sum, [, word]) => sum + word.length, 0);
  return (
    <Choice
      label={t.rules.labels[rule]}
      options={options}
      stacked={letters > LETTERS_IN_A_ROW}
      value={draft.rules.value[rule]}
      onChange={(chosen) => draft.change({ [rule]: chosen })}
    />
  );
}
