import type { Problem, RoomCard } from '../protocol';
import type { Addresses } from './addresses';
import { fetchSoon } from './api';

export interface Seat {
  code: string;
  token: string;
}

export interface Found {
  now: number;
  rooms: (RoomCard | null)[];
}

/** Asks with each token in turn, since only some may count: a member's for a new link, an owner's for a deleted room. */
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
