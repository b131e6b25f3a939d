// The parts of the page that a guest's first game does not need. Each is a script of its own, loaded when it is drawn.
import { signal } from '@preact/signals';
import type { ComponentChildren, FunctionComponent } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { strings } from '../device/settings';
import { Complaint } from './parts/inputs';

function onDemand<Part extends object>(
  fetchPart: () => Promise<Part>,
): FunctionComponent<{ isOptional?: boolean; children(part: Part): ComponentChildren }> {
  const part = signal<Part | 'absent' | 'loading' | 'failed'>('absent');

  async function load(): Promise<void> {
    if (part.value !== 'absent') return;
    part.value = 'loading';
    part.value = await fetchPart().catch(() => 'failed' as const);
  }

  return ({ isOptional, children }) => {
    const t = strings.value;
    useLayoutEffect(() => void load(), []);
    if (typeof part.value === 'object') return <>{children(part.value)}</>;
    if (isOptional) return null;
    if (part.value !== 'failed') return <p class="hint centred">{t.loading}</p>;
    // Browsers remember a failed import, and an upgraded server no longer has the file: only a reload helps.
    return (
      <div class="stack">
        <Complaint text={t.problems.offline} />
        <button type="button" class="button" onClick={() => location.reload()}>
          {t.retry}
        </button>
      </div>
    );
  };
}

async function fetchExtras(): Promise<typeof import('./extras')> {
  const href = document.documentElement.dataset.extrasStyle;
  const style = new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload, onerror }));
  });
  const [extras] = await Promise.all([import('./extras'), style]);
  return extras;
}

export const WithExtras = onDemand(fetchExtras);
export const WithEditor = onDemand(() => import('./lobby/rules-editor'));
