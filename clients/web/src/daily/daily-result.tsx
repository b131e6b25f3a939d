import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { FigureTable } from '../history/figure-table';
import { Placeholder, useResource } from '../history/loading';
import { Sheets } from '../play/sheet/sheets';
import { useRoom } from '../room/context';
import { addresses, onWake } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { dateOfDay } from '../shared/i18n/dates';
import { isolate } from '../shared/i18n/names';
import type { DailyPlay, DailyReview, DailyStandings } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button } from '../shared/ui/controls';
import { Icon } from '../shared/ui/icon';
import { CopyBox } from '../shared/ui/share-link';
import { squaresOf } from './comparison';
import { Ranking } from './ranking';

/** It has no total either, which would tell how good the day's dice are. */
function ShareLine({ day, play }: { day: string; play: DailyPlay }) {
  const t = strings.value;
  const text = `Pasch · ${t.daily.title} · ${dateOfDay(day)} ${squaresOf(play)}`;
  return (
    <>
      <p class="squares centred">{squaresOf(play)}</p>
      <p class="hint centred">{t.daily.squares}</p>
      {'share' in navigator ? (
        <Button
          class="button primary"
          icon="share"
          label={t.invite.share}
          onClick={() => navigator.share({ text }).catch(() => {})}
        />
      ) : (
        <CopyBox text={text} label={t.share.text} action={t.share.copy} />
      )}
    </>
  );
}

function Month({ month }: DailyStandings) {
  const t = strings.value;
  return (
    <FigureTable
      headings={[t.daily.month, t.daily.days, t.club.figures.wins, t.pad.points]}
      rows={month.map(({ id, name, days, wins, points }) => ({
        key: id,
        name: isolate(name),
        figures: [days, wins, points],
      }))}
    />
  );
}

function Day({ day, onPrevious }: { day: string; onPrevious(day: string): void }) {
  const t = strings.value;
  const { data: standings, ...pending } = useResource<DailyStandings>(`daily?day=${day}`);
  const { data: review, ...reviewing } = useResource<DailyReview>(`daily/review?day=${day}`);
  if (!standings) return <Placeholder {...pending} />;
  const { previous, commitment, seed } = standings;
  const me = standings.players.find(({ id }) => id === standings.mine);
  const play = me && review?.players[me.id];
  return (
    <>
      {me && <p class="centred daily-total">{t.points({ n: me.total ?? 0 })}</p>}
      {me?.finished === false && <p class="hint centred">{t.daily.cutOff}</p>}
      {play && <ShareLine day={day} play={play} />}
      {!review && reviewing.problem !== 'game_not_found' && <Placeholder {...reviewing} text={t.review.working} />}
      <Ranking standings={standings} review={review} />
      {!standings.over && <p class="hint centred">{t.daily.untilMidnight}</p>}
      {standings.month.length > 0 && <Month {...standings} />}
      {previous && <Button icon="back" label={dateOfDay(previous)} onClick={() => onPrevious(previous)} />}
      {commitment && (
        <details class="daily-seal">
          <summary>{t.fairness.details}</summary>
          <small>{t.fairness.commitment}</small>
          <code>{commitment}</code>
          <small>{t.fairness.seed}</small>
          {seed ? <code>{seed}</code> : <p>{t.daily.seedLater}</p>}
        </details>
      )}
    </>
  );
}

/** What follows my game of the day. It is loaded anew when the page comes back into view, as friends may have played. */
export function DailyResult({ day }: { day: string }) {
  const t = strings.value;
  const { code, view } = useRoom();
  const shown = useSignal(day);
  const wakes = useSignal(0);
  useEffect(() => onWake(() => navigator.onLine && set(wakes, wakes.value + 1)), []);
  return (
    <main class="result">
      <div class="stack wide">
        <div class="paper card podium">
          <span class="medal">
            <Icon name="star" />
          </span>
          <h1 class="centred">
            {t.daily.title}
            <small>{dateOfDay(shown.value)}</small>
          </h1>
          <Day key={`${shown.value} ${wakes.value}`} day={shown.value} onPrevious={(earlier) => set(shown, earlier)} />
          {shown.value !== day && <Button icon="next" label={dateOfDay(day)} onClick={() => set(shown, day)} />}
          {view.room.seed && (
            <a class="button" href={addresses.daily(code)}>
              {t.daily.today}
            </a>
          )}
          <a class="text-button" href={addresses.invite(code)}>
            {t.daily.toTable}
          </a>
        </div>
      </div>
      {shown.value === day && <Sheets />}
    </main>
  );
}
