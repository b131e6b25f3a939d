import { effect, untracked } from '@preact/signals';
import type { RoomClient } from '../room/client/room-client';

/**
 * For a page that was opened as the score pad: makes its player the host of a lobby, unless a game is running. A reload
 * does not repeat that, since the rematch would put an end to corrections.
 */
export function openPad({ local, state, roles, server }: RoomClient): void {
  let hasClaimed = false;
  let isDone = history.state?.hasOpenedPad === true;
  effect(() => {
    const [me] = local.mine.value;
    const phase = state.room.value?.phase;
    if (isDone || !me || !server.canAct.value) return;
    isDone = phase === 'playing' || roles.isHost.value;
    if (isDone) history.replaceState({ hasOpenedPad: true }, '');
    untracked(() => {
      if (isDone && phase === 'finished') server.sendAsHost({ type: 'rematch' });
      if (!isDone && !hasClaimed) hasClaimed = server.sendAs(roles.member.value ?? me, { type: 'claim_host' });
    });
  });
}
