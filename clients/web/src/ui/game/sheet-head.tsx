import type { ComponentChildren } from 'preact';
import { strings } from '../../device/settings';
import type { PlayerId } from '../../protocol';
import { nameOf } from '../../state/view';
import { useRoom } from '../context';
import { Avatar } from '../parts/avatar';
import { Tally } from './tally';

export function SheetHead(props: { player: PlayerId; offersMine: boolean; children?: ComponentChildren }) {
  const { player } = props;
  const { table, view, shown } = useRoom();
  const name = nameOf(view, player);
  const mine = shown.seated.value;
  const bonusThrows = view.players[player]?.bonus_throws ?? 0;
  const hasTally = bonusThrows > 0 || !table.isSolo.value;
  const showMine = (): void => {
    table.watched.value = mine;
  };
  return (
    <div class="sheet-head">
      <Avatar seed={player} name={name} bot={view.players[player]?.bot} />
      <h2 class="name">{name}</h2>
      {props.offersMine && mine && !table.isMine(player) && (
        <button type="button" class="text-button" onClick={showMine}>
          {strings.value.sheet.mine}
        </button>
      )}
      {view.room.phase === 'playing' && hasTally && <Tally count={bonusThrows} />}
      {props.children}
    </div>
  );
}
