import { useRoom } from '../room/context';
import { nameOf } from '../room/view';
import { strings } from '../shared/browser/settings';
import { cellName } from '../shared/i18n/format';
import { classes } from '../shared/ui/classes';
import { type PadCell, writtenAt } from './writing';

export function InkedEntry(props: { points: number; isFresh: boolean; written: { double: boolean } | undefined }) {
  const { points, isFresh, written } = props;
  const looks = { fresh: isFresh, written: written !== undefined, doubled: written?.double };
  return (
    <span class={classes('cell entry', looks)} title={written && strings.value.players.ownDice}>
      {points}
    </span>
  );
}

/** A filled cell of the present game. One that was written for own dice leads to its correction. */
export function FilledCell({ cell, points, isFresh }: { cell: PadCell; points: number; isFresh: boolean }) {
  const t = strings.value;
  const { roles, view, open } = useRoom();
  const written = writtenAt(view, cell);
  const entry = <InkedEntry points={points} isFresh={isFresh} written={written} />;
  if (!written || !roles.writesFor(cell.player)) return entry;
  const place = `${nameOf(view, cell.player)}, ${cellName(t, view.room.rules, cell)}`;
  return (
    <button
      type="button"
      class="pad-cell"
      aria-label={t.pad.correct({ place, points })}
      onClick={() => open({ kind: 'entry', ...cell })}
    >
      {entry}
    </button>
  );
}
