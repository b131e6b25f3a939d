import type { Problem, Rules } from '../protocol';
import type { Addresses } from './addresses';

const PATIENCE_MS = 5000;

/** A browser's own patience with a stalled line runs to minutes. */
function fetchSoon(url: string, request: RequestInit): Promise<Response> {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), PATIENCE_MS);
  return fetch(url, { ...request, signal: abort.signal });
}

export async function createRoom(
  addresses: Addresses,
  wish: { rules?: Partial<Rules>; password?: string },
): Promise<{ code: string } | { problem: Problem }> {
  try {
    const request = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(wish) };
    const response = await fetchSoon(addresses.of('api/rooms'), request);
    const { code } = (await response.json()) as { code: string };
    return response.ok ? { code } : { problem: code as Problem };
  } catch {
    return { problem: 'offline' };
  }
}

/** See `Platform.probe`. Statuses above 500 are how a proxy says that the server is down. */
export async function probeSocket(addresses: Addresses, code: string): Promise<string | null> {
  try {
    const response = await fetchSoon(addresses.of(`ws/${code}`), { cache: 'no-store' });
    const body: { code?: string } = await response.json().catch(() => ({}));
    return body.code ?? (response.status > 500 ? null : 'unknown');
  } catch {
    return null;
  }
}
