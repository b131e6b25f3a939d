// The way into `archive/`: all that only follows a game, and is not loaded before.
import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { strings } from '../device/settings';
import { useRoom } from './context';
import { Icon } from './parts/icon';
import { Complaint } from './parts/inputs';

type Archive = typeof import('./archive/archive');

const archive = signal<Archive | 'absent' | 'loading' | 'failed'>('absent');

function loadStyle(): Promise<unknown> {
  const href = document.documentElement.dataset.archiveStyle;
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload, onerror }));
  });
}

async function load(): Promise<void> {
  if (archive.value !== 'absent') return;
  archive.value = 'loading';
  try {
    const [loaded] = await Promise.all([import('./archive/archive'), loadStyle()]);
    archive.value = loaded;
  } catch {
    archive.value = 'failed';
  }
}

export function WithArchive({ children }: { children(archive: Archive): ComponentChildren }) {
  const t = strings.value;
  useEffect(() => void load(), []);
  if (typeof archive.value === 'object') return <>{children(archive.value)}</>;
  if (archive.value !== 'failed') return <p class="hint centred">{t.loading}</p>;
  // Browsers remember a failed import, and an upgraded server no longer has the file: only a reload helps.
  return (
    <>
      <Complaint text={t.problems.offline} />
      <button type="button" class="button" onClick={() => location.reload()}>
        {t.retry}
      </button>
    </>
  );
}

/** Drawn once the room has a finished game. */
export function ClubButton() {
  const { table, open } = useRoom();
  const room = table.view.value?.room;
  if (!room || room.game <= (room.phase === 'playing' ? 1 : 0)) return null;
  return (
    <button type="button" class="button" onClick={() => open({ kind: 'club' })}>
      <Icon name="crown" />
      {strings.value.club.title}
    </button>
  );
}
