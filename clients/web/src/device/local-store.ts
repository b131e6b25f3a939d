import type { KeyValueStore } from '../state/memory';

/** localStorage under a prefix. Where the browser refuses it, the page works and forgets. */
export function localStore(prefix: string): KeyValueStore {
  function attempt<T>(action: () => T, otherwise: T): T {
    try {
      return action();
    } catch {
      return otherwise;
    }
  }
  return {
    get: (key) => attempt(() => localStorage.getItem(prefix + key), null),
    set: (key, value) =>
      attempt(
        () => (value === null ? localStorage.removeItem(prefix + key) : localStorage.setItem(prefix + key, value)),
        undefined,
      ),
    keys: () =>
      attempt(() => Object.keys(localStorage), [])
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length)),
  };
}
