import { Knocking } from '../club/knocks';
import { Avatar } from '../room/avatar';
import { useRoom } from '../room/context';
import { PastGamesButton } from '../room/panel-buttons';
import { hasSeat, nameOf } from '../room/view';
import { addresses, store } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { isolate } from '../shared/i18n/names';
import type { PlayerId, View } from '../shared/protocol';
import { DieFace } from '../shared/ui/die-face';
import { NameForm } from './name-form';

const SHOWN_NAMES = 8;

/** The name of a member who is away is a button, for when it is they who have come on a new phone. */
function Guest({ view, player }: { view: View; player: PlayerId }) {
  const { door } = useRoom();
  const { bot, name = '' } = view.players[player] ?? {};
  const content = (
    <>
      <Avatar seed={player} name={nameOf(view, player)} bot={bot} />
      <span class="name">{nameOf(view, player)}</span>
      {bot && <small>{strings.value.bots.bot}</small>}
    </>
  );
  if (!isAbsentMember(view, player)) return <li>{content}</li>;
  return (
    <li>
      <button type="button" onClick={() => door.ask(name)}>
        {content}
      </button>
    </li>
  );
}

function isAbsentMember({ room, players }: View, player: PlayerId): boolean {
  return room.game > 0 && players[player]?.member === true && !players[player].connected;
}

function Company({ view }: { view: View }) {
  const t = strings.value;
  const { phase, own, owners } = view.room;
  const present = [...view.room.seats, ...view.room.waiting].filter((player) => hasSeat(view.players[player]));
  if (present.length === 0) return <p class="hint centred">{t.join.empty}</p>;
  return (
    <>
      <ul class="company" aria-label={t.join.present}>
        {present.slice(0, SHOWN_NAMES).map((player) => (
          <Guest key={player} view={view} player={player} />
        ))}
        {present.length > SHOWN_NAMES && <li class="rest">{t.players.more({ n: present.length - SHOWN_NAMES })}</li>}
      </ul>
      {present.some((player) => isAbsentMember(view, player)) && <p class="hint centred">{t.door.tapYourName}</p>}
      {phase === 'playing' && (
        <p class="hint centred">
          {own && owners[0]
            ? t.join.waitsForOwner({ name: nameOf(view, owners[0]) })
            : view.room.takes_latecomers
              ? t.late.mayJoin
              : t.join.running}
        </p>
      )}
    </>
  );
}

/** It also works without a view: the door may be closed, or no place to watch be free. */
export function Join() {
  const t = strings.value.join;
  const { code, local, state, server, door } = useRoom();
  const view = state.view.value;
  const knock = door.knock.value;
  const farewell = local.farewell.value;
  const isShutOut = server.status.value === 'door_closed';
  const title = isShutOut ? strings.value.door.closed : t.title;
  return (
    <main class="entry-page">
      <div class="hero-dice">
        <DieFace face={5} />
        <DieFace face={5} />
      </div>
      {knock ? (
        <Knocking {...knock} />
      ) : (
        <div class="paper card">
          {farewell && (
            <p class="callout" role="status">
              {strings.value.door[farewell]}
            </p>
          )}
          <h1 class="centred">{view?.room.name ? isolate(view.room.name) : title}</h1>
          {view && <Company view={view} />}
          {isShutOut && <p class="hint centred">{strings.value.door.closedHint}</p>}
          <NameForm label={t.name} initial={store.get('name') ?? ''} onSeated={(name) => store.set('name', name)} />
        </div>
      )}
      <PastGamesButton />
      <a class="text-button" href={addresses.watch(code)}>
        {t.watch}
      </a>
    </main>
  );
}
