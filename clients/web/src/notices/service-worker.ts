// Served as notifications.js. It shows and closes notices, and opens the table when one is tapped. It caches no page.
import { Addresses, asksFor, codeIn } from '../shared/net/addresses';
import { markTurns } from './badge';
import { closeCards, dataOf, showCard, withCards } from './cards';
import type { Errand } from './errands';

declare const self: ServiceWorkerGlobalScope;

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

self.addEventListener('message', (event) => event.waitUntil(runErrand(event.data as Errand)));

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

function show({ room, kind = '', your_turn, title, body }: Push): Promise<void> {
  const isDaily = kind === 'daily';
  const url = addressOf(room) + (isDaily ? '?daily' : '');
  const data = { url, isTurn: your_turn === true && kind !== 'test' && !isDaily, isCall: !NO_CALLS.includes(kind) };
  return withCards(url, (earlier) => {
    // An open tab has announced this turn already, so the push takes that notice's place without a sound.
    const silent = kind === 'turn' && earlier.map(dataOf).some(({ isFromPage, isTurn }) => isFromPage && isTurn);
    closeCards(earlier);
    const options = { body, tag: isDaily ? url : room || 'pasch', renotify: !silent, silent };
    return showCard(title, data, options);
  });
}

/** A browser insists on a notice for as long as the push is handled. So a silent one stands in, and goes after that. */
async function withdraw({ room, title, body }: Push): Promise<void> {
  const url = addressOf(room);
  const tag = `${room} withdrawn`;
  await withCards(url, (cards) => {
    closeCards(cards.filter((card) => dataOf(card).isCall || dataOf(card).isTurn));
    return showCard(title, { url }, { body, tag, silent: true });
  });
  setTimeout(() => withCards(url, (cards) => closeCards(cards.filter((card) => card.tag === tag))), QUIET_CARD_MS);
}

/** A turn that a push has already announced gets no second notice from the page. */
function runErrand(errand: Errand): Promise<void> {
  const { room, isTurn } = errand;
  const url = addressOf(room);
  return withCards(url, async (cards) => {
    const turns = cards.filter((card) => dataOf(card).isTurn);
    if (errand.act === 'close') return closeCards(isTurn ? turns : cards);
    if (isTurn && turns.length > 0) return;
    closeCards(cards);
    await showCard(errand.title, { url, isTurn, isFromPage: true }, { tag: room });
  });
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
