import { strings } from '../../device/settings';
import type { Turn } from '../../protocol';
import { POSITIONS } from '../../state/hand';
import { useRoom } from '../context';
import { classes } from '../parts/classes';
import { DieFace } from '../parts/die-face';

/** Thrown dice lie a little askew, the same way on every screen. */
const tilt = (position: number, face: number, throws: number): number =>
  ((position * 7 + face * 5 + throws * 3) % 17) - 8;

function Die({ turn, position }: { turn: Turn; position: number }) {
  const t = strings.value.turn;
  const { hand } = useRoom();
  const face = turn.dice[position] ?? 0;
  const isHeld = hand.held.value.includes(position);
  const latest = hand.settling.value;
  const isTumbling = face > 0 && latest?.type === 'rolled' && !latest.held.includes(position);
  return (
    <button
      type="button"
      class={classes('die', { blank: face === 0, tumbling: isTumbling })}
      style={{ '--tilt': `${face === 0 ? 0 : tilt(position, face, turn.throws)}deg`, '--position': position }}
      aria-label={face === 0 ? t.unthrown(position + 1) : t.die(position + 1, face)}
      aria-pressed={isHeld}
      aria-disabled={!hand.canHold.value}
      aria-keyshortcuts={String(position + 1)}
      data-held={t.held}
      data-letter={'PASCH'[position]}
      onClick={() => hand.toggleHold(position)}
    >
      <DieFace face={face} />
    </button>
  );
}

export function Dice({ turn }: { turn: Turn }) {
  return (
    <div class="dice">
      {POSITIONS.map((position) => (
        <Die key={position} turn={turn} position={position} />
      ))}
    </div>
  );
}
