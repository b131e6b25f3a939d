import type { Signal } from '@preact/signals';
import { useRef } from 'preact/hooks';

/** They stay at the top of a dialog, and each opens at its beginning. */
export function Tabs<T extends string>({ labels, shown }: { labels: Record<T, string>; shown: Signal<T> }) {
  const element = useRef<HTMLDivElement>(null);
  const show = (tab: T) => (): void => {
    shown.value = tab;
    element.current?.parentElement?.scrollTo(0, 0);
  };
  return (
    <div ref={element} class="tabs archive-tabs">
      {(Object.keys(labels) as T[]).map((tab) => (
        <button key={tab} type="button" aria-pressed={shown.value === tab} onClick={show(tab)}>
          {labels[tab]}
        </button>
      ))}
    </div>
  );
}
