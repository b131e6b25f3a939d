import { useEffect, useRef } from 'preact/hooks';
import { strings } from '../../device/settings';
import { nameOf, type Standing, standings } from '../../state/view';
import { useRoom, useView } from '../context';
import { Avatar } from '../parts/avatar';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';
import { useShownSheets } from './sheets';

const CROWD = 8;

function StandingRow({ player, place, total }: Standing) {
  const t = strings.value;
  const { table, shown } = useRoom();
  const view = useView();
  const { left, connected, bot, stand_in, hints = 0, bonus_throws = 0 } = view.players[player] ?? {};
  const name = nameOf(view, player);
  const isMover = view.turn?.player === player;
  const note = [
    left && t.players.left,
    bot && t.bots.tags[bot],
    stand_in && t.bots.standingIn,
    !connected && t.players.away,
    table.isMine(player) && t.players.you,
  ].find(Boolean);
  const request = (): void => {
    shown.requested.value = player;
  };
  return (
    <li>
      <button
        type="button"
        class={classes('standing', {
          mover: isMover,
          absent: left || !connected,
          winner: view.room.winners.includes(player),
        })}
        aria-pressed={useShownSheets().includes(player)}
        title={t.sheet.of(name)}
        onClick={request}
      >
        <span class="place">{place ? `${place}.` : '–'}</span>
        <Avatar seed={player} name={name} bot={bot ?? stand_in} />
        <bdi class="name">{name}</bdi>
        <span class="notes">
          {isMover && <span class="unseen">{t.players.moving}</span>}
          {note && <small>{note}</small>}
          {hints > 0 && (
            <small role="img" aria-label={t.hint.count(hints)} title={t.hint.count(hints)}>
              <Icon name="bulb" />
              {hints}
            </small>
          )}
          {view.turn && bonus_throws > 0 && (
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

/** Everyone by place. A tap brings that player's sheet to the top. */
export function Standings() {
  const view = useView();
  const element = useRef<HTMLOListElement>(null);
  const mover = view.turn?.player;
  useEffect(() => {
    if (mover) element.current?.querySelector('.mover')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [mover]);
  return (
    <ol
      ref={element}
      class={classes('standings', { crowded: view.room.seats.length > CROWD })}
      aria-label={strings.value.players.standings}
    >
      {standings(view).map((standing) => (
        <StandingRow key={standing.player} {...standing} />
      ))}
    </ol>
  );
}
