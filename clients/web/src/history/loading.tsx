import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { RoomClient } from '../room/client/room-client';
import { useRoom } from '../room/context';
import { saveFile } from '../shared/browser/export';
import { addresses } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { explain } from '../shared/i18n/format';
import { bearing } from '../shared/net/api';
import type { Problem } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button, Complaint } from '../shared/ui/controls';

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 5000;
/** While a progress bar shows, it is updated at least this often. */
const PAUSE_WITH_PROGRESS_MS = 1000;

type Answer<T> = { data: T; problem?: undefined } | { data?: undefined; problem?: Problem };
type Loading<T> = Answer<T> & { progress?: number; retry(): void };

/** Only a closed table and the game of the day need the token. */
function fetchPast(client: RoomClient, path: string, signal?: AbortSignal): Promise<Response> {
  const token = client.state.room.value?.closed || client.state.room.value?.daily ? client.roles.doorToken() : null;
  return fetch(addresses.api(client.code, path), { signal, headers: bearing(token) });
}

/** Downloads a resource. A plain link could not carry the token that a closed table asks for. */
export async function savePast(client: RoomClient, path: string, name: string): Promise<void> {
  try {
    const response = await fetchPast(client, path);
    if (response.ok) saveFile(`pasch-${client.code}-${name}`, await response.blob());
    else client.events.emit('problem', ((await response.json()) as { code: Problem }).code);
  } catch {
    client.events.emit('problem', 'offline');
  }
}

/** Asks again for as long as the coach is busy. */
export async function fetchPatiently<T>(
  client: RoomClient,
  path: string,
  signal: AbortSignal,
  onProgress?: (share: number) => void,
): Promise<Answer<T>> {
  try {
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
      const response = await fetchPast(client, path, signal);
      const body: unknown = await response.json();
      if (response.ok) return { data: body as T };
      const { code, progress } = body as { code: Problem; progress?: number };
      if (code !== 'coach_busy') return { problem: code };
      if (progress !== undefined) onProgress?.(progress);
      if (progress && onProgress) pauseMs = Math.min(pauseMs, PAUSE_WITH_PROGRESS_MS);
      await new Promise((resume) => setTimeout(resume, pauseMs));
    }
  } catch {
    return { problem: 'offline' };
  }
}

/** A resource of the room. It has neither data nor a problem while it loads, and a reconnect mends a failure. */
export function useResource<T>(path: string): Loading<T> {
  const client = useRoom();
  const { events } = client;
  const answer = useSignal<Answer<T>>({});
  const progress = useSignal<number | undefined>(undefined);
  const needsAsking = answer.value.data === undefined && answer.value.problem === undefined;
  const retry = (): void => {
    if (answer.value.problem) answer.value = {};
  };
  useEffect(() => events.on({ sync: retry }));
  useEffect(() => {
    if (!needsAsking) return;
    const abort = new AbortController();
    const report = (share: number): void => set(progress, share);
    void fetchPatiently<T>(client, path, abort.signal, report).then((fetched) => {
      if (!abort.signal.aborted) answer.value = fetched;
    });
    return () => abort.abort();
  }, [path, answer, progress, needsAsking]);
  return { ...answer.value, progress: progress.value, retry };
}

/** Stands in for what has not come. */
export function Placeholder(props: { problem?: Problem; progress?: number; retry(): void; text?: string }) {
  const { problem, progress, retry, text } = props;
  const t = strings.value;
  if (!problem) {
    return (
      <p class="hint centred pending" role="status">
        {text ?? t.loading}
        {progress !== undefined && <progress value={progress} aria-label={text ?? t.loading} />}
      </p>
    );
  }
  return (
    <div class="stack">
      <Complaint text={explain(t, problem)} />
      <Button label={t.retry} onClick={retry} />
    </div>
  );
}
