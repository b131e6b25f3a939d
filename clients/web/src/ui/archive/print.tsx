import { render } from 'preact';
import type { GameRecord } from '../../archive/documents';
import { viewAfter } from '../../archive/replay';
import { language, strings } from '../../device/settings';
import { describeResult } from '../../i18n/describe';
import { standings } from '../../state/view';
import { RuleChanges } from '../parts/rule-changes';
import { PastSheet } from './past-sheet';

export function dateOf(time: number): string {
  return new Date(time).toLocaleDateString(language.value, { day: 'numeric', month: 'long', year: 'numeric' });
}

function Printout({ record }: { record: GameRecord }) {
  const t = strings.value;
  const view = viewAfter(record);
  return (
    <>
      <h1>{describeResult(t, view)}</h1>
      <p>
        Pasch · {t.club.game(record.game)} · {dateOf(record.ended_at)}
        {record.ended_early && ` · ${t.club.early}`}
      </p>
      <RuleChanges rules={record.rules} />
      <div class="printed-sheets">
        {standings(view).map(({ player }) => (
          <PastSheet key={player} view={view} player={player} />
        ))}
      </div>
    </>
  );
}

/** The printout shows only on paper. It stays until the next touch or key, as phones print after `print` returns. */
export function printGame(record: GameRecord): void {
  const printout = document.querySelector('.printout') ?? document.createElement('div');
  printout.className = 'printout';
  document.body.prepend(printout);
  render(<Printout record={record} />, printout);
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => printout.remove(), { once: true });
  print();
}
