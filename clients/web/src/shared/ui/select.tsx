import { useId } from 'preact/hooks';
import type { Input } from './controls';

export function Select<T extends string>({ label, options, value, onChange }: Input<T> & { options: [T, string][] }) {
  const id = useId();
  return (
    <div class="choose">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as T)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
