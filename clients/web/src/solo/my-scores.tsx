import { type Signal, useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { axisTicks, Grid, PLOT, Plot, scale } from '../history/chart';
import { fetchPatiently, Placeholder, useResource } from '../history/loading';
import { RuleSetSelect } from '../history/rule-set-select';
import { useRoom } from '../room/context';
import { strings } from '../shared/browser/settings';
import { dateOf } from '../shared/i18n/dates';
import type { Form, FormGame, GameReview, PlayerId } from '../shared/protocol';
import { gapsIn } from './feats';

const HEIGHT = 130;
const BOTTOM = HEIGHT - 24;
/** A game that cost nothing still gets a bar. */
const LEAST_HEIGHT = 2;
const WIDEST_SLOT = 36;

type CostedGame = FormGame & { cost: number };

/** A bar for each game, and a hollow one where the player had help. */
function CostChart({ games }: { games: CostedGame[] }) {
  const t = strings.value;
  const ticks = axisTicks(0, Math.max(...games.map(({ cost }) => cost)));
  const y = scale(ticks, BOTTOM);
  const slot = Math.min(WIDEST_SLOT, (PLOT.right - PLOT.left) / games.length);
  const middleOf = (index: number): number => PLOT.left + (index + 0.5) * slot;
  const gamesPerLabel = Math.ceil(WIDEST_SLOT / slot);
  const inWords = ({ game, cost, aided }: CostedGame): string =>
    `${t.titles.game({ n: game })}: ${t.points({ n: Math.round(cost) })}${aided ? `, ${t.own.aided}` : ''}.`;
  return (
    <section class="stack">
      <h2>{t.own.costs}</h2>
      <Plot height={HEIGHT} inWords={games.map(inWords).join(' ')}>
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
      </Plot>
      <p class="hint">
        {t.own.costsHint} {games.some(({ aided }) => aided) && t.own.hollow}
      </p>
    </section>
  );
}

/**
 * The games with a known cost. The missing reviews are asked for one at a time, since the coach serves other tables
 * too.
 */
function useCosts(form: Form, player: PlayerId): CostedGame[] {
  const client = useRoom();

  const learned = useSignal<Record<number, number | undefined>>({});
  useEffect(() => {
    const abort = new AbortController();
    async function fillGaps(): Promise<void> {
      for (const game of gapsIn(form)) {
        const { data } = await fetchPatiently<GameReview>(client, `games/${game}/review`, abort.signal);
        if (!data) return;
        learned.value = { ...learned.value, [game]: data.players[player]?.own_mistakes };
      }
    }
    void fillGaps();
    return () => abort.abort();
  }, [form, player, learned]);
  return form.games.flatMap((game) => {
    const cost = game.cost ?? learned.value[game.game];
    return cost === undefined ? [] : [{ ...game, cost }];
  });
}

function BestScores({ best }: { best: FormGame[] }) {
  const t = strings.value.own;
  const notesOn = ({ solo, aided }: FormGame): string =>
    [!solo && t.withOthers, aided && t.aided].filter(Boolean).join(', ');
  return (
    <section class="stack">
      <h2>{t.bestScores}</h2>
      <dl class="records">
        {best.map((game) => (
          <div key={game.game}>
            <dt>
              {dateOf(game.ended_at)} <small>{notesOn(game)}</small>
            </dt>
            <dd>
              <b>{game.total}</b>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function ScoreFigures({ form, player }: { form: Form; player: PlayerId }) {
  const games = useCosts(form, player);
  return (
    <div class="form">
      <BestScores best={form.best} />
      {games.length > 0 && <CostChart games={games} />}
    </div>
  );
}

function ScoresUnder({ player, ruleSet }: { player: PlayerId; ruleSet: Signal<string> }) {
  const query = ruleSet.value && `?rule_set=${ruleSet.value}`;
  const { data: form, ...pending } = useResource<Form>(`players/${player}${query}`);
  if (!form) return <Placeholder {...pending} />;
  if (form.games.length === 0) return <p class="centred pending">{strings.value.own.noScores}</p>;
  return (
    <>
      <RuleSetSelect figures={form} chosen={ruleSet} />
      <ScoreFigures form={form} player={player} />
    </>
  );
}

/** Under the rules of the player's latest game, or those that they choose. */
export function MyScores({ player }: { player: PlayerId }) {
  const ruleSet = useSignal('');
  return <ScoresUnder key={ruleSet.value} player={player} ruleSet={ruleSet} />;
}
