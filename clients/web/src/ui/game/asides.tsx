import { useEffect, useMemo } from 'preact/hooks';
import { isVisible, memory } from '../../device/page';
import { describeEvent } from '../../i18n/describe';
import type { Happening } from '../../state/history';
import { Recap } from '../../state/recap';
import { allStrings } from '../all-strings';
import { useRoom } from '../context';
import { IconButton } from '../parts/icon';
import { NoticeOffer } from '../slow/notice-offer';

const SHOWN_MOVES = 4;

function isWorthTelling({ event }: Happening): boolean {
  return event.type !== 'round_closed' || event.gifts.length > 0;
}

function RecapCard({ moves, onClose }: { moves: Happening[]; onClose(): void }) {
  const t = allStrings.value;
  return (
    <section class="paper aside-card recap" aria-label={t.recap.title}>
      <div class="grow">
        <h2>{t.recap.title}</h2>
        {moves.length > SHOWN_MOVES && <small>{t.recap.earlier(moves.length - SHOWN_MOVES)}</small>}
        {moves.slice(-SHOWN_MOVES).map((move, line) => (
          <p key={line}>{describeEvent(t, move)}</p>
        ))}
      </div>
      <IconButton icon="close" label={t.close} onClick={onClose} />
    </section>
  );
}

/** At most one card on the sheets, and none while a player here has dice to enter. */
export function Asides() {
  const { table, view } = useRoom();
  const recap = useMemo(() => new Recap(table, memory, isVisible), [table]);
  useEffect(() => () => recap.close(), [recap]);
  if (table.isMyTurn.value && view.turn?.throws !== 0) return null;
  const moves = recap.moves.value.filter(isWorthTelling);
  if (moves.length > 0) return <RecapCard moves={moves} onClose={() => recap.dismiss()} />;
  return table.isSlow.value ? <NoticeOffer /> : null;
}
