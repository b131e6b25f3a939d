import { useLayoutEffect, useRef } from 'preact/hooks';
import { addresses } from '../../device/page';
import { strings } from '../../device/settings';
import type { PlayerId, Turn } from '../../protocol';
import { nameOf, waitsForAbsent } from '../../state/view';
import { useRoom } from '../context';
import { classes } from '../parts/classes';
import { Icon, IconButton } from '../parts/icon';
import { Reactions } from './reactions';

const REGULAR_THROWS = [1, 2, 3];

export function ThrowsLeft({ turn, isBrief }: { turn: Turn; isBrief?: boolean }) {
  return (
    <span class="throws-left">
      {REGULAR_THROWS.map((n) => (
        <i key={n} class={n <= turn.throws_left ? 'unused' : undefined} />
      ))}
      <span class={isBrief ? 'unseen' : undefined}>{strings.value.turn.throwsLeft(turn.throws_left)}</span>
    </span>
  );
}

/** It keeps its place when the throws run out, so that one tap too many lands on it and does nothing. */
function ThrowButton({ turn }: { turn: Turn }) {
  const t = strings.value;
  const { table, hand } = useRoom();
  const element = useRef<HTMLButtonElement>(null);
  const isFirst = turn.throws === 0;
  const givesUpDouble = turn.doubles.length > 0;
  const again = givesUpDouble ? t.turn.giveUpDouble : t.turn.throwAgain;
  useLayoutEffect(() => {
    // Once the rest is drawn too, and the field that had the focus is gone.
    queueMicrotask(() => isFirst && document.activeElement === document.body && element.current?.focus());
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
      aria-busy={table.pending.type.value === 'roll'}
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
      aria-busy={table.pending.type.value === 'takeback'}
      aria-keyshortcuts={t.help.keys.takeBack}
      onClick={() => hand.takeBack()}
    >
      <Icon name="undo" />
      {t.turn.takeBack}
    </button>
  );
}

/** What the host can do about a mover who is away. */
function Remedies({ player }: { player: PlayerId }) {
  const t = strings.value;
  const { table, view, open } = useRoom();
  const standIn = (): unknown => table.sendAsHost({ type: 'stand_in', player, level: 'medium' });
  return (
    <>
      <button type="button" class="button remedy" onClick={standIn}>
        <Icon name="bot" />
        {t.bots.standInShort}
      </button>
      <IconButton
        icon="more"
        label={t.players.options(nameOf(view, player))}
        onClick={() => open({ kind: 'player', player })}
      />
    </>
  );
}

function WhileWaiting({ turn }: { turn: Turn }) {
  const { table, view, watching } = useRoom();
  if (watching) {
    return (
      <a class="text-button" href={addresses.invite(table.code)}>
        {strings.value.join.takeSeat}
      </a>
    );
  }
  return table.isHost.value && waitsForAbsent(view) ? <Remedies player={turn.player} /> : <Reactions />;
}

export function Actions({ turn }: { turn: Turn }) {
  const { table, hand } = useRoom();
  const isMyTurn = table.isMyTurn.value;
  const mayTakeBack = table.isMine(turn.takeback);
  if (isMyTurn && turn.awaits === 'gift') return <div class="actions" />;
  return (
    <div class="actions">
      {mayTakeBack && <TakeBackButton />}
      {isMyTurn && !mayTakeBack && hand.bonusThrows.value > 0 && <BonusButton />}
      {isMyTurn ? <ThrowButton turn={turn} /> : <WhileWaiting turn={turn} />}
    </div>
  );
}
