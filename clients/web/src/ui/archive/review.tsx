import { useSignal } from '@preact/signals';
import type { GameRecord, GameReview, Ledger, Participant } from '../../archive/documents';
import { partsOf } from '../../archive/ledger';
import { decimal, list, markedName } from '../../i18n/format';
import { isolate } from '../../i18n/names';
import type { PlayerId } from '../../protocol';
import { allStrings } from '../all-strings';
import { useRoom } from '../context';
import { Icon, type IconName } from '../parts/icon';
import { Choice } from '../parts/inputs';
import { Chart } from './chart';
import { Costliest } from './costliest';
import { Pending, useResource } from './loading';

const PLAYERS_AS_KEYS = 4;

export type Reviewed = Participant & { label: string; ledger: Ledger };

const signed = (points: number): string => (points > 0 ? '+' : '') + decimal(allStrings.value, points);

/** Names whoever has the most of `merit`. */
function Honour(props: {
  icon: IconName;
  title: string;
  players: Reviewed[];
  merit(ledger: Ledger): number;
  say(most: number): string;
}) {
  const most = Math.max(...props.players.map(({ ledger }) => props.merit(ledger)));
  const names = props.players.filter(({ ledger }) => props.merit(ledger) === most).map(({ label }) => label);
  return (
    <p class="honour">
      <small>
        <Icon name={props.icon} /> {props.title}
      </small>
      <b>{list(allStrings.value, names, 3)}</b>
      <small>{props.say(most)}</small>
    </p>
  );
}

/** Only who played to the end is compared: fewer turns hold fewer mistakes. */
function Honours({ players }: { players: Reviewed[] }) {
  const t = allStrings.value;
  const finishers = players.filter(({ ledger }) => partsOf(ledger).unplayed === 0);
  if (finishers.length < 2) return null;
  return (
    <div class="honours">
      <Honour
        icon="bulb"
        title={t.review.bestPlay}
        players={finishers}
        merit={(ledger) => partsOf(ledger).mistakes}
        say={(most) => t.review.fewestLost(decimal(t, -most))}
      />
      <Honour
        icon="crown"
        title={t.review.luckiest}
        players={finishers}
        merit={(ledger) => partsOf(ledger).luck}
        say={(most) => t.review.byLuck(signed(most))}
      />
    </div>
  );
}

function PlayerPicker({
  players,
  value,
  onChange,
}: {
  players: Reviewed[];
  value: PlayerId;
  onChange(id: PlayerId): void;
}) {
  const t = allStrings.value.review;
  if (players.length <= PLAYERS_AS_KEYS) {
    const name = (label: string) => <span class="name">{label}</span>;
    return (
      <Choice
        label={t.player}
        options={players.map(({ id, label }) => [id, name(label)])}
        value={value}
        onChange={onChange}
      />
    );
  }
  return (
    <label class="setting">
      {t.player}
      <select value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        {players.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A sum as on paper, with a bar to the left for each loss and to the right for each gain. */
function Account({ player: { name, ledger, handicap } }: { player: Reviewed }) {
  const t = allStrings.value;
  const parts = partsOf(ledger);
  const causes = (['luck', 'gifts', 'mistakes', 'unplayed'] as const).filter(
    (cause) => cause !== 'unplayed' || parts.unplayed !== 0,
  );
  const largest = Math.max(1, ...causes.map((cause) => Math.abs(parts[cause])));
  return (
    <section class="stack">
      <h3>{t.review.ledger(name)}</h3>
      <dl class="account">
        <div>
          <dt>
            {t.review.start} {handicap && <small>({t.review.withHandicap})</small>}
          </dt>
          <dd>{decimal(t, parts.start)}</dd>
        </div>
        {causes.map((cause) => (
          <div
            key={cause}
            class={parts[cause] < 0 ? 'loss' : 'gain'}
            style={{ '--share': Math.abs(parts[cause]) / largest }}
          >
            <dt>{t.review[cause]}</dt>
            <dd>{signed(parts[cause])}</dd>
          </div>
        ))}
        <div>
          <dt>{t.review.total}</dt>
          <dd>{ledger.total}</dd>
        </div>
      </dl>
    </section>
  );
}

export function Review({ record }: { record: GameRecord }) {
  const t = allStrings.value;
  const { table } = useRoom();
  const { data: review, ...pending } = useResource<GameReview>(`games/${record.game}/review`);
  const chosen = useSignal(table.me.value);
  const players = record.players
    .flatMap((player) => {
      const ledger = review?.players[player.id];
      const name = isolate(player.name);
      return ledger ? [{ ...player, name, label: markedName(t, name, player.bot), ledger }] : [];
    })
    .sort((a, b) => b.ledger.total - a.ledger.total);
  const player = players.find(({ id }) => id === chosen.value) ?? players[0];
  if (!review || !player) return <Pending {...pending} text={t.review.working} />;
  const choose = (id: PlayerId): void => {
    chosen.value = id;
  };
  return (
    <>
      <Honours players={players} />
      {!review.exact && <p class="hint">{t.review.approximate}</p>}
      <PlayerPicker players={players} value={player.id} onChange={choose} />
      <div class="spread">
        <Account player={player} />
        <Chart players={players} chosen={player} />
      </div>
      <Costliest record={record} player={player} />
    </>
  );
}
