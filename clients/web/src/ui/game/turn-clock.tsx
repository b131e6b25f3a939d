import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { strings } from '../../device/settings';
import { countdown } from '../../i18n/format';
import { useRoom } from '../context';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';

const TICK_MS = 200;
const URGENT_SECONDS = 10;

/** Without a connection the page cannot know whether the clock runs, and so shows no time. */
export function TurnClock({ deadline }: { deadline: number }) {
  const t = strings.value;
  const { table } = useRoom();
  const seconds = useSignal(0);
  const isKnown = table.canAct.value;

  useLayoutEffect(() => {
    function tick(): void {
      seconds.value = Math.max(0, Math.ceil((deadline - table.serverNow()) / 1000));
    }
    tick();
    const timer = setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, [deadline, table, seconds]);

  return (
    <span
      class={classes('turn-clock', { urgent: isKnown && seconds.value <= URGENT_SECONDS })}
      role="timer"
      aria-label={t.turn.timeLeft}
    >
      <Icon name="clock" />
      {isKnown ? countdown(t, seconds.value) : '–:––'}
    </span>
  );
}
