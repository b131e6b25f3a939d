import { type Signal, useSignal } from '@preact/signals';
import { useRoom } from '../room/context';
import { ConfirmButton } from '../room/panel-buttons';
import { strings } from '../shared/browser/settings';
import { isolate } from '../shared/i18n/names';
import type { Standing, Standings } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button } from '../shared/ui/controls';
import { Select } from '../shared/ui/select';
import { recordsOf } from './league-records';
import { LeagueRow } from './league-row';
import { Placeholder, useResource } from './loading';
import { Rows } from './pages';
import { RuleSetSelect } from './rule-set-select';

function Records({ players }: { players: Standing[] }) {
  const t = strings.value;
  return (
    <section class="stack">
      <h3>{t.club.records}</h3>
      <dl class="records">
        {recordsOf(t, players).map(({ label, best, holders }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <b>{best}</b> {holders}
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
  const { open } = useRoom();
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
      <Records players={players} />
      <Rows page={standings} path={path} member="players" row={row} />
      <Button
        icon="share"
        label={t.invite.share}
        onClick={() => open({ kind: 'shareSeason', path, season: season.value })}
      />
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
