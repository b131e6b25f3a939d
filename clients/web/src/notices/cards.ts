// The notices on this device's screen. Only the service worker touches them.

declare const self: ServiceWorkerGlobalScope;
/** The build fills this in. */
declare const ICON: string;

/** What is attached to a notice. */
interface CardData {
  /** Of its table. */
  url: string;
  isTurn?: boolean;
  /** It tells of the game, and not of the door or a test. */
  isCall?: boolean;
  isFromPage?: boolean;
}

export const dataOf = ({ data }: Notification): Partial<CardData> => (data as CardData | null) ?? {};

/**
 * Gives a job the notices of the table at `url`, since Safari ignores their tags. Jobs run one after the other: a
 * withdrawal must not overtake its call, and Chromium never again lists a notice that was appearing while it listed.
 */
export async function withCards(url: string, job: (cards: Notification[]) => Promise<void> | void): Promise<void> {
  await navigator.locks.request('pasch/cards', async () => {
    await job((await self.registration.getNotifications()).filter((card) => dataOf(card).url === url));
  });
}

export function closeCards(cards: Notification[]): void {
  for (const card of cards) card.close();
}

export function showCard(title: string | undefined, data: CardData, options: NotificationOptions): Promise<void> {
  return self.registration.showNotification(title || 'Pasch', { ...options, icon: ICON, data });
}
