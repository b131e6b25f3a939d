import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { addresses, memory, store } from '../../device/page';
import { type Outcome, startOwnGame, type Wish } from '../../state/own-game';
import { roundOf } from '../../state/view';
import { allStrings } from '../all-strings';
import { useRoom } from '../context';
import { Connecting } from '../screens/connecting';

function OtherGame({ onResume, onReplace }: { onResume(): void; onReplace(): void }) {
  const t = allStrings.value;
  const { view } = useRoom();
  return (
    <main class="entry-page">
      <div class="paper card">
        <h1 class="message">{t.own.running}</h1>
        <p class="hint centred">{t.turn.round(...roundOf(view))}</p>
        <button type="button" class="button primary" onClick={onResume}>
          {t.own.resume}
        </button>
        <button type="button" class="button" onClick={onReplace}>
          {t.own.replace}
        </button>
      </div>
    </main>
  );
}

/** Stands in for the name box and the lobby while a game at one's own table is set up. */
export function Starting({ wish }: { wish: Wish }) {
  const room = useRoom();
  const otherGame = useSignal<'unknown' | 'inTheWay' | 'givenUp'>('unknown');
  const mayEnd = otherGame.value === 'givenUp';

  function showTable(): void {
    history.replaceState(history.state, '', location.pathname);
    room.wish.value = null;
  }

  function giveUp(): void {
    otherGame.value = 'givenUp';
  }

  function finish(outcome: Outcome): void {
    // Only a remembered table is given up for a new one, so that no fault can make table after table.
    if (outcome === 'unfit' && wish !== 'again' && room.table.hadSeat) {
      memory.update(room.table.code, { isOwn: false });
      location.replace(addresses.play(wish));
    } else if (outcome === 'busy') otherGame.value = 'inTheWay';
    else showTable();
  }

  useLayoutEffect(() => {
    const name = store.get('name') ?? allStrings.value.own.defaultName;
    return startOwnGame(room.table, { wish, name, mayEnd }, finish);
  }, [room, wish, mayEnd]);
  return otherGame.value === 'inTheWay' ? <OtherGame onResume={showTable} onReplace={giveUp} /> : <Connecting />;
}
