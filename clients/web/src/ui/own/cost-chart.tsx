import type { FormGame } from '../../archive/documents';
import { axisTicks } from '../../archive/ledger';
import { allStrings } from '../all-strings';
import { Grid, PLOT, WIDTH } from '../archive/chart';

const HEIGHT = 130;
const BOTTOM = HEIGHT - 24;
/** A game that cost nothing still gets a bar. */
const LEAST_HEIGHT = 2;
const WIDEST_SLOT = 36;

export type CostedGame = FormGame & { cost: number };

/** A bar for each game, and a hollow one where the player had help. */
export function CostChart({ games }: { games: CostedGame[] }) {
  const t = allStrings.value;
  const ticks = axisTicks(0, Math.max(...games.map(({ cost }) => cost)));
  const y = (points: number): number => BOTTOM - (points / Math.max(...ticks)) * (BOTTOM - PLOT.top);
  const slot = Math.min(WIDEST_SLOT, (PLOT.right - PLOT.left) / games.length);
  const middleOf = (index: number): number => PLOT.left + (index + 0.5) * slot;
  const gamesPerLabel = Math.ceil(WIDEST_SLOT / slot);
  const inWords = ({ game, cost, aided }: CostedGame): string =>
    `${t.titles.game(game)}: ${t.points(Math.round(cost))}${aided ? `, ${t.own.aided}` : ''}.`;
  return (
    <section class="stack">
      <h2>{t.own.costs}</h2>
      <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={games.map(inWords).join(' ')}>
        <Grid ticks={ticks} y={y} />
        {games.map(({ game, cost, aided }, index) => {
          const height = Math.max(LEAST_HEIGHT, BOTTOM - y(cost));
          const hasLabel = (games.length - 1 - index) % gamesPerLabel === 0;
          return (
            <g key={game} class={aided ? 'cost-bar aided' : 'cost-bar'}>
              <rect x={middleOf(index) - slot * 0.3} y={BOTTOM - height} width={slot * 0.6} height={height} />
              {hasLabel && (
                <text x={middleOf(index)} y={HEIGHT - 6} text-anchor="middle">
                  {game}
                </text>
              )}
            </g>
          );
        })}
      </svg>
      <p class="hint">
        {t.own.costsHint} {games.some(({ aided }) => aided) && t.own.hollow}
      </p>
    </section>
  );
}
