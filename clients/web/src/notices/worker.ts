// The page's side of service-worker.ts. A registration holds one push subscription, and each server behind a proxy has
// a key of its own. So each server gets a registration, with the start of its rooms' addresses as the scope.

import { addresses } from '../shared/browser/page';
import { serverOf } from '../shared/net/addresses';
import type { Errand } from './errands';
import type { Push, PushDevice } from './subscriptions';

/** Resolves once the worker runs, since only then can it subscribe and show notices. */
async function workerFor(server: string): Promise<ServiceWorkerRegistration> {
  const scope = server ? addresses.invite(server) : addresses.root;
  const registration = await navigator.serviceWorker.register(addresses.of('notifications.js'), { scope });
  const worker = registration.installing ?? registration.waiting;
  while (worker && !registration.active && worker.state !== 'redundant') {
    await new Promise((changed) => worker.addEventListener('statechange', changed, { once: true }));
  }
  return registration;
}

/** Not those of another program on this host. */
async function allWorkers(): Promise<ServiceWorkerRegistration[]> {
  const registrations = await navigator.serviceWorker.getRegistrations();
  return registrations.filter(({ active }) => active?.scriptURL === addresses.of('notifications.js'));
}

function send(errand: Errand): void {
  workerFor(serverOf(errand.room)).then(
    ({ active }) => active?.postMessage(errand),
    () => {},
  );
}

/** Shows a notice from the open tab, with no push service. */
export const showNotice = (room: string, title: string, isTurn: boolean): void =>
  send({ act: 'show', room, title, isTurn });

export const closeNotices = (room: string, which: 'all' | 'turn'): void =>
  send({ act: 'close', room, isTurn: which === 'turn' });

/** A browser that cannot reach its push service may never answer. */
const PATIENCE_MS = 15_000;

function bytesOf(base64url: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64url.replace(/-/g, '+').replace(/_/g, '/'));
  return Uint8Array.from(text, (sign) => sign.charCodeAt(0));
}

function isFor({ options }: PushSubscription, key: Uint8Array): boolean {
  return new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0)).join() === key.join();
}

async function subscribe(server: string, key: string, endedEndpoint?: string): Promise<Push | 'noPush'> {
  const { pushManager } = await workerFor(server);
  const applicationServerKey = bytesOf(key);
  let subscription = await pushManager.getSubscription();
  if (!subscription || !isFor(subscription, applicationServerKey) || subscription.endpoint === endedEndpoint) {
    await subscription?.unsubscribe();
    subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  }
  // Edge on Android hands out `permanently-removed.invalid` where it has no push.
  if (new URL(subscription.endpoint).hostname.endsWith('.invalid')) return 'noPush';
  const { p256dh = '', auth = '' } = subscription.toJSON().keys ?? {};
  return { endpoint: subscription.endpoint, keys: { p256dh, auth } };
}

export const pushDevice: PushDevice = {
  async subscribe(server, key, endedEndpoint) {
    // The worker needs locks, which Firefox got long after push.
    if (!('PushManager' in window && 'locks' in navigator)) return 'noPush';
    const timeout = new Promise<never>((_, giveUp) => setTimeout(giveUp, PATIENCE_MS));
    return Promise.race([subscribe(server, key, endedEndpoint), timeout]).catch(() => 'unreachable' as const);
  },
  async unsubscribeAll() {
    try {
      for (const { pushManager } of await allWorkers()) await (await pushManager.getSubscription())?.unsubscribe();
    } catch {
      // The servers are told all the same.
    }
  },
};
