import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { strings } from '../../device/settings';
import { Complaint, type Input } from '../parts/inputs';

type BoxEvent = { currentTarget: HTMLInputElement };

/** Reports a number once it is finished and in range. One that is not stays in the box, beside the reason. */
export function NumberInput({ label, value, onChange, min, max }: Input<number> & { min: number; max: number }) {
  const typed = useSignal<string | null>(null);
  const isRefused = useSignal(false);

  function reset(): void {
    typed.value = null;
    isRefused.value = false;
  }
  useLayoutEffect(reset, [value]);

  function type({ currentTarget }: BoxEvent): void {
    typed.value = currentTarget.value;
  }

  function finish({ currentTarget: box }: BoxEvent): void {
    isRefused.value = !box.validity.valid;
    if (isRefused.value || typed.value === null) return;
    onChange(box.valueAsNumber);
    reset();
  }

  return (
    <div>
      <label class="setting">
        {label}
        <input
          type="number"
          inputMode="numeric"
          required
          min={min}
          max={max}
          value={typed.value ?? value}
          aria-invalid={isRefused.value}
          onInput={type}
          onChange={finish}
          onBlur={finish}
          // The wheel would change a focused number while it scrolls the page.
          onWheel={({ currentTarget }) => currentTarget.blur()}
        />
      </label>
      {isRefused.value && <Complaint text={strings.value.rules.range(min, max)} />}
    </div>
  );
}
