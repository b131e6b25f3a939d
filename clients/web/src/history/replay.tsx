import { useSignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { POSITIONS } from '../play/tumble';
import { nameOf } from '../room/view';
import { strings } from '../shared/browser/settings';
import { describeEvent } from '../shared/i18n/describe';
import { markedName } from '../shared/i18n/format';
import type { GameRecord, PlayerId, Rolled, TableEvent, View } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button } from '../shared/ui/controls';
import { DieFace } from '../shared/ui/die-face';
import { Icon } from '../shared/ui/icon';
import { PastSheet } from './past-sheet';
import { throwsOf } from './record';
import { byTotal, turnByTurn, viewAfter } from './record-views';

const SHOWN_LEADERS = 4;

function Thrown({ thrown, showsHolds }: { thrown?: Rolled; showsHolds: boolean }) {
  return (
    <div class="replay-dice" aria-hidden="true">
      {POSITIONS.map((position) => (
        <span
          key={position}
          data-held={showsHolds && thrown?.held.includes(position) ? strings.value.turn.held : undefined}
        >
          <DieFace face={thrown?.dice[position] ?? 0} />
        </span>
      ))}
    </div>
  );
}

function Totals({ view, mover }: { view: View; mover: PlayerId }) {
  const t = strings.value;
  const shown = byTotal(view).filter((player, index) => index < SHOWN_LEADERS || player === mover);
  return (
    <ol class="legend" aria-label={t.players.standings}>
      {shown.map((player) => (
        <li key={player}>
          <span class="name">{markedName(t, nameOf(view, player), view.players[player]?.bot)}</span>{' '}
          {view.sheets[player]?.total}
        </li>
      ))}
    </ol>
  );
}

export function Replay(props: { record: GameRecord }) {
  const record = useMemo(() => turnByTurn(props.record), [props.record]);
  const t = strings.value;
  const { moves } = record;
  const played = useSignal(0);
  const count = played.value;
  const view = viewAfter(record, count);
  const event: TableEvent = moves[count - 1] ?? { type: 'started', player: record.starter };
  const isInTurn = ({ type }: TableEvent): boolean => ['rolled', 'scored', 'corrected'].includes(type);
  const [latest] = moves.slice(0, count).filter(isInTurn).slice(-1);
  const mover = (latest && 'player' in latest && latest.player) || record.starter;
  const isWritten = latest?.type === 'corrected' || (latest?.type === 'scored' && latest.written);
  const [thrown] = isWritten
    ? []
    : throwsOf({ ...record, moves: moves.slice(0, count) })
        .filter(({ player }) => player === mover)
        .slice(-1);
  const nextEntry = moves.findIndex(({ type }, index) => index >= count && type === 'scored') + 1 || moves.length;

  const goTo = (target: number): void => set(played, Math.max(0, Math.min(target, moves.length)));

  return (
    <div class="spread replay">
      <div class="stack">
        <Thrown thrown={thrown} showsHolds={event.type === 'rolled'} />
        <div class="button-row">
          <button
            type="button"
            class="button"
            aria-label={t.replay.previous}
            data-repeats
            aria-disabled={count === 0}
            onClick={() => goTo(count - 1)}
          >
            <Icon name="back" />
          </button>
          <button
            type="button"
            class="button"
            aria-label={t.replay.next}
            data-repeats
            aria-disabled={count === moves.length}
            onClick={() => goTo(count + 1)}
          >
            <Icon name="next" />
          </button>
          <Button
            label={t.replay.nextEntry}
            data-repeats
            aria-disabled={count === moves.length}
            onClick={() => goTo(nextEntry)}
          />
        </div>
        <input
          type="range"
          max={moves.length}
          value={count}
          aria-label={t.replay.move}
          onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
        />
        <p class="replay-words" aria-live="polite">
          <small>{t.replay.position({ n: count, total: moves.length })}</small>
          {describeEvent(t, { event, view })}
        </p>
        <Totals view={view} mover={mover} />
      </div>
      <PastSheet
        view={view}
        player={mover}
        fresh={event.type === 'scored' || event.type === 'corrected' ? event : undefined}
      />
    </div>
  );
}
