import { useEffect, useRef } from 'preact/hooks';
import { strings } from '../../device/settings';
import type { PlayerId } from '../../protocol';
import { nameOf, nextAfter, type Standing, standingOf, standings } from '../../state/view';
import { useRoom, useView } from '../context';
import { Avatar } from '../parts/avatar';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';
import { useShownSheets } from './sheets';

/** With more, a phone's strip leaves out the avatars and the words that a mark can say. */
const ROOMY_SEATS = 2;

type Part = 'mover' | 'next' | null;

function StandingRow({ player, place, total, part, isShown }: Standing & { part: Part; isShown: boolean }) {
  const t = strings.value;
  const { table, shown } = useRoom();
  const view = useView();
  const { left, connected, bot, stand_in, hints = 0, bonus_throws = 0 } = view.players[player] ?? {};
  const name = nameOf(view, player);
  const isMover = part === 'mover';
  const note = [
    left && t.players.left,
    bot && t.bots.tags[bot],
    stand_in && t.bots.standingIn,
    !connected && t.players.away,
  ].find(Boolean);
  const aside = [part === 'next' && t.players.next, table.isMine(player) && t.players.you].filter(Boolean).join(', ');
  const request = (): void => {
    shown.requested.value = player;
  };
  return (
    <li>
      <button
        type="button"
        class={classes('standing', {
          mover: isMover,
          next: part === 'next',
          mine: table.isMine(player),
          absent: left || !connected,
          winner: view.room.winners.includes(player),
        })}
        aria-pressed={isShown}
        title={t.sheet.of(name)}
        onClick={request}
      >
        <span class="place">{place ? `${place}.` : '–'}</span>
        <Avatar seed={player} name={name} bot={bot ?? stand_in} />
        <span class="name">{name}</span>
        <span class="notes">
          {isMover && <span class="unseen">{t.players.moving}</span>}
          {note && <small>{note}</small>}
          {!note && aside && <small class="aside">{aside}</small>}
          {hints > 0 && (
            <small role="img" aria-label={t.hint.count(hints)} title={t.hint.count(hints)}>
              <Icon name="bulb" />
              {hints}
            </small>
          )}
          {view.room.phase === 'playing' && bonus_throws > 0 && (
            <small role="img" aria-label={t.bonusThrows(bonus_throws)}>
              <Icon name="gift" />
              {bonus_throws}
            </small>
          )}
        </span>
        <b class="score">{total}</b>
      </button>
    </li>
  );
}

/** Everyone: during a game in the order of play, and after it by place. A tap brings that player's sheet to the top. */
export function Standings() {
  const t = strings.value.players;
  const { table, view } = useRoom();
  const element = useRef<HTMLOListElement>(null);
  const shown = useShownSheets();
  const mover = table.mover.value;
  const next = mover && nextAfter(view, mover);
  const rows = mover ? view.room.seats.map((player) => standingOf(view, player)) : standings(view);
  useEffect(() => {
    if (mover) element.current?.querySelector('.mover')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [mover]);

  function partOf(player: PlayerId): Part {
    if (player === mover) return 'mover';
    return player === next ? 'next' : null;
  }

  return (
    <ol
      ref={element}
      class={classes('standings', { many: rows.length > ROOMY_SEATS })}
      aria-label={mover ? t.order : t.standings}
    >
      {rows.map((row) => (
        <StandingRow key={row.player} {...row} part={partOf(row.player)} isShown={shown.includes(row.player)} />
      ))}
    </ol>
  );
}
