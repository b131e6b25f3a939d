import { useId, useRef } from 'preact/hooks';
import { isolate } from '../../i18n/names';
import { allStrings } from '../all-strings';
import { useRoom, useView } from '../context';
import { GraveAct } from '../parts/grave-act';

/** See docs/limits.md. */
const MOST_SAVED = 12;

/** Saves the rules as they are set, and forgets saved ones. They are picked among the presets. */
export function SavedRules() {
  const t = allStrings.value;
  const { table } = useRoom();
  const { saved_rules } = useView().room;
  const id = useId();
  const box = useRef<HTMLInputElement>(null);

  function save(event: Event): void {
    event.preventDefault();
    table.sendAsHost({ type: 'save_rules', name: box.current?.value ?? '' });
  }

  return (
    <section class="stack rule-group">
      <h3>{t.editor.own}</h3>
      <form class="stack" onSubmit={save}>
        <label for={id}>{t.editor.saveAs}</label>
        <div class="input-row">
          <input id={id} ref={box} required maxLength={64} autocomplete="off" />
          <button type="submit" class="button">
            {t.owner.save}
          </button>
        </div>
      </form>
      {saved_rules.length >= MOST_SAVED && <p class="hint">{t.editor.full(MOST_SAVED)}</p>}
      {saved_rules.map(({ name }) => (
        <GraveAct
          key={name}
          label={t.editor.forget(isolate(name))}
          question={t.editor.forgetQuestion}
          action={() => table.sendAsHost({ type: 'forget_rules', name })}
        />
      ))}
    </section>
  );
}
