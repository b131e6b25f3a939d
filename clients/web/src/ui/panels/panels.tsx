import { strings } from '../../device/settings';
import { nameOf } from '../../state/view';
import { useRoom } from '../context';
import { Sheet } from '../game/sheet';
import { WithExtras } from '../on-demand';
import { Dialog } from '../parts/dialog';
import { ChatPanel } from './chat-panel';

/** Draws the open dialog, if any. */
export function Panels() {
  const t = strings.value;
  const { view, draft, panel: current, open } = useRoom();
  const panel = current.value;
  const close = (): void => open(null);
  switch (panel?.kind) {
    case 'help':
      return (
        <Dialog key="help" title={t.titles.help} onClose={close}>
          <WithExtras>{({ Help }) => <Help rules={draft.rules.value} />}</WithExtras>
        </Dialog>
      );
    case 'settings':
      return (
        <Dialog key="settings" title={t.titles.settings} onClose={close}>
          <WithExtras>{({ Settings }) => <Settings />}</WithExtras>
        </Dialog>
      );
    case 'players':
      return (
        <Dialog key="players" title={t.players.title} onClose={close}>
          <WithExtras>{({ Players }) => <Players />}</WithExtras>
        </Dialog>
      );
    case 'player':
      if (!view.players[panel.player]) return null;
      return (
        <Dialog key="player" title={nameOf(view, panel.player)} onClose={close}>
          <WithExtras>{({ SeatOptions }) => <SeatOptions player={panel.player} />}</WithExtras>
        </Dialog>
      );
    case 'hint': {
      const { turn } = view;
      if (turn?.step !== panel.step) return null;
      return (
        <Dialog key="hint" title={t.titles.hint} onClose={close}>
          <WithExtras>{({ HintPanel }) => <HintPanel turn={turn} />}</WithExtras>
        </Dialog>
      );
    }
    case 'sheet':
      return (
        <Dialog key="sheet" isLarge title={t.sheet.whole} onClose={close}>
          <Sheet player={panel.player} offersMine={false} />
        </Dialog>
      );
    case 'club':
      return (
        <Dialog key="club" isLarge title={t.titles.club} onClose={close}>
          <WithExtras>{({ Club }) => <Club />}</WithExtras>
        </Dialog>
      );
    case 'game':
      return (
        <Dialog
          key="game"
          isLarge
          title={t.titles.game(panel.game)}
          onBack={panel.isFromClub ? () => open({ kind: 'club' }) : undefined}
          onClose={close}
        >
          <WithExtras>{({ PastGame }) => <PastGame game={panel.game} initialTab={panel.tab} />}</WithExtras>
        </Dialog>
      );
    case 'chat':
      return (
        <Dialog title={t.chat.title} onClose={close}>
          <ChatPanel />
        </Dialog>
      );
    default:
      return panel && <WithExtras isOptional>{({ InnerPanels }) => <InnerPanels panel={panel} />}</WithExtras>;
  }
}
