import { strings } from '../../device/settings';
import type { Turn } from '../../protocol';
import { extraOnOffer } from '../../state/offers';
import { useRoom } from '../context';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';
import { Actions, ThrowsLeft } from './actions';
import { Dice } from './dice';
import { advice, headline, news, outlook } from './prompt';
import { TurnClock } from './turn-clock';

function Prompt({ turn }: { turn: Turn }) {
  const t = strings.value;
  const { table, view, input } = useRoom();
  const isDeciding = table.isMyTurn.value && turn.awaits === 'move' && turn.throws > 0;
  return (
    <p
      class={classes('prompt', {
        urgent: isDeciding && (input.picked.value || turn.doubles.length > 0 || extraOnOffer(turn) > 0),
      })}
    >
      <b>{outlook(t, table, view, turn)}</b>{' '}
      <span aria-live="polite">{isDeciding && advice(t, input, view, turn)}</span>
      {!isDeciding && news(t, table, view, turn)}
    </p>
  );
}

/** The dice, and all that is done with them. Its height never changes, so that nothing moves under a finger. */
export function Tray() {
  const t = strings.value;
  const { table, view, input, open } = useRoom();
  const { turn } = view;
  if (!turn) return null;
  const isMyTurn = table.isMyTurn.value;
  return (
    <section class={classes('tray', { mine: isMyTurn })} aria-label={t.turn.area} data-step={turn.step}>
      <div class="tray-head">
        <h1>{headline(t, table, view)}</h1>
        {!isMyTurn && turn.awaits === 'move' && <ThrowsLeft isBrief turn={turn} />}
        {turn.deadline !== null && <TurnClock deadline={turn.deadline} />}
      </div>
      <Prompt turn={turn} />
      {input.canAskForHint.value && (
        <button
          type="button"
          class="text-button ask-hint"
          aria-keyshortcuts={t.keys.hint}
          onClick={() => open({ kind: 'hint', step: turn.step })}
        >
          <Icon name="bulb" />
          {t.titles.hint}
        </button>
      )}
      <Dice turn={turn} />
      <Actions turn={turn} />
    </section>
  );
}
