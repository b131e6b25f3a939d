import { effect, type ReadonlySignal } from '@preact/signals';
import { isVisible } from './page';

/** Keeps the screen on while `isNeeded`. Browsers offer that only over HTTPS, and end it when the page is hidden. */
export function keepScreenAwake(isNeeded: ReadonlySignal<boolean>): void {
  if (!('wakeLock' in navigator)) return;
  effect(() => {
    if (!isNeeded.value || !isVisible.value) return undefined;
    // A phone that saves its battery refuses.
    const lock = navigator.wakeLock.request('screen').catch(() => null);
    return () => void lock.then((held) => held?.release());
  });
}
