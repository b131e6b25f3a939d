import { strings } from '../../device/settings';
import type { Turn } from '../../protocol';
import { useRoom, useView } from '../context';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';
import { Actions } from './actions';
import { Dice } from './dice';
import { GiftPicker } from './gift-picker';
import { advice, headline, lastMove } from './prompt';
import { TurnClock } from './turn-clock';

/** The dice, and all that is done with them. */
export function Tray({ turn }: { turn: Turn }) {
  const t = strings.value;
  const { table, hand, open } = useRoom();
  const view = useView();
  const isMyTurn = table.isMyTurn.value;
  const isDeciding = isMyTurn && turn.awaits === 'move' && turn.throws > 0;
  const news = lastMove(t, table, view) || (isMyTurn ? t.turn.begin : '');
  return (
    <section class={classes('tray', { mine: isMyTurn })} aria-label={t.turn.area} data-step={turn.step}>
      <div class="tray-head">
        <h1>{headline(t, table, view)}</h1>
        {turn.deadline !== null && <TurnClock deadline={turn.deadline} />}
        {hand.canAskForHint.value && (
          <button
            type="button"
            class="text-button ask-hint"
            aria-keyshortcuts={t.help.keys.hint}
            onClick={() => open({ kind: 'hint', step: turn.step })}
          >
            <Icon name="bulb" />
            {t.hint.title}
          </button>
        )}
      </div>
      <p class={classes('prompt', { urgent: isDeciding && (hand.picked.value || turn.doubles.length > 0) })}>
        <span aria-live="polite">{isDeciding && advice(t, hand, view, turn)}</span>
        {!isDeciding && news}
      </p>
      {isMyTurn && turn.awaits === 'gift' ? (
        <GiftPicker key={turn.step} turn={turn} />
      ) : (
        <>
          <Dice turn={turn} />
          <Actions turn={turn} />
        </>
      )}
    </section>
  );
}
