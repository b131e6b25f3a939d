import type { GameRecord } from '../../archive/documents';
import { roundAt } from '../../archive/replay';
import { decimal } from '../../i18n/format';
import { allStrings } from '../all-strings';
import { Faces, MoveWords, NEGLIGIBLE_COST } from '../parts/move-words';
import type { Reviewed } from './review';

export function Costliest({ record, player }: { record: GameRecord; player: Reviewed }) {
  const t = allStrings.value;
  const mistakes = player.ledger.costliest.filter(({ cost }) => cost >= NEGLIGIBLE_COST);
  return (
    <section class="stack">
      <h3>{t.review.costliest}</h3>
      {mistakes.length === 0 && <p>{t.review.flawless}</p>}
      <ol class="mistakes">
        {mistakes.map(({ step, dice, throws, cost, played, best }) => (
          <li key={step}>
            <div class="row">
              <span class="grow">
                <small>{t.review.moment(roundAt(record, player.id, step), throws)}</small>
                <Faces faces={[...dice].sort()} />
              </span>
              <b class="cost">{t.hint.costs(decimal(t, cost))}</b>
            </div>
            <dl>
              <dt>{t.review.played}</dt>
              <dd>
                <MoveWords move={played} dice={dice} rules={record.rules} />
              </dd>
              <dt>{t.review.better}</dt>
              <dd>
                <MoveWords move={best} dice={dice} rules={record.rules} />
              </dd>
            </dl>
          </li>
        ))}
      </ol>
    </section>
  );
}
