import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useRoom } from '../../room/context';
import { nameOf, restoredAt } from '../../room/view';
import { strings } from '../../shared/browser/settings';
import { markedName } from '../../shared/i18n/format';
import type { PlayerId, Turn } from '../../shared/protocol';
import { Button, ToggleKey } from '../../shared/ui/controls';
import { TakeBackButton } from './actions';

/** `children` is the way back. */
export function GiftPicker(props: {
  recipients: PlayerId[];
  onGive(to: PlayerId[]): void;
  children: ComponentChildren;
}) {
  const { recipients } = props;
  const t = strings.value.giving;
  const { server, view } = useRoom();
  const element = useRef<HTMLFieldSetElement>(null);
  const chosen = useSignal<PlayerId[]>([]);
  const needed = view.room.rules.gift_policy === 'split' ? 2 : 1;
  const staying = recipients.filter((player) => !view.players[player]?.left);
  const isComplete = chosen.value.length === needed && server.canAct.value;
  useLayoutEffect(() => element.current?.querySelector('input')?.focus(), []);

  function choose(player: PlayerId, isChosen: boolean): void {
    chosen.value = isChosen
      ? [...chosen.value, player].slice(-needed)
      : chosen.value.filter((other) => other !== player);
  }

  function give(): void {
    if (isComplete) props.onGive(needed === 1 ? [...chosen.value, ...chosen.value] : chosen.value);
  }

  return (
    <section class="paper gift-card" aria-label={strings.value.gift.title}>
      <fieldset ref={element} class="gift-picker">
        <legend>{needed === 1 ? t.pickOne : t.pickTwo}</legend>
        <div class="keys wrapped">
          {(staying.length >= needed ? staying : recipients).map((player) => (
            <ToggleKey
              key={player}
              label={markedName(strings.value, nameOf(view, player), view.players[player]?.bot)}
              note={strings.value.points({ n: view.sheets[player]?.total ?? 0 })}
              value={chosen.value.includes(player)}
              onChange={(isChosen) => choose(player, isChosen)}
            />
          ))}
        </div>
      </fieldset>
      <div class="actions">
        {props.children}
        <Button
          class="button primary"
          icon="gift"
          label={t.give}
          aria-disabled={!isComplete}
          aria-busy={server.pending.value === 'gift'}
          onClick={give}
        />
      </div>
    </section>
  );
}

/** For a gift that this device has to pick. It lies on top of the sheets, so that the dice of the double stay in view. */
export function OwedGift() {
  const { focus, server, view } = useRoom();
  const isOwed = (turn: Turn | null | undefined): turn is Turn =>
    turn?.awaits === 'gift' && focus.actedFor.value.includes(turn.player);
  const turn = [view.turn, ...(view.room.values ? Object.values(view.turns) : [])].find(isOwed);
  if (!turn) return null;
  const { player, step } = turn;
  return (
    <GiftPicker
      key={`${restoredAt(view.room)} ${step}`}
      recipients={turn.recipients}
      onGive={(to) => server.sendFor(player, { type: 'gift', step, to })}
    >
      {focus.takeback.value?.player === player && <TakeBackButton />}
    </GiftPicker>
  );
}
