import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { strings } from '../device/settings';
import { describeEvent, describeResult } from '../i18n/describe';
import type { Happening } from '../state/history';
import { useRoom } from './context';
import { headline } from './game/prompt';

const KEPT_LINES = 8;

/** Tells screen readers what happens at the table. */
export function Announcer() {
  const { table } = useRoom();
  const lines = useSignal<{ id: number; text: string }[]>([]);

  useLayoutEffect(() => {
    let lastId = 0;
    function announce(happening: Happening): void {
      const t = strings.value;
      const { event, view } = happening;
      const isMove = event.type === 'started' || 'step' in event;
      const outlook = view.turn ? headline(t, table, view) : describeResult(t, view);
      const text = [describeEvent(t, happening), isMove && event.type !== 'rolled' && outlook]
        .filter(Boolean)
        .join(' ');
      if (text) lines.value = [...lines.value, { id: ++lastId, text }].slice(-KEPT_LINES);
    }
    return table.happenings.on(announce);
  }, [table, lines]);

  return (
    <div class="announcer unseen" role="log" aria-live="polite">
      {lines.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
