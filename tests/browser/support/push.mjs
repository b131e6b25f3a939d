// Stand-ins for the services that carry notices. Nothing here leaves loopback.
import { createECDH, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';

/** Accepts every request and notes it, as a push service or as ntfy. `statuses` answer the next ones instead. */
export async function startInbox() {
  const requests = [];
  const statuses = [];
  const listener = http.createServer(async (request, response) => {
    let body = '';
    for await (const chunk of request) body += chunk;
    requests.push({ path: request.url, body });
    response.writeHead(statuses.shift() ?? 201, { 'Retry-After': 600 }).end();
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${listener.address().port}`;
  return { requests, statuses, host, url: `http://${host}`, stop: () => listener.close().closeAllConnections() };
}

/** Runs in the page. The subscription outlasts a reload, like a real one. */
function fakePushManager({ base, keys }) {
  function current() {
    const stored = JSON.parse(localStorage.getItem('subscription'));
    return (
      stored && {
        endpoint: stored.endpoint,
        options: { applicationServerKey: new Uint8Array(stored.key).buffer },
        toJSON: () => ({ endpoint: stored.endpoint, keys }),
        unsubscribe: async () => localStorage.removeItem('subscription'),
      }
    );
  }
  PushManager.prototype.getSubscription = async () => current();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    const stored = { endpoint: `${base}/push/${crypto.randomUUID()}`, key: [...applicationServerKey] };
    localStorage.setItem('subscription', JSON.stringify(stored));
    return current();
  };
}

/** For `prepare`: the browser's subscriptions get endpoints under `base`. */
export function pushServiceAt(base) {
  const keys = {
    p256dh: createECDH('prime256v1').generateKeys('base64url'),
    auth: randomBytes(16).toString('base64url'),
  };
  return (page) => page.addInitScript(fakePushManager, { base, keys });
}

/** Hands pushes to the page's service worker all at once, as the browser does once it has decrypted them. */
export async function deliverPush(page, ...pushes) {
  const browser = await page.context().newCDPSession(page);
  const registered = once(browser, 'ServiceWorker.workerRegistrationUpdated');
  await browser.send('ServiceWorker.enable');
  const [{ registrations }] = await registered;
  const [{ registrationId, scopeURL }] = registrations;
  const { origin } = new URL(scopeURL);
  const texts = pushes.map((push) => (typeof push === 'string' ? push : JSON.stringify(push)));
  await Promise.all(
    texts.map((data) => browser.send('ServiceWorker.deliverPushMessage', { origin, registrationId, data })),
  );
}

/** Waits its turn like the worker's own jobs, for the reason that `cards.ts` gives. */
export function shownNotices(page) {
  return page.evaluate(async () => {
    const worker = await navigator.serviceWorker.ready;
    const notices = await navigator.locks.request('pasch/cards', () => worker.getNotifications());
    return notices.map(({ title, body, tag, renotify, data }) => ({ title, body, tag, renotify, url: data.url }));
  });
}

/** For `prepare`: `window.badge` follows the app's badge. */
export function watchBadge(page) {
  return page.addInitScript(() => {
    navigator.setAppBadge = async (count) => {
      window.badge = count;
    };
  });
}
