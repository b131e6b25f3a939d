import { addresses } from './page';
import { notifications } from './settings';

/** Browsers offer neither over plain http. */
export const canNotify = 'Notification' in window && 'serviceWorker' in navigator;

/** Resolves to whether the browser and its user allow them. */
export async function enableNotifications(): Promise<boolean> {
  try {
    if ((await Notification.requestPermission()) !== 'granted') return false;
    await navigator.serviceWorker.register(addresses.of('notifications.js'));
    return true;
  } catch {
    return false;
  }
}

export async function notify(title: string): Promise<void> {
  if (!canNotify || notifications.peek() === 'off' || Notification.permission !== 'granted') return;
  const worker = await navigator.serviceWorker.getRegistration();
  for (const earlier of (await worker?.getNotifications({ tag: location.pathname })) ?? []) earlier.close();
  await worker?.showNotification(title, { tag: location.pathname, data: location.href });
}
