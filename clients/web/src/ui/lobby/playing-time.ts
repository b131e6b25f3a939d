import { strings } from '../../device/settings';
import { duration } from '../../i18n/format';
import type { Rules } from '../../protocol';
import { estimatedMinutes } from '../../state/house-rules';
import { useRoom } from '../context';

/** How many will play the next game, and how long that takes in either order. */
export function usePlayingTime(): { players: number; timeIn(order: Rules['turn_order']): string } {
  const { view, draft, attendance } = useRoom();
  const players = view.room.seats.length - attendance.sittingOut.value.length;
  const minutesIn = (turn_order: Rules['turn_order']): number =>
    estimatedMinutes({ ...draft.rules.value, turn_order }, players);
  return { players, timeIn: (order) => duration(strings.value, 60 * minutesIn(order)) };
}
