import { useSignal } from '@preact/signals';
import { useId } from 'preact/hooks';
import { isolate } from '../../i18n/names';
import { savedNameOf } from '../../state/house-rules';
import { allStrings } from '../all-strings';
import { useRoom, useView } from '../context';
import { GraveAct } from '../parts/grave-act';

// See docs/limits.md.
const MOST_SAVED = 12;
const LONGEST_NAME = 32;

/** Saves the rules as they are set, and forgets saved ones. They are picked among the presets. */
export function SavedRules() {
  const t = allStrings.value;
  const { table, draft } = useRoom();
  const { room } = useView();
  const id = useId();
  const typed = useSignal('');
  const name = typed.value.trim();
  const savedName = savedNameOf(draft.rules.value, room);
  const wouldReplace = room.saved_rules.some((saved) => saved.name.toLowerCase() === name.toLowerCase());
  const isFull = room.saved_rules.length >= MOST_SAVED && !wouldReplace;

  function type({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    typed.value = currentTarget.value;
  }

  function save(event: Event): void {
    event.preventDefault();
    if (table.sendAsHost({ type: 'save_rules', name })) typed.value = '';
  }

  return (
    <section class="stack rule-group">
      <h3>{t.editor.own}</h3>
      <form class="stack" onSubmit={save}>
        <label for={id}>{t.editor.saveAs}</label>
        <div class="input-row">
          <input id={id} value={typed.value} maxLength={LONGEST_NAME} autocomplete="off" onInput={type} />
          <button type="submit" class="button" disabled={name === '' || isFull}>
            {wouldReplace ? t.editor.replace : t.owner.save}
          </button>
        </div>
      </form>
      <p class="hint" role="status">
        {savedName && t.editor.savedAs(isolate(savedName))} {isFull && t.editor.full(MOST_SAVED)}
      </p>
      {room.saved_rules.map((saved) => (
        <GraveAct
          key={saved.name}
          label={t.editor.forget(isolate(saved.name))}
          question={t.editor.forgetQuestion}
          action={() => table.sendAsHost({ type: 'forget_rules', name: saved.name })}
        />
      ))}
    </section>
  );
}
