// A registration holds one push subscription, and each server behind a proxy has a key of its own. So each server gets
// a registration of static/notifications.js, with the start of its rooms' addresses as the scope.
import { serverOf } from '../net/addresses';
import { addresses } from './page';

function scopeOf(code: string): string {
  return serverOf(code) ? addresses.invite(serverOf(code)) : addresses.root;
}

/** Resolves once the worker runs, since only then can it subscribe and show notices. */
export async function workerFor(code: string): Promise<ServiceWorkerRegistration> {
  const scope = scopeOf(code);
  const registration = await navigator.serviceWorker.register(addresses.of('notifications.js'), { scope });
  const worker = registration.installing ?? registration.waiting;
  while (worker && !registration.active && worker.state !== 'redundant') {
    await new Promise((changed) => worker.addEventListener('statechange', changed, { once: true }));
  }
  return registration;
}

/** Not those of another program on this host. */
export async function allWorkers(): Promise<ServiceWorkerRegistration[]> {
  const registrations = await navigator.serviceWorker.getRegistrations();
  return registrations.filter(({ active }) => active?.scriptURL === addresses.of('notifications.js'));
}
