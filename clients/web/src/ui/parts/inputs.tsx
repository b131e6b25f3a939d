import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';

export interface Input<T> {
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

export function Complaint({ text }: { text: string }) {
  return (
    <p class="complaint" role="alert">
      {text}
    </p>
  );
}
