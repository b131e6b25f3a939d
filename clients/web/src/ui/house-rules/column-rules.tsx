// The rules that have one entry for each column.
import { strings } from '../../device/settings';
import { type FieldOrder, RULE_RANGES } from '../../protocol';
import { factorsOf, ordersOf } from '../../state/house-rules';
import { useRoom } from '../context';
import { numbersIn } from '../lobby/rule-inputs';
import { type Input, optionsOf } from '../parts/inputs';

/** The first option is what a missing entry means. */
function PerColumn<T>({ label, value, options, onChange }: Input<T[]> & { options: [T, unknown][] }) {
  const t = strings.value;
  const choices = options.map(([choice]) => choice);

  function change(column: number, index: number): void {
    const entries = value.map((entry, other) => (other === column ? (choices[index] ?? entry) : entry));
    while (entries.length > 0 && entries[entries.length - 1] === choices[0]) entries.pop();
    onChange(entries);
  }

  return (
    <fieldset>
      <legend>{label}</legend>
      <div class="per-column">
        {value.map((entry, column) => (
          <label key={column}>
            <small>{t.sheet.column(column + 1)}</small>
            <select
              value={choices.indexOf(entry)}
              onChange={({ currentTarget }) => change(column, currentTarget.selectedIndex)}
            >
              {options.map(([, text], index) => (
                <option key={index} value={index}>
                  {String(text)}
                </option>
              ))}
            </select>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function ColumnFactors() {
  const { draft } = useRoom();
  return (
    <PerColumn
      label={strings.value.rules.labels.column_factors}
      options={numbersIn(RULE_RANGES.column_factors).map((factor) => [factor, `×${factor}`])}
      value={factorsOf(draft.rules.value)}
      onChange={(column_factors) => draft.change({ column_factors })}
    />
  );
}

export function FieldOrders() {
  const t = strings.value.rules;
  const { draft } = useRoom();
  return (
    <PerColumn<FieldOrder>
      label={t.labels.field_orders}
      options={optionsOf(t.orders)}
      value={ordersOf(draft.rules.value)}
      onChange={(field_orders) => draft.change({ field_orders })}
    />
  );
}
