import { computed, effect, type ReadonlySignal } from '@preact/signals';
import type { RoomClient } from '../room/client/room-client';
import { nameOf } from '../room/view';
import { addresses, isVisible } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { withoutMarks } from '../shared/i18n/names';
import { markTurns } from './badge';
import { Looking } from './looking';
import { areNoticesOn, keepSubscribed } from './setting';
import { closeNotices, showNotice } from './worker';

/** The name of the player at this device whose turn it is. It is null in a game with one player. */
function calledName(client: RoomClient): ReadonlySignal<string | null> {
  return computed(() => {
    const isCalled = client.focus.isMyTurn.value && !client.state.isSolo.value;
    return isCalled ? nameOf({ players: client.state.players.value }, client.focus.mover.value) : null;
  });
}

/** Names the table in the tab, and marks the title and the icon while it is a player's turn here. */
function callByTitle(client: RoomClient): void {
  const icon = document.querySelector<HTMLLinkElement>('link[rel=icon]');
  const mover = calledName(client);

  effect(() => {
    const call = mover.value && `● ${strings.value.turn.yours({ name: mover.value })}`;
    document.title = [call, client.state.room.value?.name, 'Pasch'].filter(Boolean).join(' · ');
    icon?.setAttribute('href', (mover.value ? icon.dataset.turn : icon.dataset.idle) ?? '');
  });
}

function reportLooking(client: RoomClient): void {
  const looking = new Looking(client);
  const check = (): void => looking.setInFront(!document.hidden && document.hasFocus());
  for (const type of ['focus', 'blur', 'visibilitychange']) addEventListener(type, check);
  for (const type of ['pointerdown', 'pointermove', 'keydown']) addEventListener(type, () => looking.touch(), true);
  check();
}

function callByNotice(client: RoomClient): void {
  const mover = calledName(client);
  effect(() => {
    if (areNoticesOn.value && isVisible.value) closeNotices(client.code, 'all');
  });
  addEventListener('focus', () => areNoticesOn.value && closeNotices(client.code, 'all'));
  effect(() => {
    const name = mover.value;
    if (!areNoticesOn.peek() || !client.state.room.peek()) return;
    if (!name) closeNotices(client.code, 'turn');
    else if (document.hidden) showNotice(client.code, withoutMarks(strings.peek().turn.yours({ name })), true);
  });
}

/** Tells a player of their turn: in the tab, on an installed app's badge, and if they want by notice. */
export function startCalls(client: RoomClient): void {
  callByTitle(client);
  reportLooking(client);
  effect(() => {
    const isAlone = client.roles.isOwn.value && !client.roles.hasCompany.value;
    if (client.local.mine.value.length > 0)
      void markTurns(addresses, { [client.code]: client.focus.isMyTurn.value && !isAlone });
  });
  callByNotice(client);
  keepSubscribed(client);
}
