import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { strings } from '../../device/settings';

interface Input<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

/** The entries of a table of labels, as options. */
export function optionsOf<T extends string>(labels: Record<T, ComponentChildren>): [T, ComponentChildren][] {
  return Object.entries(labels) as [T, ComponentChildren][];
}

/** Radio buttons that look like a row of keys, or with `stacked` like a list. */
export function Choice<T>(props: Input<T> & { options: [T, ComponentChildren][]; stacked?: boolean }) {
  const name = useId();
  return (
    <fieldset>
      <legend>{props.label}</legend>
      <div class={props.stacked ? 'keys stacked' : 'keys'}>
        {props.options.map(([value, text]) => (
          <label key={value} class="key">
            <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** A check box that looks like a key. */
export function ToggleKey({
  label,
  note,
  value,
  onChange,
  disabled,
}: Input<boolean> & { note?: string; disabled?: boolean }) {
  return (
    <label class="key">
      <input type="checkbox" checked={value} disabled={disabled} onChange={() => onChange(!value)} />
      <span>
        {label}
        {note && <small>{note}</small>}
      </span>
    </label>
  );
}

export function Toggle({ label, value, onChange, disabled }: Input<boolean> & { disabled?: boolean }) {
  return (
    <label class="setting">
      {label}
      <input type="checkbox" class="switch" checked={value} disabled={disabled} onChange={() => onChange(!value)} />
    </label>
  );
}

/** Keeps what is being typed to itself, and reports it once it is finished and in range. */
export function NumberInput({ label, value, onChange, min, max }: Input<number> & { min: number; max: number }) {
  const typed = useSignal<string | null>(null);
  const isRefused = useSignal(false);

  function finish(): void {
    if (typed.value === null) return;
    const number = Number(typed.value);
    isRefused.value = typed.value === '' || !Number.isInteger(number) || number < min || number > max;
    if (!isRefused.value) onChange(number);
    typed.value = null;
  }

  function type({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    typed.value = currentTarget.value;
  }

  return (
    <div>
      <label class="setting">
        {label}
        <input
          type="number"
          inputMode="numeric"
          min={min}
          max={max}
          value={typed.value ?? value}
          onInput={type}
          onChange={finish}
        />
      </label>
      {isRefused.value && <Complaint text={strings.value.rules.range(min, max)} />}
    </div>
  );
}

export function Complaint({ text }: { text: string }) {
  return (
    <p class="complaint" role="alert">
      {text}
    </p>
  );
}
