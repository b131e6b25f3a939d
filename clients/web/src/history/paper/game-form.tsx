import { useSignal } from '@preact/signals';
import { useRoom } from '../../room/context';
import { ConfirmButton } from '../../room/panel-buttons';
import { peopleOf } from '../../room/view';
import { strings } from '../../shared/browser/settings';
import { isoDay } from '../../shared/i18n/dates';
import type { GameSummary } from '../../shared/protocol';
import { set } from '../../shared/signals';
import { Button, Complaint } from '../../shared/ui/controls';
import { changePaper, explainRefusal } from './requests';

interface Line {
  name: string;
  total: string;
}

/** The apostrophe marks a name as one, even if it is also a heading such as Winner. */
function asSpreadsheet(date: string, lines: Line[]): string {
  const quoted = (text: string): string => `"${text.replace(/"/g, '""')}"`;
  const names = lines.map(({ name }) => quoted(`'${name.trim()}`));
  return `Date,${names}\n${date},${lines.map(({ total }) => quoted(total))}\n`;
}

/** What an owner can take out again. */
function Removals({ game, paper }: GameSummary) {
  const t = strings.value.paper;
  const client = useRoom();
  const remove = (path: string) => async (): Promise<void> => {
    const answer = await changePaper(client, 'DELETE', path);
    if ('code' in answer) client.events.emit('problem', answer.code);
    client.open({ kind: 'pastGames' });
  };
  return (
    <div class="stack ruled">
      <ConfirmButton label={t.remove} question={t.removeQuestion} action={remove(`results/${game}`)} />
      <ConfirmButton label={t.undo} question={t.undoQuestion} action={remove(`imports/${paper?.import}`)} />
    </div>
  );
}

/** A new game from paper, or with `game` an owner's correction of that one. */
export function GameForm({ game }: { game?: GameSummary }) {
  const t = strings.value;
  const client = useRoom();
  const { view } = client;
  const today = isoDay(new Date());
  const date = useSignal(game?.paper?.date ?? today);
  const lines = useSignal<Line[]>(
    game?.players.map(({ name, total }) => ({ name, total: `${total}` })) ??
      peopleOf(view).map((player) => ({ name: view.players[player]?.name ?? '', total: '' })),
  );
  const complaint = useSignal('');
  const isSaving = useSignal(false);
  const hasFreeLine = lines.value.some(({ name, total }) => !name && !total);
  const shown = hasFreeLine ? lines.value : [...lines.value, { name: '', total: '' }];

  const edit = (index: number, part: keyof Line) => (event: { currentTarget: HTMLInputElement }) =>
    set(
      lines,
      shown.map((line, each) => (each === index ? { ...line, [part]: event.currentTarget.value } : line)),
    );

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    const played = shown.filter(({ total }) => total.trim());
    complaint.value = played.length === 0 ? t.paper.noTotals : '';
    if (isSaving.value || played.length === 0) return;
    isSaving.value = true;
    const [method, path] = game ? (['PUT', `results/${game.game}`] as const) : (['POST', 'results'] as const);
    const answer = await changePaper(client, method, path, asSpreadsheet(date.value, played));
    isSaving.value = false;
    if ('code' in answer) complaint.value = explainRefusal(t, answer);
    else if (!game && answer.added === 0) complaint.value = t.paper.known;
    else client.open({ kind: 'pastGames' });
  }

  return (
    <>
      <form class="stack paper-game" onSubmit={save}>
        <label class="setting">
          {t.paper.date}
          <input
            type="date"
            required
            min="1970-01-01"
            max={today}
            value={date.value}
            onInput={({ currentTarget }) => set(date, currentTarget.value)}
          />
        </label>
        <p class="hint">{t.paper.totalsHint}</p>
        {shown.map(({ name, total }, index) => (
          <div key={index} class="input-row">
            <input
              aria-label={t.pad.name}
              placeholder={t.pad.name}
              required={total !== ''}
              maxLength={256}
              value={name}
              onInput={edit(index, 'name')}
            />
            <input
              type="number"
              inputMode="numeric"
              min={0}
              max={99_999}
              aria-label={`${t.sheet.total} ${name}`}
              placeholder={t.sheet.total}
              value={total}
              onInput={edit(index, 'total')}
            />
          </div>
        ))}
        {complaint.value && <Complaint text={complaint.value} />}
        <Button type="submit" class="button primary" label={t.owner.save} aria-busy={isSaving.value} />
      </form>
      {game && <Removals {...game} />}
    </>
  );
}
