import { useEffect, useRef } from 'preact/hooks';
import { media } from '../../device/page';
import { strings } from '../../device/settings';
import type { PlayerId } from '../../protocol';
import { useRoom, useView } from '../context';
import { Sheet } from './sheet';

const hasRoomForTwo = media('(min-width: 1240px), (min-width: 780px) and (orientation: portrait)');

export function useShownSheets(): PlayerId[] {
  const { shown } = useRoom();
  if (hasRoomForTwo.value) return shown.pair.value;
  return shown.single.value ? [shown.single.value] : [];
}

export function Sheets() {
  const { table } = useRoom();
  const players = useShownSheets();
  const { turn } = useView();
  const element = useRef<HTMLElement>(null);
  const hasDouble = table.isMyTurn.value && turn !== null && turn.doubles.length > 0;
  useEffect(() => {
    if (hasDouble) element.current?.querySelector('button.double')?.scrollIntoView({ block: 'nearest' });
  }, [hasDouble]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={element} class="sheets" aria-label={strings.value.sheet.area} tabIndex={0}>
      {players.map((player) => (
        <Sheet key={player} player={player} offersMine={!hasRoomForTwo.value} />
      ))}
    </section>
  );
}
