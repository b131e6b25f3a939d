import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { strings } from '../device/settings';
import { describeEvent, describeResult } from '../i18n/describe';
import type { View } from '../protocol';
import { useRoom } from './context';
import { headline } from './game/prompt';

const KEPT_LINES = 8;

/** Tells screen readers what happens at the table. */
export function Announcer() {
  const { table } = useRoom();
  const lines = useSignal<{ id: number; text: string }[]>([]);

  useLayoutEffect(() => {
    let lastId = 0;
    let announcedStep = table.view.value?.turn?.step;
    function say(view: View, news: string, needsOutlook: boolean): void {
      const t = strings.value;
      const outlook = view.turn ? headline(t, table, view) : describeResult(t, view);
      const text = needsOutlook ? `${news} ${outlook}`.trim() : news;
      if (text) lines.value = [...lines.value, { id: ++lastId, text }].slice(-KEPT_LINES);
      announcedStep = view.turn?.step;
    }
    const stopHappenings = table.happenings.on((happening) => {
      const { event, view } = happening;
      const isMove = event.type === 'started' || 'step' in event;
      say(view, describeEvent(strings.value, happening), isMove && event.type !== 'rolled');
    });
    // The game may have gone on while the connection was down.
    const stopSyncs = table.syncs.on(() => {
      const view = table.view.value;
      if (view && view.room.phase !== 'lobby') say(view, '', view.turn?.step !== announcedStep);
    });
    return () => {
      stopHappenings();
      stopSyncs();
    };
  }, [table, lines]);

  return (
    <div class="announcer unseen" role="log" aria-live="polite">
      {lines.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
