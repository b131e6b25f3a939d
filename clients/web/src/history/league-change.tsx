import { useRoom } from '../room/context';
import { strings } from '../shared/browser/settings';
import { list } from '../shared/i18n/format';
import { isolate } from '../shared/i18n/names';
import type { GameSummary, Page, Placing } from '../shared/protocol';
import { Confetti } from '../shared/ui/confetti';
import { Icon } from '../shared/ui/icon';
import { useResource } from './loading';
import { marksOf } from './past-sheet';
import { ranked } from './record-views';

/** Besides these, the players at this device are shown. */
const LEADERS = 6;
const FIRST_RATING = 1000;

function signed(change: number): string {
  if (change === 0) return '±0';
  return change > 0 ? `+${change}` : `−${-change}`;
}

function useSummary(game: number): GameSummary | undefined {
  return useResource<Page<'games', GameSummary>>(`games?from=${game}`).data?.games.find((each) => each.game === game);
}

/** It arrives after the result, and so stands below the buttons, which it must not move. */
export function TableRecord({ game }: { game: number }) {
  const t = strings.value;
  const names = (useSummary(game)?.players ?? [])
    .filter(({ rated }) => rated?.best === 'club')
    .map(({ name }) => isolate(name));
  if (names.length === 0) return null;
  return (
    <p class="toast moment" role="status">
      <Confetti />
      <Icon name="star" />
      {t.moments.record({ name: list(t, names) })}
    </p>
  );
}

/** What the game has changed in the league. It is left out while it cannot be loaded. */
export function LeagueChange({ game }: { game: number }) {
  const t = strings.value.club;
  const { local } = useRoom();
  const summary = useSummary(game);
  if (!summary || summary.players.length === 1) return null;
  if (summary.players.every(({ rated }) => !rated)) {
    return (
      <p class="hint centred">
        {summary.friendly ? `${strings.value.changed.friendly}. ${t.notCounted}` : t.notCounted}
      </p>
    );
  }

  // A rating says nothing yet after someone's first game.
  const hasPast = ({ rated }: Placing): boolean =>
    !!rated && Math.abs(rated.rating - rated.change - FIRST_RATING) > 1e-6;
  const shown = ranked(summary.players).filter(
    (each, index) => hasPast(each) && (index < LEADERS || local.isMine(each.id)),
  );
  if (shown.length === 0) return null;
  return (
    <section class="league-change">
      <h2>{t.changed}</h2>
      <dl class="records">
        {shown.map(
          ({ id, name, rated, ...help }) =>
            rated && (
              <div key={id}>
                <dt>
                  {isolate(name)}{' '}
                  <small>
                    {[rated.best !== 'none' && t.bests[rated.best], marksOf(help)].filter(Boolean).join(', ')}
                  </small>
                </dt>
                <dd>
                  {Math.round(rated.rating)} <b>{signed(Math.round(rated.change))}</b>
                </dd>
              </div>
            ),
        )}
      </dl>
    </section>
  );
}
