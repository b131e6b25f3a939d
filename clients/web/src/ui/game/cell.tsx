import { strings } from '../../device/settings';
import { cellName } from '../../i18n/format';
import type { PlayerId } from '../../protocol';
import type { Cell as Place } from '../../state/hand';
import { useRoom, useView } from '../context';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';

/** An open cell that the mover at this device can fill. */
function Offer({ place, points, isDouble }: { place: Place; points: number; isDouble: boolean }) {
  const t = strings.value;
  const { table, hand } = useRoom();
  const { rules } = useView().room;
  const isPicked = hand.isPicked(place);
  return (
    <button
      type="button"
      class={classes('cell', { double: isDouble, zero: points === 0 })}
      aria-label={`${cellName(t, rules, place)}: ${t.points(points)}${isDouble ? `, ${t.sheet.double}` : ''}`}
      aria-pressed={isPicked}
      aria-disabled={!table.canAct.value}
      data-field={place.field}
      data-row={rules.fields.indexOf(place.field)}
      data-column={place.column}
      onClick={() => hand.tap(place)}
    >
      {points}
      {isPicked && <Icon name="check" />}
    </button>
  );
}

/** Entries are in ink. What the dice would give is in pencil, and comes from the server like every score. */
export function Cell({ player, place }: { player: PlayerId; place: Place }) {
  const t = strings.value.sheet;
  const { table } = useRoom();
  const { sheets, turn } = useView();
  const { field, column } = place;
  const entry = sheets[player]?.columns[column]?.fields[field];
  if (entry !== undefined) {
    const last = table.history.lastEntry.value;
    const isFresh = turn !== null && last?.player === player && last.field === field && last.column === column;
    return <span class={classes('cell entry', { fresh: isFresh })}>{entry}</span>;
  }

  const points = turn?.player === player && turn.columns.includes(column) ? turn.options[field] : undefined;
  if (!turn || points === undefined) return <span class="unseen">{t.open}</span>;
  const isDouble = turn.doubles.includes(field);
  if (table.isMyTurn.value) return <Offer place={place} points={points} isDouble={isDouble} />;
  return (
    <span class={classes('cell preview', { double: isDouble })}>
      <span class="unseen">{t.wouldGive} </span>
      {points}
    </span>
  );
}
