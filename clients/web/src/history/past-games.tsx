import { useSignal } from '@preact/signals';
import { useRoom } from '../room/context';
import { language, strings } from '../shared/browser/settings';
import { dateOf, dateOfDay } from '../shared/i18n/dates';
import { list, markedName } from '../shared/i18n/format';
import { isolate } from '../shared/i18n/names';
import type { GameSummary, Page } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button, Tabs } from '../shared/ui/controls';
import { Icon } from '../shared/ui/icon';
import { MyScores } from '../solo/my-scores';
import { byEvening, winnersOf } from './evenings';
import { League } from './league';
import { Placeholder, savePast, useResource } from './loading';
import { marksOf } from './past-sheet';
import { ranked } from './record-views';

const NAMED_PLAYERS = 4;

/** A game from paper has no record to open, but an owner can correct it. */
function GameRow({ summary }: { summary: GameSummary }) {
  const t = strings.value;
  const { roles, open } = useRoom();
  const { game, ended_early, friendly, restored, players, paper } = summary;
  const opens = !paper || roles.owner.value !== undefined;
  const isByHand = players.every(({ own_dice }) => own_dice);
  const Row = opens ? 'button' : 'div';
  const show = (): void =>
    open(paper ? { kind: 'paper', game: summary } : { kind: 'game', game, tab: 'sheets', isFromList: true });
  return (
    <Row class="row past-game" {...(opens && { type: 'button', onClick: show })}>
      <span class="grow">
        <small>
          {paper ? t.paper.game : t.titles.game({ n: game })}
          {players.length === 1 && ` · ${t.own.solo}`}
          {isByHand && ` · ${t.players.ownDice}`}
          {ended_early && ` · ${t.club.early}`}
          {friendly && ` · ${t.changed.friendly}`}
          {restored && ` · ${t.club.restored}`}
        </small>
        <span class="legend">
          {ranked(isByHand ? players.map((each) => ({ ...each, own_dice: false })) : players)
            .slice(0, NAMED_PLAYERS)
            .map(({ id, name, bot, total, won, left, ...help }) => (
              <span key={id} class={won ? 'won' : undefined}>
                {won && <Icon name="crown" />}
                <span class="name">{markedName(t, isolate(name), bot)}</span> {left ? t.players.left : total}
                {marksOf(help) && <small> ({marksOf(help)})</small>}
                {won && <span class="unseen">{t.club.won}</span>}
              </span>
            ))}
          {players.length > NAMED_PLAYERS && <span>{t.players.more({ n: players.length - NAMED_PLAYERS })}</span>}
        </span>
      </span>
      {opens && <Icon name="next" />}
    </Row>
  );
}

/** `isWhole` is false if the next page may have more of its games. */
function Evening({ games, isWhole }: { games: GameSummary[]; isWhole: boolean }) {
  const t = strings.value;
  const first = games[games.length - 1];
  const winners = isWhole ? winnersOf(games).map(isolate) : [];
  return (
    <section class="past-evening">
      <h3>
        {first?.paper ? dateOfDay(first.paper.date) : dateOf(first?.ended_at ?? 0)}
        {winners.length > 0 && (
          <small class="evening-winner">{t.evening.won({ names: list(t, winners, 3), n: winners.length })}</small>
        )}
      </h3>
      <ol class="paged-rows">
        {games.map((game) => (
          <li key={game.game}>
            <GameRow summary={game} />
          </li>
        ))}
      </ol>
    </section>
  );
}

/** One page of games, and on request those before it. `later` are those of an evening that goes on into this page. */
function Evenings({ path, later }: { path: string; later: GameSummary[] }) {
  const { data: page, ...pending } = useResource<Page<'games', GameSummary>>(path);
  const wantsMore = useSignal(false);
  const evenings = byEvening([...later, ...(page?.games ?? [])]);
  const carried = wantsMore.value ? (evenings.pop() ?? []) : [];
  const isWhole = (index: number): boolean => wantsMore.value || index < evenings.length - 1 || page?.next === null;
  return (
    <>
      {evenings.map((games, index) => (
        <Evening key={games[0]?.game} games={games} isWhole={isWhole(index)} />
      ))}
      {!page && <Placeholder {...pending} />}
      {page?.next && wantsMore.value && <Evenings path={`games?from=${page.next}`} later={carried} />}
      {page?.next && !wantsMore.value && (
        <Button label={strings.value.club.more} onClick={() => set(wantsMore, true)} />
      )}
    </>
  );
}

function Games() {
  const t = strings.value.paper;
  const client = useRoom();
  const { state, roles, open } = client;
  const save = () => savePast(client, `results?lang=${language.value}`, 'results.csv');
  return (
    <>
      <Evenings key={state.clubChanges.value} path="games" later={[]} />
      <div class="link-row paper-links">
        {roles.member.value && (
          <Button class="text-button" icon="plus" label={t.title} onClick={() => open({ kind: 'paper' })} />
        )}
        <Button class="text-button" icon="download" label={t.all} onClick={save} />
      </div>
    </>
  );
}

export function PastGames() {
  const t = strings.value.club;
  const { roles, panel } = useRoom();
  const me = roles.isOwn.value ? roles.owner.value : null;
  const isForLeague = panel.value?.kind === 'pastGames' && panel.value.isForLeague;
  const tab = useSignal<'games' | 'form' | 'league'>(isForLeague ? 'league' : 'games');
  return (
    <>
      <Tabs labels={{ games: t.games, form: me ? t.form : undefined, league: t.league }} shown={tab} />
      {tab.value === 'games' && <Games />}
      {tab.value === 'form' && me && <MyScores player={me} />}
      {tab.value === 'league' && <League />}
    </>
  );
}
