import type { Push, PushDevice } from '../state/subscriptions';
import { allWorkers, workerFor } from './worker';

/** A browser that cannot reach its push service may never answer. */
const PATIENCE_MS = 15_000;

function bytesOf(base64url: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64url.replace(/-/g, '+').replace(/_/g, '/'));
  return Uint8Array.from(text, (sign) => sign.charCodeAt(0));
}

function isFor({ options }: PushSubscription, key: Uint8Array): boolean {
  return new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0)).join() === key.join();
}

async function subscribe(code: string, key: string): Promise<Push> {
  const { pushManager } = await workerFor(code);
  const applicationServerKey = bytesOf(key);
  let subscription = await pushManager.getSubscription();
  if (!subscription || !isFor(subscription, applicationServerKey)) {
    await subscription?.unsubscribe();
    subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  }
  const { p256dh = '', auth = '' } = subscription.toJSON().keys ?? {};
  return { endpoint: subscription.endpoint, keys: { p256dh, auth } };
}

/** It never rejects. */
export async function unsubscribeAll(): Promise<string[]> {
  const endpoints: string[] = [];
  try {
    for (const { pushManager } of await allWorkers()) {
      const subscription = await pushManager.getSubscription();
      if (subscription) endpoints.push(subscription.endpoint);
      await subscription?.unsubscribe();
    }
  } catch {
    // The server can still be told of those that were found.
  }
  return endpoints;
}

export function pushDevice(code: string): PushDevice {
  return {
    async subscribe(key) {
      if (!('PushManager' in window)) return 'noPush';
      const timeout = new Promise<never>((_, giveUp) => setTimeout(giveUp, PATIENCE_MS));
      return Promise.race([subscribe(code, key), timeout]).catch(() => 'unreachable' as const);
    },
    unsubscribe: unsubscribeAll,
  };
}
