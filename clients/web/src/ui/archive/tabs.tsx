import type { Signal } from '@preact/signals';
import { useRef } from 'preact/hooks';

/** They stay at the top of a dialog, and each opens at its beginning. One without a label is left out. */
export function Tabs<T extends string>({ labels, shown }: { labels: Record<T, string | undefined>; shown: Signal<T> }) {
  const element = useRef<HTMLDivElement>(null);
  const show = (tab: T) => (): void => {
    shown.value = tab;
    element.current?.parentElement?.scrollTo(0, 0);
  };
  const tabs = (Object.keys(labels) as T[]).filter((tab) => labels[tab]);
  return (
    <div ref={element} class="tabs archive-tabs">
      {tabs.map((tab) => (
        <button key={tab} type="button" aria-pressed={shown.value === tab} onClick={show(tab)}>
          {labels[tab]}
        </button>
      ))}
    </div>
  );
}
