import { strings } from '../../device/settings';
import type { PlayerId } from '../../protocol';
import { nameOf } from '../../state/view';
import { useRoom, useView } from '../context';
import { Avatar } from '../parts/avatar';
import { Leaf } from './blocks';
import { Cell } from './cell';
import { Tally } from './tally';

function SheetHead({ player, offersMine }: { player: PlayerId; offersMine: boolean }) {
  const t = strings.value.sheet;
  const { table, shown } = useRoom();
  const view = useView();
  const name = nameOf(view, player);
  const mine = shown.seated.value;
  const showMine = (): void => {
    shown.requested.value = mine;
  };
  return (
    <div class="sheet-head">
      <Avatar seed={player} name={name} bot={view.players[player]?.bot} />
      <h2 class="name">{name}</h2>
      {offersMine && mine && !table.isMine(player) && (
        <button type="button" class="text-button" onClick={showMine}>
          {t.mine}
        </button>
      )}
      {view.turn && <Tally count={view.players[player]?.bonus_throws ?? 0} />}
    </div>
  );
}

export function Sheet({ player, offersMine }: { player: PlayerId; offersMine: boolean }) {
  const view = useView();
  const { room, turn } = view;
  const sheet = view.sheets[player];
  if (!sheet) return null;
  const isWriting = room.rules.column_order === 'one_by_one' && turn?.player === player;
  return (
    <Leaf
      name={nameOf(view, player)}
      rules={room.rules}
      sheet={sheet}
      activeColumns={isWriting ? turn.columns : []}
      cell={(place) => <Cell player={player} place={place} />}
    >
      <SheetHead player={player} offersMine={offersMine} />
    </Leaf>
  );
}
