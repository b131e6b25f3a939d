import { useRoom } from '../context';
import { GiftPicker } from '../game/gift-picker';
import { useShortcuts } from '../game/keyboard';
import { hasRoomForTv, layout } from '../game/layout';
import { Sheets } from '../game/sheets';
import { Standings } from '../game/standings';
import { Tray } from '../game/tray';
import { hasRoomForTalk, Talk } from '../panels/talk';
import { Tv } from '../tv/tv';

export function Game() {
  const { hand, watching } = useRoom();
  useShortcuts(hand);
  if (watching && hasRoomForTv.value) return <Tv />;
  return (
    <main class="game" data-layout={layout.value}>
      <Tray />
      <Sheets />
      <GiftPicker />
      <Standings />
      {hasRoomForTalk.value && !watching && <Talk />}
    </main>
  );
}
