import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { strings } from '../device/settings';
import { describeEvent, describeGift, recipientsOf } from '../i18n/describe';
import { explain } from '../i18n/format';
import type { TableEvent } from '../protocol';
import { useRoom } from './context';
import { Confetti } from './parts/confetti';
import { Icon } from './parts/icon';

const SHOWN_MS = 4000;
const SHOWN_AT_ONCE = 2;
const NEWS: TableEvent['type'][] = [
  'left',
  'handed_over',
  'host_changed',
  'reordered',
  'taken_back',
  'stand_in',
  'hinted',
];

interface Notice {
  kind: 'news' | 'problem' | 'gift';
  text: string;
}

function Gift({ text }: { text: string }) {
  return (
    <div class="notice gift" aria-hidden="true">
      <Confetti />
      <Icon name="gift" />
      <p>
        <b>{strings.value.gift.title}</b>
        {text}
      </p>
    </div>
  );
}

/** Passing messages. They never catch a tap, and screen readers get all but the problems from the announcer. */
export function Notices() {
  const { table } = useRoom();
  const notices = useSignal<(Notice & { id: number })[]>([]);

  useLayoutEffect(() => {
    let lastId = 0;
    function show(notice: Notice): void {
      const id = ++lastId;
      const others = notices.value.filter(({ kind, text }) => text !== notice.text && kind !== 'gift');
      notices.value = [...others, { ...notice, id }].slice(-SHOWN_AT_ONCE);
      setTimeout(() => {
        notices.value = notices.value.filter((other) => other.id !== id);
      }, SHOWN_MS);
    }
    const stopProblems = table.problems.on((problem) => {
      // A stale step is a double click or a second tab: the move was made, once.
      if (problem !== 'stale_step') show({ kind: 'problem', text: explain(strings.value, problem) });
    });
    const stopHappenings = table.happenings.on((happening) => {
      const { event } = happening;
      if (event.type === 'hinted' && table.isMine(event.player)) return;
      if (NEWS.includes(event.type)) show({ kind: 'news', text: describeEvent(strings.value, happening) });
      else if (recipientsOf(event).length > 0) show({ kind: 'gift', text: describeGift(strings.value, happening) });
    });
    return () => {
      stopProblems();
      stopHappenings();
    };
  }, [table, notices]);

  return (
    <div class="notices">
      {notices.value.map(({ id, kind, text }) => {
        if (kind === 'gift') return <Gift key={id} text={text} />;
        if (kind === 'problem')
          return (
            <p key={id} class="notice problem" role="alert">
              {text}
            </p>
          );
        return (
          <p key={id} class="notice" aria-hidden="true">
            {text}
          </p>
        );
      })}
    </div>
  );
}
