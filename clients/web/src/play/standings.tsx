import { useEffect, useRef } from 'preact/hooks';
import { Avatar } from '../room/avatar';
import { useRoom } from '../room/context';
import { hasSeat, isAway, nextAfter, standingOf, standings } from '../room/view';
import { strings } from '../shared/browser/settings';
import { describeHandicap } from '../shared/i18n/describe';
import { percent } from '../shared/i18n/format';
import { isolate } from '../shared/i18n/names';
import type { PlayerId } from '../shared/protocol';
import { set, useByValue } from '../shared/signals';
import { classes } from '../shared/ui/classes';
import { Icon } from '../shared/ui/icon';
import { useShownSheets } from './sheet/sheets';

/** The player's chance to win, in percent. In the standings, the style sheet adds a bar. */
export function WinChance({ player }: { player: PlayerId }) {
  const { state } = useRoom();
  const chance = state.winChances.value?.[player];
  if (chance === undefined || state.players.value[player]?.left) return null;
  const figure = percent(chance, true);
  const label = `${strings.value.players.chance}: ${figure}`;
  return (
    <small class="win-chance" role="img" aria-label={label} title={label} style={{ '--share': chance }}>
      <span>
        <Icon name="crown" />
        {figure}
      </span>
    </small>
  );
}

/** With more, a phone's strip leaves out the avatars and the words that a mark can say. */
const ROOMY_SEATS = 2;

/** Each row follows only its own player, so that one move at a large table redraws one row. */
function StandingRow({ player, isNext, isShown }: { player: PlayerId; isNext: boolean; isShown: boolean }) {
  const t = strings.value;
  const { local, state, focus, view } = useRoom();
  const { place, total, seat, isMover, isInRound } = useByValue(
    () => ({
      ...standingOf(view, player),
      seat: view.players[player],
      isMover: focus.stillThrowing.value.includes(player),
      isInRound: state.isTogether.value && view.room.phase === 'playing',
    }),
    [player],
  );
  const { left, bot, stand_in, hints = 0, bonus_throws = 0 } = seat ?? {};
  const handicap = describeHandicap(t, seat?.handicap);
  const name = isolate(seat?.name ?? '?');
  // A place counts only closed rounds, and so would not fit a total that has this one in it.
  const isDone = isInRound && !isMover && !left;
  const note = [
    left && (hasSeat(seat) ? t.players.out : t.players.left),
    bot && t.bots.levels[bot].tag,
    stand_in && t.bots.standingIn,
    seat?.catching_up && t.late.catchingUp,
    isAway(seat) && t.players.away,
  ].find(Boolean);
  const aside = [isNext && t.players.next, local.isMine(player) && t.players.you].filter(Boolean).join(', ');
  const request = (): void => set(focus.watched, player);
  return (
    <li>
      <button
        type="button"
        class={classes('standing', {
          mover: isMover,
          next: isNext,
          done: isDone,
          mine: local.isMine(player),
          absent: left || isAway(seat),
          winner: view.room.winners.includes(player),
        })}
        aria-pressed={isShown}
        title={t.sheet.of({ name })}
        onClick={request}
      >
        {!isDone && !state.isSolo.value && <span class="place">{place ? `${place}.` : '–'}</span>}
        <Avatar seed={player} name={name} bot={bot ?? stand_in} />
        <span class="name">
          {isDone && <Icon name="check" />}
          {name}
        </span>
        <span class="notes">
          {isMover && <span class="unseen">{t.players.moving}</span>}
          {isDone && <span class="unseen">{t.players.done}</span>}
          {note && <small class="note">{note}</small>}
          {!note && aside && <small class="aside">{aside}</small>}
          {handicap && (
            <small role="img" aria-label={handicap} title={handicap}>
              <Icon name="star" />
            </small>
          )}
          {hints > 0 && (
            <small role="img" aria-label={t.hints({ n: hints })} title={t.hints({ n: hints })}>
              <Icon name="bulb" />
              {hints}
            </small>
          )}
          {view.room.phase === 'playing' && bonus_throws > 0 && (
            <small role="img" aria-label={t.bonusThrows({ n: bonus_throws })}>
              <Icon name="gift" />
              {bonus_throws}
            </small>
          )}
          <WinChance player={player} />
        </span>
        <b class="score">{total}</b>
      </button>
    </li>
  );
}

/** Everyone: during a game in the order of play, and after it by place. A tap brings that player's sheet to the top. */
export function Standings() {
  const t = strings.value.players;
  const { state, focus, view } = useRoom();
  const element = useRef<HTMLOListElement>(null);
  const shown = useShownSheets();
  const mover = focus.mover.value;
  const next = useByValue(() => focus.mover.value && nextAfter(view, focus.mover.value), []);
  const hasChances = useByValue(() => state.winChances.value !== null, []);
  const rows = mover ? view.room.seats : standings(view).map(({ player }) => player);

  useEffect(() => {
    const row = element.current?.children[state.room.value?.seats.indexOf(mover ?? '') ?? -1];
    row?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [mover]);

  return (
    <ol
      ref={element}
      class={classes('standings', { many: rows.length > ROOMY_SEATS, 'with-chances': hasChances })}
      aria-label={mover ? t.order : t.standings}
    >
      {rows.map((player) => (
        <StandingRow key={player} player={player} isNext={player === next} isShown={shown.includes(player)} />
      ))}
    </ol>
  );
}
