import type { NotifiedSeats, NotifyRequest, Problem, RoomCard, Rules } from '../protocol';
import type { Addresses } from './addresses';

const PATIENCE_MS = 5000;

/** Gives up after a few seconds. By itself, a browser waits minutes on a stalled line. */
export function fetchSoon(url: string, request: RequestInit, patienceMs = PATIENCE_MS): Promise<Response> {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), patienceMs);
  return fetch(url, { ...request, signal: abort.signal });
}

/** Without a token, the header stays free for a proxy that asks for a password. */
export function bearing(token?: string | null): Record<string, string> {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/**
 * From outside the home network, a member needs no password. So if the server asks for one, each of `tokens`
 * is tried first.
 */
export async function createRoom(
  addresses: Addresses,
  options: { new_token: string; own: boolean; rules: Partial<Rules>; password?: string },
  tokens: string[],
): Promise<{ code: string } | { problem: Problem }> {
  try {
    for (const token of [null, ...tokens]) {
      const headers = { 'Content-Type': 'application/json', ...bearing(token) };
      const response = await fetchSoon(addresses.of('api/rooms'), {
        method: 'POST',
        headers,
        body: JSON.stringify(options),
      });
      const { code } = (await response.json()) as { code: string };
      if (code !== 'bad_password') return response.ok ? { code } : { problem: code as Problem };
    }
    return { problem: 'bad_password' };
  } catch {
    return { problem: 'offline' };
  }
}

/** The spare copy of this browser's seats; null if the server did not say. */
export async function fetchSpare(addresses: Addresses): Promise<string | null> {
  try {
    const response = await fetchSoon(addresses.of('api/seats'), {});
    return ((await response.json()) as { seats?: string }).seats ?? null;
  } catch {
    return null;
  }
}

/** A failure is ignored: the next visit writes it again. */
export async function keepSpare(addresses: Addresses, seats: string): Promise<void> {
  await fetch(addresses.of('api/seats/spare'), { method: 'PUT', body: seats })
    .then((response) => response.text())
    .catch(() => {});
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

export interface Seat {
  code: string;
  token: string;
}

export interface Found {
  now: number;
  rooms: (RoomCard | null)[];
}

/**
 * Asks with each token in turn, since only some may count: a member's for a new link, an owner's for a deleted room.
 */
export async function findRoom(
  addresses: Addresses,
  { code, tokens }: { code: string; tokens: string[] },
  restore = false,
): Promise<RoomCard | Problem> {
  try {
    for (const token of tokens) {
      const body = JSON.stringify({ token, restore });
      const response = await fetchSoon(addresses.api(code, 'find'), { method: 'POST', body });
      const answer = (await response.json()) as RoomCard;
      if (response.ok) return answer;
      if (answer.code !== 'room_not_found') return answer.code as Problem;
    }
    return 'room_not_found';
  } catch {
    return 'offline';
  }
}

/** Of seats that are all on one server: a card for each, or null. It is null as a whole if the server did not say. */
export async function findAll(addresses: Addresses, seats: Seat[]): Promise<Found | null> {
  try {
    const url = addresses.api(seats[0]?.code ?? '', 'find-all');
    const response = await fetchSoon(url, { method: 'POST', body: JSON.stringify({ seats }) });
    return response.ok ? ((await response.json()) as Found) : null;
  } catch {
    return null;
  }
}

/** The server waits this long at most for the answer to a test notice, and has a room to load for each seat. */
const NOTIFY_PATIENCE_MS = 20_000;

/** Of seats that are all on one server: changes where their notices go. */
export async function notifyAll(
  addresses: Addresses,
  seats: Seat[],
  request: NotifyRequest,
): Promise<NotifiedSeats | Problem> {
  try {
    const url = addresses.api(seats[0]?.code ?? '', 'notify-all');
    const body = JSON.stringify({ ...request, seats: seats.map(({ code, token }) => ({ code, token })) });
    const response = await fetchSoon(url, { method: 'POST', body }, NOTIFY_PATIENCE_MS);
    const answer: unknown = await response.json();
    return response.ok ? (answer as NotifiedSeats) : ((answer as { code?: Problem }).code ?? 'offline');
  } catch {
    return 'offline';
  }
}
