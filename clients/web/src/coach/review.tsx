import { useSignal } from '@preact/signals';
import { Placeholder, useResource } from '../history/loading';
import { useRoom } from '../room/context';
import { strings } from '../shared/browser/settings';
import { decimal, markedName, signedDecimal } from '../shared/i18n/format';
import { isolate } from '../shared/i18n/names';
import type { GameRecord, GameReview, PlayerId } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button, Choice } from '../shared/ui/controls';
import { Chart, WinChart } from './charts';
import { Costliest, Gambles } from './costliest';
import { Honours } from './honours';
import { NEGLIGIBLE_COST } from './move-words';
import { Retry } from './retry';
import { partsOf, puzzlesOf, type Reviewed } from './review-figures';

const PLAYERS_AS_KEYS = 4;

function PlayerPicker(props: { players: Reviewed[]; value: PlayerId; onChange(id: PlayerId): void }) {
  const { players, value, onChange } = props;
  const t = strings.value.review;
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

/** The parts that add up to the score, with a bar to the left for each loss and to the right for each gain. */
function Account({ player: { name, ledger, handicap }, isSolo }: { player: Reviewed; isSolo: boolean }) {
  const t = strings.value;
  const parts = partsOf(ledger);
  const unusual = isSolo ? ['gifts', 'unplayed'] : ['unplayed'];
  const causes = (['luck', 'gifts', 'mistakes', 'unplayed'] as const).filter(
    (cause) => !unusual.includes(cause) || parts[cause] !== 0,
  );
  const largest = Math.max(1, ...causes.map((cause) => Math.abs(parts[cause])));
  return (
    <section class="stack">
      <h3>{t.review.ledger({ name })}</h3>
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
            <dd>{signedDecimal(t, parts[cause])}</dd>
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
  const t = strings.value;
  const { local, focus } = useRoom();
  const { data: review, ...pending } = useResource<GameReview>(`games/${record.game}/review`);
  const chosen = useSignal(focus.me.value);
  const isRetrying = useSignal(false);
  const players = record.players
    .flatMap((player) => {
      const ledger = review?.players[player.id];
      const name = isolate(player.name);
      return ledger ? [{ ...player, name, label: markedName(t, name, player.bot), ledger }] : [];
    })
    .sort((a, b) => b.ledger.total - a.ledger.total);
  const player = players.find(({ id }) => id === chosen.value) ?? players[0];
  if (!review || !player) return <Placeholder {...pending} text={t.review.working} />;
  const choose = (id: PlayerId): void => set(chosen, id);
  const mistakes = player.ledger.costliest.filter(({ cost }) => cost >= NEGLIGIBLE_COST);
  const puzzles = local.isMine(player.id) ? puzzlesOf(mistakes) : [];
  const setRetrying = (value: boolean) => (): void => set(isRetrying, value);
  if (isRetrying.value)
    return <Retry record={record} player={player.id} puzzles={puzzles} onDone={setRetrying(false)} />;
  return (
    <>
      <Honours record={record} review={review} players={players} />
      {!review.exact && <p class="hint">{t.review.approximate}</p>}
      {players.length > 1 && <PlayerPicker players={players} value={player.id} onChange={choose} />}
      {puzzles.length > 0 && (
        <Button
          class="button primary retry-offer"
          label={t.again.offer({ n: puzzles.length })}
          onClick={setRetrying(true)}
        />
      )}
      <div class="spread">
        {player.own_dice ? (
          <p>{t.review.ownDice({ name: player.name })}</p>
        ) : (
          <Account player={player} isSolo={players.length === 1} />
        )}
        <Chart players={players} chosen={player} />
        <WinChart record={record} review={review} players={players} chosen={player} />
        <Gambles record={record} player={player} />
      </div>
      {!player.own_dice && (
        <Costliest record={record} player={player.id} mistakes={mistakes} isFolded={puzzles.length > 0} />
      )}
    </>
  );
}
