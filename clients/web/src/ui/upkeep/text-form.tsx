import { useId, useRef } from 'preact/hooks';
import { allStrings } from '../all-strings';

/** One text box and its button. Leaving the box saves too, as every choice beside it does at once. */
export function TextForm({ label, value, onSave }: { label: string; value: string; onSave(text: string): void }) {
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  const sent = useRef(value);
  function save(): void {
    const text = box.current?.value.trim() ?? sent.current;
    if (text !== sent.current) onSave(text);
    sent.current = text;
  }
  function submit(event: Event): void {
    event.preventDefault();
    save();
  }
  return (
    <form class="stack" onSubmit={submit}>
      <label for={id}>{label}</label>
      <div class="input-row">
        <input id={id} ref={box} defaultValue={value} maxLength={64} autocomplete="off" onBlur={save} />
        <button type="submit" class="button">
          {allStrings.value.owner.save}
        </button>
      </div>
    </form>
  );
}
