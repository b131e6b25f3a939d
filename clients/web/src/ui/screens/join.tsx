import { addresses, store } from '../../device/page';
import { strings } from '../../device/settings';
import { botIn } from '../../net/addresses';
import type { View } from '../../protocol';
import { nameOf } from '../../state/view';
import { useRoom } from '../context';
import { Avatar } from '../parts/avatar';
import { ClubButton } from '../parts/club-button';
import { DieFace } from '../parts/die-face';
import { NameForm } from '../parts/name-form';

const SHOWN_NAMES = 8;

function Company({ view }: { view: View }) {
  const t = strings.value;
  const present = [...view.room.seats, ...view.room.waiting].filter((player) => !view.players[player]?.left);
  if (present.length === 0)
    return <p class="hint centred">{botIn(location.search) ? t.join.againstBot : t.join.empty}</p>;
  return (
    <>
      <ul class="company" aria-label={t.join.present}>
        {present.slice(0, SHOWN_NAMES).map((player) => (
          <li key={player}>
            <Avatar seed={player} name={nameOf(view, player)} bot={view.players[player]?.bot} />
            <span class="name">{nameOf(view, player)}</span>
            {view.players[player]?.bot && <small>{t.bots.bot}</small>}
          </li>
        ))}
        {present.length > SHOWN_NAMES && <li class="rest">{t.players.more(present.length - SHOWN_NAMES)}</li>}
      </ul>
      {view.room.phase === 'playing' && <p class="hint centred">{t.join.running}</p>}
    </>
  );
}

/** It also works without a view: a room may have a free seat and no free place to watch. */
export function Join() {
  const t = strings.value.join;
  const { table } = useRoom();
  const view = table.view.value;
  return (
    <main class="entry-page">
      <div class="hero-dice">
        <DieFace face={5} />
        <DieFace face={5} />
      </div>
      <div class="paper card">
        <h1 class="centred">{t.title}</h1>
        {view && <Company view={view} />}
        <NameForm label={t.name} initial={store.get('name') ?? ''} onSeated={(name) => store.set('name', name)} />
      </div>
      <ClubButton />
      <a class="text-button" href={addresses.watch(table.code)}>
        {t.watch}
      </a>
    </main>
  );
}
