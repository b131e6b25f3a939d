// Served as notifications.js. It shows each push, and opens the table when a notice is tapped. It caches no page.
import { Addresses, asksFor, codeIn } from '../shared/net/addresses';
import { type CardData, cardsOf, dataOf, markTurns } from './cards';

declare const self: ServiceWorkerGlobalScope;
/** The build fills this in. */
declare const ICON: string;

interface Push {
  room?: string;
  kind?: string;
  your_turn?: boolean;
  title?: string;
  body?: string;
}

const NO_CALLS = ['knock', 'device', 'daily', 'test'];
const QUIET_CARD_MS = 3000;
const addresses = new Addresses(new URL('./', self.location.href).href);

// An earlier version, which an open tab would keep running, may not know of every kind of push.
self.addEventListener('install', () => self.skipWaiting());

self.addEventListener('push', (event) => {
  const push = contentOf(event);
  const { room, kind, your_turn = false } = push;
  const badge = room && kind !== 'test' && markTurns(addresses, { [room]: your_turn });
  event.waitUntil(Promise.allSettled([kind === 'withdrawn' ? withdraw(push) : show(push), badge]));
});

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(showTable(dataOf(event.notification).url ?? addresses.root));
});

/** Browsers end a subscription whose pushes show nothing, so even one that cannot be read gets a notice. */
function contentOf(event: PushEvent): Push {
  try {
    return { ...event.data?.json() };
  } catch {
    return {};
  }
}

const addressOf = (room?: string): string => (room ? addresses.invite(encodeURIComponent(room)) : addresses.root);

async function show({ room, kind = '', your_turn, title, body }: Push): Promise<void> {
  const isDaily = kind === 'daily';
  const url = addressOf(room) + (isDaily ? '?daily' : '');
  const earlier = await cardsOf(self.registration, url);
  // An open tab has announced this turn already, so the push takes that notice's place without a sound.
  const silent = kind === 'turn' && earlier.map(dataOf).some(({ isFromPage, isTurn }) => isFromPage && isTurn);
  for (const card of earlier) card.close();
  const data: CardData = {
    url,
    isTurn: your_turn === true && kind !== 'test' && !isDaily,
    isCall: !NO_CALLS.includes(kind),
  };
  const options = { body, tag: isDaily ? url : room || 'pasch', renotify: !silent, silent, icon: ICON, data };
  await self.registration.showNotification(title || 'Pasch', options);
}

/** A browser insists on a notice for as long as the push is handled. So a silent one stands in, and goes after that. */
async function withdraw({ room, title, body }: Push): Promise<void> {
  const url = addressOf(room);
  const tag = `${room} withdrawn`;
  for (const card of await cardsOf(self.registration, url)) {
    if (dataOf(card).isCall || dataOf(card).isTurn) card.close();
  }
  const data: CardData = { url };
  await self.registration.showNotification(title || 'Pasch', { body, tag, silent: true, icon: ICON, data });
  setTimeout(async () => {
    for (const card of await self.registration.getNotifications({ tag })) card.close();
  }, QUIET_CARD_MS);
}

/** A window that only watches the table is left alone, and its game of the day is a place of its own. */
async function showTable(url: string): Promise<void> {
  const tableOf = (address: string): string | null => codeIn(new URL(address).pathname);
  const isThere = (window: WindowClient): boolean =>
    window.url.startsWith(addresses.root) &&
    tableOf(window.url) === tableOf(url) &&
    !asksFor('watch', new URL(window.url).search) &&
    asksFor('daily', new URL(window.url).search) === asksFor('daily', new URL(url).search);
  const table = (await self.clients.matchAll({ type: 'window', includeUncontrolled: true })).find(isThere);
  await (table ? table.focus() : self.clients.openWindow(url));
}
