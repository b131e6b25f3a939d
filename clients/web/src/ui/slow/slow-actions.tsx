import { participantAmong, turnsToNudge } from '../../state/nudges';
import { allStrings } from '../all-strings';
import { useRoom } from '../context';
import { Reactions } from '../game/reactions';

/** The tray's buttons while a slow game waits for others: a nudge for those who are away, else the reactions. */
export function SlowActions() {
  const t = allStrings.value.slow;
  const { table, view } = useRoom();
  const me = participantAmong(view, table.mine.value);
  const turns = turnsToNudge(view);
  if (!me || turns.length === 0) return <Reactions />;
  const isDone = turns.every(({ nudged }) => nudged);
  return (
    <button
      type="button"
      class="button"
      aria-disabled={isDone || !table.canAct.value}
      onClick={() => isDone || table.sendAs(me, { type: 'nudge' })}
    >
      {isDone ? t.nudged : t.nudge}
    </button>
  );
}
