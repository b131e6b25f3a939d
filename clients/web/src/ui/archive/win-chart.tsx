import type { GameRecord, GameReview } from '../../archive/documents';
import { roundAt, viewAfter } from '../../archive/replay';
import { type TurningPoint, turningPointOf } from '../../archive/turning-point';
import { describeEvent } from '../../i18n/describe';
import { percent } from '../../i18n/format';
import { nameOf } from '../../state/view';
import { allStrings } from '../all-strings';
import { Courses, fewOf } from './chart';
import type { Reviewed } from './review';

const TICKS = [0, 25, 50, 75, 100];

function describeChances({ label, ledger: { win_chances } }: Reviewed): string {
  const [first = 0, last = 0] = [win_chances[0], win_chances[win_chances.length - 1]];
  const [low, high] = [Math.min(...win_chances), Math.max(...win_chances)];
  return allStrings.value.review.course(label, percent(first), percent(low), percent(high), percent(last));
}

function Turn({ record, point, isLast }: { record: GameRecord; point: TurningPoint; isLast: boolean }) {
  const t = allStrings.value;
  const { entry, winner } = point;
  const view = viewAfter(record, 0);
  // Only the chance after the last entry is certain.
  const [before, after] = [percent(point.before, true), percent(point.after, !isLast)];
  return (
    <p class="turning-point">
      <b>{t.review.turningPoint(roundAt(record, entry.player, entry.step))}</b>{' '}
      {describeEvent(t, { event: { ...entry, to: [] }, view })}{' '}
      {before !== after && t.review.swing(nameOf(view, winner), before, after)}
    </p>
  );
}

export function WinChart(props: { record: GameRecord; review: GameReview; players: Reviewed[]; chosen: Reviewed }) {
  const { record, review, players, chosen } = props;
  const t = allStrings.value.review;
  if (players.length < 2 || chosen.ledger.win_chances.length < 2) return null;
  const shown = fewOf(players, chosen);
  const point = turningPointOf(record, review);
  return (
    <section class="stack">
      <h3>{t.chances}</h3>
      <Courses
        shown={shown}
        chosen={chosen}
        valuesOf={({ ledger }) => ledger.win_chances.map((chance) => chance * 100)}
        ticks={TICKS}
        axis={t.chancesAxis}
        marked={point?.index}
        inWords={shown.map(describeChances).join(' ')}
      />
      {point && <Turn record={record} point={point} isLast={point.index === review.entries.length} />}
    </section>
  );
}
