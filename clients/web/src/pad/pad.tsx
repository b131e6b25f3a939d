import { RoundReveal } from '../play/round-reveal';
import { TakeBackButton } from '../play/tray/actions';
import { OwedGift } from '../play/tray/gift-picker';
import { headline, lastMove, roundHeadline } from '../play/tray/prompt';
import { TurnClock } from '../play/tray/tray';
import { Banners } from '../room/banners';
import { type RoomScope, useRoom } from '../room/context';
import { Toasts } from '../room/toasts';
import { nameOf } from '../room/view';
import { strings } from '../shared/browser/settings';
import { PadSheets } from './pad-sheets';
import { isByHand } from './writing';

/**
 * Whether this device shows the pad, and not the dice. It does for a turn with own dice that it has a hand in, and for
 * any if the server throws for nobody.
 */
export function showsPad({ local, roles, view }: RoomScope): boolean {
  if (!view.room.values) return false;
  const hasOwnDice = (player: string): boolean => view.players[player]?.own_dice === true;
  const keepsScore = (player: string): boolean =>
    roles.writesFor(player) && (local.isMine(player) || !view.players[player]?.connected);
  const { turn } = view;
  if (turn?.awaits === 'round') return view.room.seats.some(keepsScore);
  return isByHand(view, turn) && (view.room.seats.some(keepsScore) || view.room.seats.every(hasOwnDice));
}

function Status() {
  const t = strings.value;
  const room = useRoom();
  const { state, roles, focus, view, panel } = room;
  const mover = focus.mover.value;
  const name = nameOf(view, mover);
  const deadline = view.turn?.deadline;
  const whoThrows = state.isTogether.value ? roundHeadline(t, room, view) : t.turn.theirs({ name });
  return (
    <section class="tray pad-status" data-step={view.turn?.step}>
      <div class="tray-head">
        <h1>{view.turn?.late ? headline(t, room, view) : whoThrows}</h1>
        {deadline && <TurnClock deadline={deadline} />}
      </div>
      <p class="prompt">{lastMove(t, room, view) || (roles.writesFor(mover) && t.pad.how)}</p>
      {!panel.value && <Toasts />}
      <div class="actions">{focus.takeback.value && <TakeBackButton />}</div>
    </section>
  );
}

/** A game with own dice. */
export function Pad() {
  const { state } = useRoom();
  return (
    <main class="pad">
      <div class="sheet-side">
        <Banners />
        <PadSheets />
        <OwedGift />
        {state.isTogether.value && <RoundReveal most={8} />}
      </div>
      <Status />
    </main>
  );
}
