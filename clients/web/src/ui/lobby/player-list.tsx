import { useSignal } from '@preact/signals';
import { addresses } from '../../device/page';
import { strings } from '../../device/settings';
import type { PlayerId } from '../../protocol';
import { nameOf } from '../../state/view';
import { useRoom, useView } from '../context';
import { Avatar } from '../parts/avatar';
import { Icon, IconButton } from '../parts/icon';
import { NameForm } from '../parts/name-form';

function PlayerRow({ player }: { player: PlayerId }) {
  const t = strings.value.players;
  const { table, open } = useRoom();
  const view = useView();
  const { left, connected } = view.players[player] ?? {};
  const name = nameOf(view, player);
  const notes = [
    table.isMine(player) && t.you,
    view.room.host === player && t.host,
    view.room.waiting.includes(player) && t.waiting,
    left ? t.left : !connected && t.away,
  ];
  const hasOptions = !left && (table.isMine(player) || table.isHost.value);
  return (
    <li class="row">
      <Avatar seed={player} name={name} />
      <span class="grow">
        <bdi class="name">{name}</bdi>
        <small>{notes.filter(Boolean).join(' · ')}</small>
      </span>
      {hasOptions && (
        <IconButton icon="more" label={t.options(name)} onClick={() => open({ kind: 'player', player })} />
      )}
    </li>
  );
}

function AddLocalPlayer() {
  const t = strings.value.players;
  const isOpen = useSignal(false);
  const toggle = (): void => {
    isOpen.value = !isOpen.value;
  };
  return (
    <>
      <button type="button" class="button" aria-expanded={isOpen.value} onClick={toggle}>
        <Icon name={isOpen.value ? 'close' : 'plus'} />
        {t.addLocal}
      </button>
      {isOpen.value && <NameForm label={t.localName} initial="" onSeated={toggle} />}
    </>
  );
}

/** Everyone with a seat, in seat order. */
export function PlayerList() {
  const { table, watching } = useRoom();
  const { seats, waiting } = useView().room;
  return (
    <>
      <ol class="rows players">
        {[...seats, ...waiting].map((player) => (
          <PlayerRow key={player} player={player} />
        ))}
      </ol>
      {watching ? (
        <a class="button" href={addresses.invite(table.code)}>
          {strings.value.join.takeSeat}
        </a>
      ) : (
        <AddLocalPlayer />
      )}
    </>
  );
}
