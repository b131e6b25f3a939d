import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { GameSummary, LeagueRow, Page } from '../../archive/documents';
import { strings } from '../../device/settings';
import { decimal, markedName } from '../../i18n/format';
import { isolate } from '../../i18n/names';
import { useRoom } from '../context';
import { Avatar } from '../parts/avatar';
import { Icon } from '../parts/icon';
import { Pending, useResource } from './loading';
import { dateOf } from './print';
import { Tabs } from './tabs';

const NAMED_PLAYERS = 4;

interface PagesProps<Key extends string, Item> {
  path: string;
  member: Key;
  from?: number;
  /** How many items the earlier pages had. */
  before?: number;
  empty?: string;
  row(item: Item, place: number): ComponentChildren;
}

/** One page of a list, and on request those after it. */
function Pages<Key extends string, Item>(props: PagesProps<Key, Item>) {
  const { path, member, from, before = 0 } = props;
  const { data: page, ...pending } = useResource<Page<Key, Item>>(from === undefined ? path : `${path}?from=${from}`);
  const wantsMore = useSignal(false);
  const element = useRef<HTMLOListElement>(null);
  // The button that asked for this page has gone, so the keyboard goes on from here.
  useEffect(() => {
    if (page && from !== undefined) element.current?.focus({ preventScroll: true });
  }, [page, from]);
  if (!page) return <Pending {...pending} />;
  const items: Item[] = page[member];
  if (items.length + before === 0) return <p class="centred pending">{props.empty}</p>;
  const askForMore = (): void => {
    wantsMore.value = true;
  };
  return (
    <>
      <ol ref={element} class="club-rows" start={before + 1} tabIndex={-1}>
        {items.map((item, index) => (
          <li key={index}>{props.row(item, before + index + 1)}</li>
        ))}
      </ol>
      {page.next !== null && wantsMore.value && <Pages {...props} from={page.next} before={before + items.length} />}
      {page.next !== null && !wantsMore.value && (
        <button type="button" class="button" onClick={askForMore}>
          {strings.value.club.more}
        </button>
      )}
    </>
  );
}

function GameRow({ game, ended_at, ended_early, players }: GameSummary) {
  const t = strings.value;
  const { open } = useRoom();
  const ranked = [...players].sort((a, b) => Number(a.left) - Number(b.left) || b.total - a.total);
  return (
    <button
      type="button"
      class="row past-game"
      onClick={() => open({ kind: 'game', game, tab: 'sheets', isFromClub: true })}
    >
      <span class="grow">
        <small>
          {t.club.game(game)} · {dateOf(ended_at)}
          {ended_early && ` · ${t.club.early}`}
        </small>
        <span class="legend">
          {ranked.slice(0, NAMED_PLAYERS).map(({ id, name, bot, total, won, left }) => (
            <span key={id} class={won ? 'won' : undefined}>
              {won && <Icon name="crown" />}
              <span class="name">{markedName(t, isolate(name), bot)}</span> {left ? t.players.left : total}
              {won && <span class="unseen">{t.club.won}</span>}
            </span>
          ))}
          {ranked.length > NAMED_PLAYERS && <span>{t.players.more(ranked.length - NAMED_PLAYERS)}</span>}
        </span>
      </span>
      <Icon name="next" />
    </button>
  );
}

function Member({ row, place }: { row: LeagueRow; place: number }) {
  const t = strings.value;
  const players = Object.entries(useRoom().table.players.value);
  // The league knows only names. Whoever is at the table keeps the colour of their seat.
  const seat = players.find(([, player]) => player.name === row.name)?.[0];
  const figures = {
    average: decimal(t, row.average_column),
    best: row.best_column,
    doubles: row.doubles,
    given: row.throws_given,
    received: row.throws_received,
  };
  return (
    <div class="member">
      <div class="row">
        <span class="place">{place}.</span>
        <Avatar seed={seat ?? row.name} name={row.name} bot={row.bot} />
        <span class="grow">
          <span class="name">{isolate(row.name)}</span>
          <small>
            {row.bot && `${t.bots.tags[row.bot]} · `}
            {t.club.played(row.games, row.shared_wins)}
          </small>
        </span>
        <span class="wins">
          <b>{row.wins}</b> {t.club.wins(row.wins)}
        </span>
      </div>
      <dl>
        {(Object.keys(figures) as (keyof typeof figures)[]).map((figure) => (
          <div key={figure}>
            <dt>{t.club[figure]}</dt>
            <dd>{figures[figure]}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function Club() {
  const t = strings.value.club;
  const tab = useSignal<'games' | 'league'>('games');
  return (
    <>
      <Tabs labels={{ games: t.games, league: t.league }} shown={tab} />
      {tab.value === 'games' && (
        <Pages path="games" member="games" row={(game: GameSummary) => <GameRow {...game} />} />
      )}
      {tab.value === 'league' && (
        <>
          <Pages
            path="league"
            member="players"
            empty={t.noLeague}
            row={(row: LeagueRow, place) => <Member row={row} place={place} />}
          />
          <p class="hint">{t.leagueHint}</p>
        </>
      )}
    </>
  );
}
