import { allStrings } from '../all-strings';
import { useRoom } from '../context';

/** The switch in the Players dialog undoes it. */
export function HurryButton() {
  const { table } = useRoom();
  return (
    <button type="button" class="button" onClick={() => table.sendAsHost({ type: 'hurry', hurry: true })}>
      {allStrings.value.seat.hurryNow}
    </button>
  );
}
