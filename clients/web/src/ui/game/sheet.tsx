import { useComputed } from '@preact/signals';
import type { PlayerId } from '../../protocol';
import { nameOf } from '../../state/view';
import { useRoom } from '../context';
import { Leaf } from './blocks';
import { Cell } from './cell';
import { isSideways, layout } from './layout';
import { SheetHead } from './sheet-head';

/** A player's whole sheet. */
export function Sheet({ player, offersMine }: { player: PlayerId; offersMine: boolean }) {
  const { table, view } = useRoom();
  // As text, so that a throw, which brings an equal list, does not redraw the sheet.
  const moversColumns = useComputed(() => view.turn?.columns.join('') ?? '').value;
  const { rules } = view.room;
  const sheet = view.sheets[player];
  if (!sheet) return null;
  const writable = table.mover.value === player ? [...moversColumns].map(Number) : [];
  return (
    <Leaf
      name={nameOf(view, player)}
      rules={rules}
      sheet={sheet}
      headStart={view.players[player]?.handicap?.points}
      isAbreast={layout.value === 'wide' || (layout.value === 'board' && (rules.columns === 1 || isSideways.value))}
      activeColumns={rules.column_order === 'one_by_one' ? writable : []}
      cell={(place) => <Cell player={player} place={place} isWritable={writable.includes(place.column)} />}
    >
      <SheetHead player={player} offersMine={offersMine} />
    </Leaf>
  );
}
