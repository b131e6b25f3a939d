// An installed app's badge. The page and the service worker share this.
import type { Addresses } from '../shared/net/addresses';

/**
 * For each of these codes, whether it is this device's turn there. `isAll` forgets every other table. The badge counts
 * them. They are listed in a cache, one empty entry for each, because a worker has no localStorage.
 */
export async function markTurns(addresses: Addresses, turns: Record<string, boolean>, isAll = false): Promise<void> {
  if (!('setAppBadge' in navigator)) return;
  try {
    if (isAll) await caches.delete(addresses.root);
    const list = await caches.open(addresses.root);
    for (const [code, isMyTurn] of Object.entries(turns)) {
      const url = addresses.invite(code);
      await (isMyTurn ? list.put(url, new Response()) : list.delete(url));
    }
    await navigator.setAppBadge((await list.keys()).length);
  } catch {
    // Where the browser refuses the cache or the badge, there is no badge.
  }
}
