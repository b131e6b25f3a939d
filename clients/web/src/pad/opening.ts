import { effect, untracked } from '@preact/signals';
import type { RoomClient } from '../room/client/room-client';

/** For a page that was opened as the score pad: makes its player the host of a lobby, unless a game is running. */
export function openPad({ local, state, roles, server }: RoomClient): void {
  let hasClaimed = false;
  let isDone = false;
  effect(() => {
    const [me] = local.mine.value;
    const phase = state.room.value?.phase;
    if (isDone || !me || !server.canAct.value) return;
    isDone = phase === 'playing' || roles.isHost.value;
    untracked(() => {
      if (isDone && phase === 'finished') server.sendAsHost({ type: 'rematch' });
      if (!isDone && !hasClaimed) hasClaimed = server.sendAs(roles.member.value ?? me, { type: 'claim_host' });
    });
  });
}
