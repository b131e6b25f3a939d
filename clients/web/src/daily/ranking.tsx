import { useSignal } from '@preact/signals';
import { Faces, NEGLIGIBLE_COST } from '../coach/move-words';
import { strings } from '../shared/browser/settings';
import { decimal } from '../shared/i18n/format';
import { isolate } from '../shared/i18n/names';
import type { DailyPlay, DailyReview, DailyRound, DailyStandings } from '../shared/protocol';
import { set } from '../shared/signals';
import { Choice } from '../shared/ui/controls';
import { Icon } from '../shared/ui/icon';
import { partingOf, squaresOf } from './comparison';

interface Line {
  key: string;
  name: string;
  note: string;
  total: number;
  isFinished: boolean;
  play: DailyPlay | undefined;
}

function Outcome({ name, round: { dice, field, points, cost } }: { name: string; round: DailyRound }) {
  const t = strings.value;
  return (
    <div class="parting">
      <Faces faces={dice} />
      <span>
        {t.events.scored({ name, points, field: t.fields[field] })}
        {cost >= NEGLIGIBLE_COST && <small>{t.hint.costs({ points: decimal(t, cost) })}</small>}
      </span>
    </div>
  );
}

/** Opens to that player's squares, and to where they and I parted ways. */
function Row({ line, place, me }: { line: Line; place: number | null; me: Line | undefined }) {
  const t = strings.value;
  const { name, note, total, play } = line;
  const compares = play && me?.play && line !== me;
  const parting = compares && me.play && partingOf(me.play, play);
  return (
    <details class="member">
      <summary class="row">
        <span class="place">{place ? `${place}.` : <Icon name="bot" />}</span>
        <span class="grow">
          <span class="name">{name}</span>
          <small>
            {[play && t.daily.thrownAway({ points: decimal(t, play.cost) }), note].filter(Boolean).join(' · ')}
          </small>
        </span>
        <b class="rating">{total}</b>
        <Icon name="next" />
      </summary>
      <div class="stack">
        {play && <p class="squares">{squaresOf(play)}</p>}
        {compares && <b>{parting ? t.daily.parted({ round: parting.round }) : t.daily.alike}</b>}
        {parting && <Outcome name={me.name} round={parting.mine} />}
        {parting && <Outcome name={name} round={parting.theirs} />}
      </div>
    </details>
  );
}

/** By points, or by points thrown away. A game that is not finished has had fewer chances to err, and comes last. */
export function Ranking({ standings, review }: { standings: DailyStandings; review: DailyReview | undefined }) {
  const t = strings.value.daily;
  const order = useSignal<'points' | 'cost'>('points');
  const lines = standings.players.map(({ id, name, total = 0, finished = false, streak = 0 }): Line => {
    const note = finished ? (streak > 1 ? t.streak({ n: streak }) : '') : t.unfinished;
    return { key: id, name: isolate(name), note, total, isFinished: finished, play: review?.players[id] };
  });
  const rank = ({ total, isFinished, play }: Line): number =>
    order.value === 'points' ? -total : isFinished && play ? Math.round(play.cost * 10) : Number.MAX_SAFE_INTEGER;
  lines.sort((a, b) => rank(a) - rank(b));
  const me = lines.find(({ key }) => key === standings.mine);
  const expert = review && {
    key: '',
    name: t.expert,
    note: '',
    total: review.expert.total,
    isFinished: true,
    play: review.expert,
  };
  return (
    <>
      {review && lines.length > 1 && (
        <Choice<typeof order.value>
          label={t.ranking}
          options={[
            ['points', t.byPoints],
            ['cost', t.byCost],
          ]}
          value={order.value}
          onChange={(chosen) => set(order, chosen)}
        />
      )}
      <ol class="paged-rows daily-ranking">
        {lines.map((line) => (
          <li key={line.key}>
            <Row line={line} place={lines.findIndex((other) => rank(other) === rank(line)) + 1} me={me} />
          </li>
        ))}
        {expert && (
          <li>
            <Row line={expert} place={null} me={me} />
          </li>
        )}
      </ol>
    </>
  );
}
