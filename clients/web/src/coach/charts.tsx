import { axisTicks, Grid, PLOT, Plot, scale } from '../history/chart';
import { roundAt, viewAfter } from '../history/record-views';
import { nameOf } from '../room/view';
import { strings } from '../shared/browser/settings';
import { describeEntry } from '../shared/i18n/describe';
import { percent } from '../shared/i18n/format';
import type { GameRecord, GameReview } from '../shared/protocol';
import { type Reviewed, type TurningPoint, turningPointOf } from './review-figures';

const HEIGHT = 190;
const BOTTOM = HEIGHT - 24;
/** Each line has its own dashes (in the style sheet) and its own mark at the end, so colour is never needed. */
const MARKS = ['m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0', 'm-4.5-4.5h9v9h-9z', 'm0-6l6 10h-12z', 'm0-6l6 6-6 6-6-6z'];

type Point = [x: number, y: number];

function Line({ points, index, isChosen }: { points: Point[]; index: number; isChosen: boolean }) {
  return (
    <g class={`series series-${index}${isChosen ? ' chosen' : ''}`}>
      <polyline points={points.join(' ')} />
      <path d={`M${points[points.length - 1]}${MARKS[index]}`} />
    </g>
  );
}

function describeCourse({ label, ledger }: Reviewed): string {
  const values = ledger.expected.map(Math.round);
  const [first = 0, last = 0] = [values[0], values[values.length - 1]];
  return strings.value.review.course({
    name: label,
    from: String(first),
    low: String(Math.min(...values)),
    high: String(Math.max(...values)),
    to: String(last),
  });
}

/** As many lines as can be told apart: the leaders among `players`, and the chosen one. */
function fewOf(players: Reviewed[], chosen: Reviewed): Reviewed[] {
  const leaders = players.slice(0, MARKS.length);
  return leaders.includes(chosen) ? leaders : [...leaders.slice(0, -1), chosen];
}

interface CoursesProps {
  shown: Reviewed[];
  chosen: Reviewed;
  /** A player's values at the start and after each entry. */
  valuesOf(player: Reviewed): number[];
  ticks: number[];
  axis: string;
  /** The entry to point out. */
  marked?: number;
  inWords: string;
  /** Whether the legend has each player's total. */
  hasTotals?: boolean;
}

/** A line for each player over the entries of a game. */
function Courses({ shown, chosen, valuesOf, ticks, axis, marked, inWords, hasTotals }: CoursesProps) {
  const entries = Math.max(1, ...shown.map((player) => valuesOf(player).length - 1));
  const x = (entry: number): number => PLOT.left + (entry / entries) * (PLOT.right - PLOT.left);
  const y = scale(ticks, BOTTOM);
  const sample: Point[] = [
    [1, 7],
    [30, 7],
  ];
  return (
    <>
      <Plot height={HEIGHT} inWords={inWords}>
        {marked !== undefined && (
          <path class="marked" d={`M${x(marked - 1)} ${PLOT.top}H${x(marked)}V${BOTTOM}H${x(marked - 1)}z`} />
        )}
        <Grid ticks={ticks} y={y} />
        {[0, axis, entries].map((label, half) => (
          <text key={half} x={x((half * entries) / 2)} y={HEIGHT - 5} text-anchor="middle">
            {label}
          </text>
        ))}
        {shown.map((player, index) => (
          <Line
            key={player.id}
            index={index}
            isChosen={player === chosen}
            points={valuesOf(player).map((value, entry) => [x(entry), y(value)])}
          />
        ))}
      </Plot>
      <ul class="legend">
        {shown.map((player, index) => (
          <li key={player.id}>
            <svg viewBox="0 0 38 14" aria-hidden="true">
              <Line index={index} isChosen={player === chosen} points={sample} />
            </svg>
            <span class="name">{player.label}</span> {hasTotals && player.ledger.total}
          </li>
        ))}
      </ul>
    </>
  );
}

/** The expected totals. */
export function Chart({ players, chosen }: { players: Reviewed[]; chosen: Reviewed }) {
  const t = strings.value.review;
  const shown = fewOf(players, chosen);
  const values = shown.flatMap(({ ledger }) => ledger.expected);
  return (
    <section class="stack">
      <h3>{t.chart}</h3>
      <Courses
        shown={shown}
        chosen={chosen}
        valuesOf={({ ledger }) => ledger.expected}
        ticks={axisTicks(Math.min(...values), Math.max(...values))}
        axis={t.chartAxis}
        hasTotals
        inWords={shown.map(describeCourse).join(' ')}
      />
    </section>
  );
}

const TICKS = [0, 25, 50, 75, 100];

function describeChances({ label, ledger: { win_chances } }: Reviewed): string {
  const [first = 0, last = 0] = [win_chances[0], win_chances[win_chances.length - 1]];
  const [low, high] = [Math.min(...win_chances), Math.max(...win_chances)];
  return strings.value.review.course({
    name: label,
    from: percent(first),
    low: percent(low),
    high: percent(high),
    to: percent(last),
  });
}

function Turn({ record, point, isLast }: { record: GameRecord; point: TurningPoint; isLast: boolean }) {
  const t = strings.value;
  const { entry, winner } = point;
  const view = viewAfter(record, 0);
  // Only the chance after the last entry is certain.
  const [before, after] = [percent(point.before, true), percent(point.after, !isLast)];
  return (
    <p class="turning-point">
      <b>{t.review.turningPoint({ round: roundAt(record, entry.player, entry.step) })}</b>{' '}
      {describeEntry(t, view, entry)}{' '}
      {before !== after && t.review.swing({ name: nameOf(view, winner), before, after })}
    </p>
  );
}

export function WinChart(props: { record: GameRecord; review: GameReview; players: Reviewed[]; chosen: Reviewed }) {
  const { record, review, players, chosen } = props;
  const t = strings.value.review;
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
