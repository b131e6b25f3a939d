import { signal } from '@preact/signals';
import { useRoom } from '../room/context';
import { canBeDealtIn, nameOf } from '../room/view';
import { strings } from '../shared/browser/settings';
import type { PlayerId } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button, IconButton } from '../shared/ui/controls';

/** By game and player. */
const declined = signal<string[]>([]);

/** The latecomer throws as they did before, or as all the others do. Where anyone has own dice, a second button offers the other way. */
export function DealInButtons({ player, class: looks }: { player: PlayerId; class: string }) {
  const t = strings.value;
  const { server, view, open } = useRoom();
  const deal = (own_dice: boolean) => (): void => {
    open(null);
    server.sendAsHost({ type: 'deal_in', player, own_dice });
  };
  const byHand = view.players[player]?.own_dice || view.room.seats.every((each) => view.players[each]?.own_dice);
  const otherWay = byHand ? t.late.onScreen : t.late.withOwnDice;
  return (
    <>
      <Button class={looks} label={t.late.dealIn} onClick={deal(byHand)} />
      {(view.room.values || byHand) && <Button class={looks} label={otherWay} onClick={deal(!byHand)} />}
    </>
  );
}

/** Tells the host of the first who waits, for as long as they can be dealt in. */
export function LatecomerBanner() {
  const t = strings.value;
  const { roles, view } = useRoom();
  const keyOf = (player: PlayerId): string => `${view.room.game} ${player}`;
  const player = view.room.waiting.find(
    (each) => canBeDealtIn(view, each) && view.players[each]?.connected && !declined.value.includes(keyOf(each)),
  );
  if (!player || !roles.isHost.value) return null;
  return (
    <div key={player} class="banner latecomer">
      <p>{t.late.hasCome({ name: nameOf(view, player) })}</p>
      <DealInButtons player={player} class="text-button" />
      <IconButton icon="close" label={t.close} onClick={() => set(declined, [...declined.value, keyOf(player)])} />
    </div>
  );
}
