import { Avatar } from '../room/avatar';
import { strings } from '../shared/browser/settings';
import { capitalised, decimal } from '../shared/i18n/format';
import { isolate } from '../shared/i18n/names';
import type { Entrant, Standing } from '../shared/protocol';
import { Icon } from '../shared/ui/icon';
import { axisTicks, Grid, PLOT, Plot, scale } from './chart';
import { FigureTable } from './figure-table';

const HEIGHT = 110;
const BOTTOM = HEIGHT - 10;
const FIGURES = ['average_column', 'best_column', 'doubles', 'throws_given', 'throws_received'] as const;

export function entrantName({ name, bot }: Entrant): string {
  return bot ? capitalised(strings.value.bots.levels[bot].tag) : isolate(name);
}

function ScoreChart({ scores }: { scores: number[] }) {
  const t = strings.value.club;
  const ticks = axisTicks(Math.min(...scores), Math.max(...scores));
  const x = (game: number): number => PLOT.left + ((game + 0.5) / scores.length) * (PLOT.right - PLOT.left);
  const y = scale(ticks, BOTTOM);
  const title = t.lastScores({ n: scores.length });
  return (
    <>
      <h4>{title}</h4>
      <Plot height={HEIGHT} inWords={scores.map(Math.round).join(', ')}>
        <Grid ticks={ticks} y={y} />
        <g class="series series-0 chosen">
          <polyline points={scores.map((points, game) => `${x(game)},${y(points)}`).join(' ')} />
          <path d={scores.map((points, game) => `M${x(game) - 4},${y(points)}a4 4 0 1 0 8 0a4 4 0 1 0-8 0`).join('')} />
        </g>
      </Plot>
    </>
  );
}

function Duels({ duels }: Pick<Standing, 'duels'>) {
  const t = strings.value;
  return (
    <FigureTable
      headings={Object.values(t.club.duels)}
      rows={duels.map(({ ahead, level, behind, ...rival }) => ({
        key: `${rival.id ?? rival.bot}`,
        name: entrantName(rival),
        figures: [ahead, level, behind],
      }))}
    />
  );
}

/** A line of the league, which opens to all that is known of that player. */
export function LeagueRow({ standing }: { standing: Standing }) {
  const t = strings.value;
  const { id, name, bot, place, rating, games, wins, scores, duels } = standing;
  function shown(figure: (typeof FIGURES)[number]): string | number {
    const value = standing[figure];
    if (value === null) return '–';
    return figure === 'average_column' ? decimal(t, value) : value;
  }
  return (
    <details class="member">
      <summary class="row">
        <span class="place">{place}.</span>
        <Avatar seed={id ?? name} name={name} bot={bot} />
        <span class="grow">
          <span class="name">{entrantName(standing)}</span>
          <small>{t.club.played({ games, wins })}</small>
        </span>
        <b class="rating">{Math.round(rating)}</b>
        <Icon name="next" />
      </summary>
      <div class="stack">
        <dl>
          {FIGURES.map((figure) => (
            <div key={figure}>
              <dt>{t.club.figures[figure]}</dt>
              <dd>{shown(figure)}</dd>
            </div>
          ))}
        </dl>
        {scores.length > 1 && <ScoreChart scores={scores} />}
        {duels.length > 0 && <Duels duels={duels} />}
      </div>
    </details>
  );
}
