// The one setting for notices, and what this device makes of it.
import { computed, effect, signal, untracked } from '@preact/signals';
import type { RoomClient } from '../room/client/room-client';
import { addresses, memory, onWake, store } from '../shared/browser/page';
import { language, notifications } from '../shared/browser/settings';
import { notifyAll } from '../shared/net/api';
import { isIphoneOrIpad, type NoticeObstacle, noticeObstacle } from './obstacles';
import { type OwnSeat, Subscriptions } from './subscriptions';
import { pushDevice } from './worker';

const hasNotifications = 'Notification' in window && 'serviceWorker' in navigator;
const permission = signal(hasNotifications ? Notification.permission : null);

// The permission can change in the browser's settings, and the setting in another tab.
onWake(() => {
  if (hasNotifications) permission.value = Notification.permission;
});
addEventListener('storage', () => {
  notifications.value = store.get('notifications') === 'on' ? 'on' : 'off';
});

const device = {
  userAgent: navigator.userAgent,
  touchPoints: navigator.maxTouchPoints,
  isInstalled:
    ('standalone' in navigator && navigator.standalone === true) || matchMedia('(display-mode: standalone)').matches,
  isSecure: isSecureContext,
};

export const isApplePhone = isIphoneOrIpad(device);

/** Such an app shares no seats with Safari, but for those that iOS 17.2 or later has copied when it was added. */
export const isHomeScreenApp = isApplePhone && device.isInstalled;

export const obstacle = computed<NoticeObstacle | null>(() =>
  noticeObstacle({ ...device, permission: permission.value }),
);

export const areNoticesOn = computed<boolean>(
  () => notifications.value === 'on' && permission.value === 'granted' && !obstacle.value,
);

let openTable: RoomClient | null = null;

/** Those of the open table first. Where the browser stores nothing, only its sockets know them. */
function ownSeats(): OwnSeat[] {
  const stored = memory
    .allRooms()
    .flatMap(({ code, tokens, linked = [], phase }) =>
      tokens.map((token) => ({ code, token, isLinked: linked.includes(token), isBusy: phase === 'playing' })),
    );
  const open = (openTable?.local.sockets.peek() ?? []).flatMap(({ token, player }) => {
    const [code, own] = [openTable?.code ?? '', token.peek()];
    return own && player.peek() ? [{ code, token: own, isLinked: false, isBusy: true }] : [];
  });
  return [...open, ...stored.filter(({ token }) => open.every((seat) => seat.token !== token))];
}

export const subscriptions = new Subscriptions({
  store,
  device: pushDevice,
  send: (seats, request) => notifyAll(addresses, seats, request),
  seats: ownSeats,
  wantsPush: () => areNoticesOn.peek(),
  language: () => language.peek(),
});

/** From now on, the servers hear of every change of the seats, the setting and the language. */
export function keepSubscribed(table: RoomClient | null): void {
  openTable = table;
  effect(() => {
    void [memory.seatChanges.value, areNoticesOn.value, language.value, table?.local.mine.value];
    untracked(() => void subscriptions.update());
  });
  onWake(() => void subscriptions.update());
}

/** Browsers ask their user only in answer to a tap. */
export async function turnNoticesOn(): Promise<void> {
  notifications.value = 'on';
  if (permission.value !== 'granted') permission.value = await Notification.requestPermission();
  if (permission.value !== 'granted') notifications.value = 'off';
  await subscriptions.update();
}

export async function turnNoticesOff(): Promise<void> {
  notifications.value = 'off';
  await subscriptions.turnPushOff();
}
