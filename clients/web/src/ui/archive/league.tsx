import { type Signal, useSignal } from '@preact/signals';
import { useId } from 'preact/hooks';
import type { Standing, Standings } from '../../archive/documents';
import { describeDifferences } from '../../i18n/describe';
import { decimal, list, markedName } from '../../i18n/format';
import { isolate } from '../../i18n/names';
import { allStrings } from '../all-strings';
import { useRoom } from '../context';
import { GraveAct } from '../parts/grave-act';
import { LeagueRow } from './league-row';
import { Pending, useResource } from './loading';
import { Rows } from './pages';

const RECORDS = ['best_column', 'average_column', 'wins', 'doubles'] as const;

function Select({
  label,
  options,
  value,
  onChange,
}: {
  label: string;
  options: [value: string, text: string][];
  value: string;
  onChange(value: string): void;
}) {
  const id = useId();
  return (
    <div class="choose">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

const into =
  (chosen: Signal<string>) =>
  (value: string): void => {
    chosen.value = value;
  };

function Records({ players }: { players: Standing[] }) {
  const t = allStrings.value;
  const records = RECORDS.flatMap((figure) => {
    const best = Math.max(0, ...players.map((player) => player[figure] ?? 0));
    const holders = players.filter((player) => player[figure] === best);
    const names = holders.map(({ name, bot }) => markedName(t, isolate(name), bot));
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
  const t = allStrings.value.owner;
  const { table } = useRoom();
  const names = players.filter(({ bot }) => !bot).map(({ name }) => name);
  const [from, to] = [useSignal(names[names.length - 1] ?? ''), useSignal(names[0] ?? '')];
  if (!table.owner.value || names.length < 2) return null;
  const options = names.map((name): [string, string] => [name, name]);
  return (
    <details>
      <summary>{t.mergeTitle}</summary>
      <div class="stack">
        <Select label={t.mergeFrom} options={options} value={from.value} onChange={into(from)} />
        <Select label={t.mergeInto} options={options} value={to.value} onChange={into(to)} />
        {from.value !== to.value && (
          <GraveAct
            label={t.merge}
            question={t.mergeQuestion(isolate(from.value), isolate(to.value))}
            action={() => table.sendAsOwner({ type: 'merge', name: from.value, into: to.value })}
          />
        )}
      </div>
    </details>
  );
}

function Season({ path, season, ruleSet }: { path: string; season: Signal<string>; ruleSet: Signal<string> }) {
  const t = allStrings.value;
  const { data: standings, ...pending } = useResource<Standings>(path);
  if (!standings) return <Pending {...pending} />;
  const { players, seasons, rule_sets } = standings;
  if (players.length === 0) return <p class="centred pending">{t.club.noLeague}</p>;

  function chooseSeason(year: string): void {
    ruleSet.value = '';
    season.value = year;
  }
  const row = (player: Standing, place: number) => <LeagueRow standing={player} place={place} />;
  return (
    <>
      <Select
        label={t.club.season}
        options={[['', t.club.allTime], ...seasons.map((year): [string, string] => [`${year}`, `${year}`])]}
        value={season.value}
        onChange={chooseSeason}
      />
      {rule_sets.length > 1 && (
        <Select
          label={t.club.scoresUnder}
          options={rule_sets.map(({ id, rules }) => [
            `${id}`,
            describeDifferences(t, rules).join(', ') || t.rules.presets.original,
          ])}
          value={`${standings.rule_set}`}
          onChange={into(ruleSet)}
        />
      )}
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
  return <Season key={path} path={path} season={season} ruleSet={ruleSet} />;
}
