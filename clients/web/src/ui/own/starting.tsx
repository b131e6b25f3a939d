import { useLayoutEffect } from 'preact/hooks';
import { addresses, memory, store } from '../../device/page';
import { type Outcome, startOwnGame, type Wish } from '../../state/own-game';
import { allStrings } from '../all-strings';
import { useRoom } from '../context';
import { Connecting } from '../screens/connecting';

/** Stands in for the name box and the lobby while a game at one's own table is set up. */
export function Starting({ wish }: { wish: Wish }) {
  const room = useRoom();
  useLayoutEffect(() => {
    function finish(outcome: Outcome): void {
      // Only a remembered table is given up for a new one, so that no fault can make table after table.
      if (outcome === 'unfit' && wish !== 'again' && room.table.hadSeat) {
        memory.update(room.table.code, { isOwn: false });
        location.replace(addresses.play(wish));
        return;
      }
      history.replaceState(history.state, '', location.pathname);
      room.wish.value = null;
    }
    return startOwnGame(room.table, wish, store.get('name') ?? allStrings.value.own.defaultName, finish);
  }, [room, wish]);
  return <Connecting />;
}
