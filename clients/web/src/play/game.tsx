import { ChatPanel, hasRoomForChat } from '../chat/chat-panel';
import { Pad, showsPad } from '../pad/pad';
import { Banners } from '../room/banners';
import { useRoom } from '../room/context';
import { useByValue } from '../shared/signals';
import { useShortcuts } from './keyboard';
import { layout } from './layout';
import { CardOnSheets } from './missed-cards';
import { RoundReveal } from './round-reveal';
import { Sheets } from './sheet/sheets';
import { Standings } from './standings';
import { OwedGift } from './tray/gift-picker';
import { Tray } from './tray/tray';

function DiceGame() {
  const { state, watching } = useRoom();
  return (
    <main class="game" data-layout={layout.value}>
      <Tray />
      <div class="sheet-side">
        <Banners />
        <Sheets />
        <OwedGift />
        {!state.room.value?.daily && <CardOnSheets />}
        {state.isTogether.value && <RoundReveal most={8} />}
      </div>
      <Standings />
      {hasRoomForChat.value && !watching && !state.isSolo.value && <ChatPanel />}
    </main>
  );
}

export function Game() {
  const room = useRoom();
  useShortcuts(room.input);
  return useByValue(() => showsPad(room), []) ? <Pad /> : <DiceGame />;
}
