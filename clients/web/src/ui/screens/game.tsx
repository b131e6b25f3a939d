import { useRoom, useView } from '../context';
import { useShortcuts } from '../game/keyboard';
import { Sheets } from '../game/sheets';
import { Standings } from '../game/standings';
import { Tray } from '../game/tray';
import { hasRoomForTalk, Talk } from '../panels/talk';
import { RuleChanges } from '../parts/rule-changes';

export function Game() {
  const { hand, watching } = useRoom();
  const { room, turn } = useView();
  useShortcuts(hand);
  return (
    <main class="game">
      {turn && <Tray turn={turn} />}
      <RuleChanges rules={room.rules} />
      <Sheets />
      <Standings />
      {hasRoomForTalk.value && !watching && <Talk />}
    </main>
  );
}
