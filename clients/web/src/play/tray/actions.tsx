import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useRoom } from '../../room/context';
import { nameOf, waitsForAbsent } from '../../room/view';
import { addresses } from '../../shared/browser/page';
import { strings } from '../../shared/browser/settings';
import { REACTION_TIME_MS } from '../../shared/browser/tap-guard';
import type { PlayerId, Turn } from '../../shared/protocol';
import { set } from '../../shared/signals';
import { classes } from '../../shared/ui/classes';
import { Button, IconButton } from '../../shared/ui/controls';
import { Icon } from '../../shared/ui/icon';
import { extraOnOffer } from '../offers';
import { WaitingActions } from './waiting-actions';

const REGULAR_THROWS = [1, 2, 3];

export function ThrowsLeft({ turn, isBrief }: { turn: Turn; isBrief?: boolean }) {
  return (
    <span class="throws-left">
      {REGULAR_THROWS.map((n) => (
        <i key={n} class={n <= turn.throws_left ? 'unused' : undefined} />
      ))}
      <span class={isBrief ? 'unseen' : undefined}>{strings.value.turn.throwsLeft({ n: turn.throws_left })}</span>
    </span>
  );
}

function ThrowButton({ turn }: { turn: Turn }) {
  const t = strings.value;
  const { server, input, hints } = useRoom();
  const element = useRef<HTMLButtonElement>(null);
  const isFirst = turn.throws === 0;
  const givesUpDouble = turn.doubles.length > 0;
  const again = givesUpDouble ? t.turn.giveUpDouble : t.turn.throwAgain;
  useLayoutEffect(() => {
    // It waits until the whole page is redrawn, which removes the field that had the focus.
    queueMicrotask(() => isFirst && document.activeElement === document.body && element.current?.focus());
  }, [isFirst]);
  return (
    <button
      ref={element}
      type="button"
      class={classes('button throw', {
        primary: !givesUpDouble && extraOnOffer(turn) === 0,
        advised: hints.isThrowDue(input.held.value) && turn.throws_left > 0,
      })}
      aria-disabled={!input.canThrow.value}
      aria-busy={server.pending.value === 'roll'}
      aria-keyshortcuts={t.keys.throw}
      onClick={() => input.throwDice()}
    >
      {isFirst ? t.turn.throw : again}
      <ThrowsLeft turn={turn} />
    </button>
  );
}

function BonusButton() {
  const t = strings.value;
  const { server, input, hints } = useRoom();
  return (
    <button
      type="button"
      class={classes('button aside bonus', {
        advised: hints.isThrowDue(input.held.value) && input.canSpendBonus.value,
      })}
      aria-disabled={!input.canSpendBonus.value}
      aria-busy={server.pending.value === 'roll' && input.canSpendBonus.value}
      aria-keyshortcuts={t.keys.bonus}
      onClick={() => input.spendBonusThrow()}
    >
      <span>
        <Icon name="gift" /> {input.bonusThrows.value}
      </span>
      {t.turn.bonusThrow}
    </button>
  );
}

/** Where several play at this device, it says whose entry it is. */
export function TakeBackButton() {
  const t = strings.value;
  const { focus, server, input, view } = useRoom();
  const name = focus.actedFor.value.length > 1 && nameOf(view, focus.takeback.value?.player ?? null);
  return (
    <button
      type="button"
      class="button aside"
      disabled={!server.canAct.value}
      aria-busy={server.pending.value === 'takeback'}
      aria-keyshortcuts={t.keys.takeBack}
      onClick={() => input.takeBack()}
    >
      {!name && <Icon name="undo" />}
      {t.turn.takeBack} {name && <span class="name">{name}</span>}
    </button>
  );
}

/** What the host can do about a mover who is away. */
function AbsentMoverActions({ player }: { player: PlayerId }) {
  const t = strings.value;
  const { server, view, open } = useRoom();
  const standIn = (): unknown => server.sendAsHost({ type: 'stand_in', player, level: 'medium' });
  return (
    <>
      <Button class="button remedy" icon="bot" label={t.bots.standInShort} onClick={standIn} />
      <IconButton
        icon="more"
        label={t.players.options({ name: nameOf(view, player) })}
        onClick={() => open({ kind: 'player', player })}
      />
    </>
  );
}

/** Another player's move can swap these buttons just as a finger comes down, so new ones ignore taps at first. */
function useIsArriving(content: string): boolean {
  const settled = useSignal(content);
  useLayoutEffect(() => {
    const timer = setTimeout(() => set(settled, content), REACTION_TIME_MS);
    return () => clearTimeout(timer);
  }, [content, settled]);
  return settled.value !== content;
}

export function Actions({ turn }: { turn: Turn }) {
  const { code, state, roles, focus, view, input, watching } = useRoom();
  const isMyTurn = focus.isMyTurn.value;
  const mayTakeBack = focus.takeback.value !== null;
  const isSlow = state.isSlow.value;
  const canReplaceMover = !isMyTurn && !isSlow && roles.isHost.value && waitsForAbsent(view);
  const isWaiting = !isMyTurn && !canReplaceMover && !watching;
  const isArriving = useIsArriving(`${isMyTurn} ${canReplaceMover}`) && (isMyTurn || canReplaceMover || isSlow);
  // The row has room for two buttons, so beside Take back there is only the throw that is due.
  const hasBonus = isMyTurn && input.bonusThrows.value > 0 && (!mayTakeBack || turn.throws_left === 0);
  if (isMyTurn && turn.awaits === 'gift') return <div class="actions" />;
  return (
    <div class={classes('actions', { arriving: isArriving })}>
      {mayTakeBack && <TakeBackButton />}
      {hasBonus && <BonusButton />}
      {isMyTurn && !(hasBonus && mayTakeBack) && <ThrowButton turn={turn} />}
      {canReplaceMover && <AbsentMoverActions player={turn.player} />}
      {isWaiting && <WaitingActions />}
      {watching && (
        <a class="text-button" href={addresses.invite(code)}>
          {strings.value.join.takeSeat}
        </a>
      )}
    </div>
  );
}
