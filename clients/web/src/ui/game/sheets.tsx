import { useSignalEffect } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { strings } from '../../device/settings';
import type { PlayerId } from '../../protocol';
import { useRoom } from '../context';
import { Board } from './board';
import { hasRoomForTwoSheets, layout } from './layout';
import { Sheet } from './sheet';

export function useShownSheets(): PlayerId[] {
  const { view, shown } = useRoom();
  if (hasRoomForTwoSheets(view.room.rules.columns)) return shown.pair.value;
  return shown.single.value ? [shown.single.value] : [];
}

export function Sheets() {
  const { table, view, input, spotlight } = useRoom();
  const players = useShownSheets();
  const element = useRef<HTMLElement>(null);
  const isPlaying = view.room.phase === 'playing';

  // With large text the sheet scrolls, and what matters most must not be out of sight.
  useSignalEffect(() => {
    const hasDouble = table.isMyTurn.value && (table.turn.value?.doubles.length ?? 0) > 0;
    const sights = [
      input.picked.value && '[data-field][aria-pressed=true]',
      hasDouble && 'button.double',
      spotlight.entry.value && table.turn.value && '.fresh',
    ];
    const selector = sights.find(Boolean);
    if (!selector) return undefined;
    const frame = requestAnimationFrame(() =>
      element.current?.querySelector(selector)?.scrollIntoView({ block: 'nearest' }),
    );
    return () => cancelAnimationFrame(frame);
  });

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={element} class="sheets" aria-label={strings.value.sheet.area} tabIndex={0}>
      {players.map((player) =>
        isPlaying && layout.value === 'board' ? (
          <Board key={player} player={player} />
        ) : (
          <Sheet key={player} player={player} offersMine={players.length === 1} />
        ),
      )}
    </section>
  );
}
