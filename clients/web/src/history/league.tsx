import { type Signal, useSignal } from '@preact/signals';
import { useRoom } from '../room/context';
import { ConfirmButton } from '../room/panel-buttons';
import { strings } from '../shared/browser/settings';
import { decimal, list } from '../shared/i18n/format';
import { isolate } from '../shared/i18n/names';
import type { Standing, Standings } from '../shared/protocol';
import { set } from '../shared/signals';
import { Select } from '../shared/ui/select';
import { entrantName, LeagueRow } from './league-row';
import { Placeholder, useResource } from './loading';
import { Rows } from './pages';
import { RuleSetSelect } from './rule-set-select';

const RECORDS = ['best_column', 'average_column', 'wins', 'doubles'] as const;

function Records({ players }: { players: Standing[] }) {
  const t = strings.value;
  const records = RECORDS.flatMap((figure) => {
    const best = Math.max(0, ...players.map((player) => player[figure] ?? 0));
    const holders = players.filter((player) => player[figure] === best);
    const names = holders.map(entrantName);
    return best > 0 ? [{ figure, best, names }] : [];
  });
  return (
    <section class="stack">
      <h3>{t.club.records}</h3>
      <dl class="records">
        {records.map(({ figure, best, names }) => (
          <div key={figure}>
            <dt>{t.club.figures[figure]}</dt>
            <dd>
              <b>{figure === 'average_column' ? decimal(t, best) : best}</b> {list(t, names, 3)}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** For owners: someone has played under two names. */
function Merge({ players }: { players: Standing[] }) {
  const t = strings.value.owner;
  const { roles, server, open } = useRoom();
  const people = players.flatMap(({ id, name }): [string, string][] => (id ? [[id, name]] : []));
  const [from, to] = [useSignal(''), useSignal('')];
  if (!roles.owner.value || people.length < 2) return null;
  const nameOf = (id: string): string => isolate(new Map(people).get(id) ?? '');
  const options: [string, string][] = [['', t.mergeNobody], ...people];
  function merge(): void {
    server.sendAsOwner({ type: 'merge', from: from.value, to: to.value });
    open({
      kind: 'pastGames',
      isForLeague: true,
      merge: { from: from.value, news: t.merged({ from: nameOf(from.value), to: nameOf(to.value) }) },
    });
  }
  return (
    <details>
      <summary>{t.mergeTitle}</summary>
      <div class="stack">
        <Select label={t.mergeFrom} options={options} value={from.value} onChange={(value) => set(from, value)} />
        <Select label={t.mergeInto} options={options} value={to.value} onChange={(value) => set(to, value)} />
        <p class="hint">{t.mergeHint}</p>
        {from.value && to.value && from.value !== to.value && (
          <ConfirmButton
            label={t.merge}
            question={t.mergeQuestion({ from: nameOf(from.value), to: nameOf(to.value) })}
            action={merge}
          />
        )}
      </div>
    </details>
  );
}

/** Says so once the merge that led here shows in the standings. */
function Merged({ players }: { players: Standing[] }) {
  const panel = useRoom().panel.value;
  const merge = panel?.kind === 'pastGames' && panel.merge;
  if (!merge || players.some(({ id }) => id === merge.from)) return null;
  return (
    <p role="status">
      <b>{merge.news}</b>
    </p>
  );
}

function Season({ path, season, ruleSet }: { path: string; season: Signal<string>; ruleSet: Signal<string> }) {
  const t = strings.value;
  const { data: standings, ...pending } = useResource<Standings>(path);
  if (!standings) return <Placeholder {...pending} />;
  const { players, seasons } = standings;
  if (players.length === 0) return <p class="centred pending">{t.club.noLeague}</p>;

  function chooseSeason(year: string): void {
    ruleSet.value = '';
    season.value = year;
  }
  const row = (player: Standing) => <LeagueRow standing={player} />;
  return (
    <>
      <Merged players={players} />
      <Select
        label={t.club.season}
        options={[['', t.club.allTime], ...seasons.map((year): [string, string] => [`${year}`, `${year}`])]}
        value={season.value}
        onChange={chooseSeason}
      />
      <RuleSetSelect figures={standings} chosen={ruleSet} />
      <Rows page={standings} path={path} member="players" row={row} />
      <Records players={players} />
      <p class="hint">{t.club.leagueHint}</p>
      <Merge players={players} />
    </>
  );
}

export function League() {
  const [season, ruleSet] = [useSignal(''), useSignal('')];
  const chosen = Object.entries({ season: season.value, rule_set: ruleSet.value }).filter(([, value]) => value);
  const path = chosen.length > 0 ? `standings?${new URLSearchParams(chosen)}` : 'standings';
  const changes = useRoom().state.clubChanges.value;
  return <Season key={`${changes} ${path}`} path={path} season={season} ruleSet={ruleSet} />;
}
