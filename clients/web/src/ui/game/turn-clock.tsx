import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { strings } from '../../device/settings';
import { countdown } from '../../i18n/format';
import { useRoom } from '../context';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';

const TICK_MS = 200;
const URGENT_SECONDS = 10;

export function TurnClock({ deadline }: { deadline: number }) {
  const t = strings.value;
  const { table } = useRoom();
  const seconds = useSignal(0);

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
      class={classes('turn-clock', { urgent: seconds.value <= URGENT_SECONDS })}
      role="timer"
      aria-label={t.turn.timeLeft}
    >
      <Icon name="clock" />
      {countdown(t, seconds.value)}
    </span>
  );
}
