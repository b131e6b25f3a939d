import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { strings } from '../../device/settings';
import { countdown, roughCountdown } from '../../i18n/format';
import { useRoom } from '../context';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';

const TICK_MS = 200;
const URGENT_SECONDS = 10;
const SLOW_TICK_MS = 5000;
const SLOW_URGENT_SECONDS = 300;

/** Without a connection the page cannot know whether the clock runs, and so shows no time. */
export function TurnClock({ deadline }: { deadline: number }) {
  const t = strings.value;
  const { table } = useRoom();
  const seconds = useSignal(0);
  const isKnown = table.canAct.value;
  const isSlow = table.isSlow.value;
  const isUrgent = seconds.value <= (isSlow ? SLOW_URGENT_SECONDS : URGENT_SECONDS);
  const format = isSlow ? roughCountdown : countdown;

  useLayoutEffect(() => {
    function tick(): void {
      seconds.value = Math.max(0, Math.ceil((deadline - table.serverNow()) / 1000));
    }
    tick();
    const timer = setInterval(tick, isSlow ? SLOW_TICK_MS : TICK_MS);
    return () => clearInterval(timer);
  }, [deadline, table, seconds, isSlow]);

  return (
    <span class={classes('turn-clock', { urgent: isKnown && isUrgent })} role="timer" aria-label={t.turn.timeLeft}>
      <Icon name="clock" />
      {isKnown ? format(t, seconds.value) : '–:––'}
    </span>
  );
}
