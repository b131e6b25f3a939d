import { useRoom } from '../context';
import { GiftPicker } from '../game/gift-picker';
import { useShortcuts } from '../game/keyboard';
import { hasRoomForTv, layout } from '../game/layout';
import { Sheets } from '../game/sheets';
import { Standings } from '../game/standings';
import { Tray } from '../game/tray';
import { WithExtras } from '../on-demand';
import { ChatPanel, hasRoomForChat } from '../panels/chat-panel';

export function Game() {
  const { table, input, watching } = useRoom();
  useShortcuts(input);
  if (watching && hasRoomForTv.value) return <WithExtras>{({ Tv }) => <Tv />}</WithExtras>;
  return (
    <main class="game" data-layout={layout.value}>
      <Tray />
      <Sheets />
      <GiftPicker />
      {table.isTogether.value && <WithExtras isOptional>{({ RoundReveal }) => <RoundReveal most={8} />}</WithExtras>}
      <Standings />
      {hasRoomForChat.value && !watching && <ChatPanel />}
    </main>
  );
}
