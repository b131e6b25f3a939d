import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { useRoom } from '../../room/context';
import { strings } from '../../shared/browser/settings';
import { dateOfDay } from '../../shared/i18n/dates';
import { list } from '../../shared/i18n/format';
import { isolate } from '../../shared/i18n/names';
import type { ImportedResults } from '../../shared/protocol';
import { set } from '../../shared/signals';
import { Button, Choice, Complaint, optionsOf } from '../../shared/ui/controls';
import { changePaper, explainRefusal, MOST_BYTES, type Refusal, textOf } from './requests';

const TYPING_PAUSE_MS = 500;
const GAMES_AT_EACH_END = 3;
const NAMES_LISTED = 30;

type DateOrder = 'dmy' | 'mdy' | '';

function Understood({ games, added, new_names, ignored }: ImportedResults) {
  const t = strings.value;
  const names = (all: string[]): string => list(t, all.map(isolate), NAMES_LISTED);
  const skipped = Math.max(0, games.length - 2 * GAMES_AT_EACH_END);
  const rows = (some: typeof games) =>
    some.map(({ date, totals }, index) => (
      <li key={index}>
        <small>{dateOfDay(date)}</small>
        {Object.entries(totals)
          .map(([name, total]) => `${isolate(name)} ${total}`)
          .join(' · ')}
      </li>
    ));
  return (
    <div class="stack understood" role="status">
      <b>{t.paper.found({ n: games.length, added })}</b>
      {new_names.length > 0 && <p class="callout">{t.paper.newNames({ names: names(new_names) })}</p>}
      {ignored.length > 0 && <p class="hint">{t.paper.ignored({ names: names(ignored) })}</p>}
      <ol>
        {rows(games.slice(0, GAMES_AT_EACH_END))}
        {skipped > 0 && <li class="hint">{t.players.more({ n: skipped })}</li>}
        {rows(games.slice(GAMES_AT_EACH_END + skipped))}
      </ol>
    </div>
  );
}

/** Pasted or picked results. Nothing is stored until what was understood has been shown. */
export function Spreadsheet() {
  const t = strings.value;
  const client = useRoom();
  const text = useSignal('');
  const order = useSignal<DateOrder>('');
  const answer = useSignal<ImportedResults | Refusal | null>(null);
  const isSaving = useSignal(false);
  const send = (query: string) => changePaper(client, 'POST', `results?dates=${order.value}${query}`, text.value);

  useEffect(() => {
    let isCurrent = true;
    async function preview(): Promise<void> {
      const previewed = await send('&preview=1');
      if (isCurrent) answer.value = previewed;
    }
    const timer = text.value.trim() ? setTimeout(preview, TYPING_PAUSE_MS) : undefined;
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [text.value, order.value]);

  function take(given: string, dates: DateOrder = ''): void {
    if (given === text.value && dates === order.value) return;
    [text.value, order.value, answer.value] = [given, dates, null];
  }

  async function pick(file: File | undefined): Promise<void> {
    if (!file) return;
    take('');
    // UTF-16 takes two bytes for most letters.
    if (file.size > 2 * MOST_BYTES) answer.value = { code: 'bad_results', fault: 'too_many' };
    else await textOf(file).then(take, () => set(answer, { code: 'bad_results', fault: 'encoding' }));
  }

  async function save(): Promise<void> {
    if (isSaving.value) return;
    isSaving.value = true;
    const saved = await send('');
    isSaving.value = false;
    if ('code' in saved) answer.value = saved;
    else client.open({ kind: 'pastGames' });
  }

  const shown = answer.value;
  const refusal = shown && 'code' in shown ? shown : null;
  const understood = shown && !('code' in shown) ? shown : null;
  const line = refusal?.line ? `${t.paper.line({ n: refusal.line })} ` : '';
  return (
    <div class="stack spreadsheet">
      <label for="spreadsheet">{t.paper.paste}</label>
      <textarea
        id="spreadsheet"
        rows={4}
        wrap="off"
        spellcheck={false}
        placeholder={t.paper.example}
        value={text.value}
        onInput={({ currentTarget }) => take(currentTarget.value)}
      />
      <label class="button">
        {t.paper.pick}
        <input
          type="file"
          class="unseen"
          accept=".csv,.tsv,.txt,text/*"
          onChange={({ currentTarget }) => pick(currentTarget.files?.[0])}
        />
      </label>
      {refusal && <Complaint text={line + explainRefusal(t, refusal)} />}
      {(refusal?.fault === 'date_order' || order.value) && (
        <Choice<DateOrder>
          label={t.paper.order}
          options={optionsOf(t.paper.orders)}
          value={order.value}
          onChange={(dates) => take(text.value, dates)}
        />
      )}
      {understood && <Understood {...understood} />}
      {understood && understood.added > 0 && (
        <Button
          class="button primary"
          label={t.paper.add({ n: understood.added })}
          aria-busy={isSaving.value}
          onClick={save}
        />
      )}
    </div>
  );
}
