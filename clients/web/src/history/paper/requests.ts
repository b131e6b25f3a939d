import type { RoomClient } from '../../room/client/room-client';
import { addresses } from '../../shared/browser/page';
import { explain } from '../../shared/i18n/format';
import type { Strings } from '../../shared/i18n/languages';
import { isolate } from '../../shared/i18n/names';
import { bearing } from '../../shared/net/api';
import type { BadResults, ImportedResults, Problem } from '../../shared/protocol';

export const MOST_BYTES = 1 << 20;

export type Refusal = { code: Problem } & Partial<Omit<BadResults, 'code'>>;

/** `path` is `results` or `imports`, with a number or a query. */
export async function changePaper(
  client: RoomClient,
  method: 'POST' | 'PUT' | 'DELETE',
  path: string,
  body?: string,
): Promise<ImportedResults | Refusal> {
  if (new Blob([body ?? '']).size > MOST_BYTES) return { code: 'bad_results', fault: 'too_many' };
  try {
    const headers = bearing(client.roles.doorToken());
    const response = await fetch(addresses.api(client.code, path), { method, headers, body });
    return (await response.json()) as ImportedResults | Refusal;
  } catch {
    return { code: 'offline' };
  }
}

export function explainRefusal(t: Strings, { code, fault, cell = '' }: Refusal): string {
  if (!fault) return explain(t, code);
  const words = t.paper.faults[fault];
  return typeof words === 'string' ? words : words({ cell: isolate(cell) });
}

/** What is not UTF-8 is what Excel saves: UTF-16 with its mark, which the reader heeds, or Windows-1252. */
export async function textOf(file: Blob): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    return new Promise((resolve, reject) => {
      const reader = Object.assign(new FileReader(), { onload: () => resolve(String(reader.result)), onerror: reject });
      reader.readAsText(file, 'windows-1252');
    });
  }
}
