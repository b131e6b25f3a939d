import type { Problem, Rules } from '../protocol';
import type { Addresses } from './addresses';

export async function createRoom(
  addresses: Addresses,
  wish: { rules?: Partial<Rules>; password?: string },
): Promise<{ code: string } | { problem: Problem }> {
  try {
    const request = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(wish) };
    const response = await fetch(addresses.of('api/rooms'), request);
    const { code } = (await response.json()) as { code: string };
    return response.ok ? { code } : { problem: code as Problem };
  } catch {
    return { problem: 'offline' };
  }
}

export async function probeSocket(addresses: Addresses, code: string): Promise<string | null> {
  try {
    const response = await fetch(addresses.of(`ws/${code}`), { cache: 'no-store' });
    return ((await response.json()) as { code?: string }).code ?? null;
  } catch {
    return null;
  }
}
