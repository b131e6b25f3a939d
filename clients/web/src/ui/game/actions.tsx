import { useLayoutEffect, useRef } from 'preact/hooks';
import { addresses } from '../../device/page';
import { strings } from '../../device/settings';
import type { Turn } from '../../protocol';
import { useRoom, useView } from '../context';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';

const REGULAR_THROWS = [1, 2, 3];

function ThrowsLeft({ turn }: { turn: Turn }) {
  return (
    <span class="throws-left">
      {REGULAR_THROWS.map((n) => (
        <i key={n} class={n <= turn.throws_left ? 'unused' : undefined} />
      ))}
      {strings.value.turn.throwsLeft(turn.throws_left)}
    </span>
  );
}

/** It keeps its place when the throws run out, so that one tap too many lands on it and does nothing. */
function ThrowButton({ turn }: { turn: Turn }) {
  const t = strings.value;
  const { hand } = useRoom();
  const element = useRef<HTMLButtonElement>(null);
  const isFirst = turn.throws === 0;
  const givesUpDouble = turn.doubles.length > 0;
  const again = givesUpDouble ? t.turn.giveUpDouble : t.turn.throwAgain;
  useLayoutEffect(() => {
    if (isFirst && document.activeElement === document.body) element.current?.focus();
  }, [isFirst]);
  return (
    <button
      ref={element}
      type="button"
      class={classes('button throw', {
        primary: !givesUpDouble,
        settling: hand.settling.value && turn.throws_left > 0,
      })}
      aria-disabled={!hand.canThrow.value}
      aria-keyshortcuts={t.help.keys.throw}
      onClick={() => hand.throwDice()}
    >
      {isFirst ? t.turn.throw : again}
      <ThrowsLeft turn={turn} />
    </button>
  );
}

function BonusButton() {
  const t = strings.value;
  const { hand } = useRoom();
  return (
    <button
      type="button"
      class="button aside bonus"
      aria-disabled={!hand.canSpendBonus.value}
      aria-keyshortcuts={t.help.keys.bonus}
      onClick={() => hand.spendBonusThrow()}
    >
      <span>
        <Icon name="gift" /> {hand.bonusThrows.value}
      </span>
      {t.turn.bonusThrow}
    </button>
  );
}

export function TakeBackButton() {
  const t = strings.value;
  const { table, hand } = useRoom();
  return (
    <button
      type="button"
      class="button aside"
      disabled={!table.canAct.value}
      aria-keyshortcuts={t.help.keys.takeBack}
      onClick={() => hand.takeBack()}
    >
      <Icon name="undo" />
      {t.turn.takeBack}
    </button>
  );
}

function Bystander({ turn }: { turn: Turn }) {
  const t = strings.value.join;
  const { table, watching } = useRoom();
  const isWaiting = useView().room.waiting.includes(table.me.value ?? '');
  return (
    <div class="bystander">
      {turn.awaits === 'move' && <ThrowsLeft turn={turn} />}
      {isWaiting && <span>{t.waiting}</span>}
      {watching && (
        <a class="text-button" href={addresses.invite(table.code)}>
          {t.takeSeat}
        </a>
      )}
    </div>
  );
}

export function Actions({ turn }: { turn: Turn }) {
  const { table, hand } = useRoom();
  const isMyTurn = table.isMyTurn.value;
  const mayTakeBack = table.isMine(turn.takeback);
  return (
    <div class="actions">
      {mayTakeBack && <TakeBackButton />}
      {isMyTurn && !mayTakeBack && hand.bonusThrows.value > 0 && <BonusButton />}
      {isMyTurn ? <ThrowButton turn={turn} /> : <Bystander turn={turn} />}
    </div>
  );
}
