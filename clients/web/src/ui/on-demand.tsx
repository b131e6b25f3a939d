// What a first game does not need is a script of its own, loaded when a part of it is first drawn.
import { effect, signal, untracked } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { strings } from '../device/settings';
import { Complaint } from './parts/inputs';

type Extras = typeof import('./extras');

const extras = signal<Extras | 'absent' | 'loading' | 'failed'>('absent');

async function fetchExtras(): Promise<Extras> {
  const href = document.documentElement.dataset.extrasStyle;
  const style = new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload, onerror }));
  });
  const [script] = await Promise.all([import('./extras'), style]);
  return script;
}

export async function loadExtras(): Promise<void> {
  if (extras.value !== 'absent') return;
  extras.value = 'loading';
  extras.value = await fetchExtras().catch(() => 'failed' as const);
}

/** Runs `action` once, when the extras have come for whatever reason. */
export function whenExtrasArrive(action: (extras: Extras) => void): void {
  effect(() => {
    const loaded = extras.value;
    if (typeof loaded === 'object') untracked(() => action(loaded));
  });
}

export function WithExtras(props: { isOptional?: boolean; children(extras: Extras): ComponentChildren }) {
  const t = strings.value;
  useLayoutEffect(() => void loadExtras(), []);
  if (typeof extras.value === 'object') return <>{props.children(extras.value)}</>;
  if (props.isOptional) return null;
  if (extras.value !== 'failed') return <p class="hint centred">{t.loading}</p>;
  // Browsers remember a failed import, and an upgraded server no longer has the file: only a reload helps.
  return (
    <div class="stack">
      <Complaint text={t.problems.offline} />
      <button type="button" class="button" onClick={() => location.reload()}>
        {t.retry}
      </button>
    </div>
  );
}
