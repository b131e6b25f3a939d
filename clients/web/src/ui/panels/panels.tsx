import { strings } from '../../device/settings';
import { type Panel, useRoom } from '../context';
import { Sheet } from '../game/sheet';
import { WithArchive } from '../on-demand';
import { Dialog } from '../parts/dialog';
import { ChatPanel } from './chat-panel';
import { HelpPanel } from './help';
import { HintPanel } from './hint';
import { PlayerPanel, PlayersPanel, SeatPanel } from './players';
import { SettingsPanel } from './settings';

function ConfirmPanel({ label, question, action }: Extract<Panel, { kind: 'confirm' }>) {
  const { open } = useRoom();
  function confirm(): void {
    open(null);
    action();
  }
  return (
    <Dialog title={label} onClose={() => open(null)}>
      <p>{question}</p>
      <div class="button-row">
        <button type="button" class="button" onClick={() => open(null)}>
          {strings.value.cancel}
        </button>
        <button type="button" class="button danger" onClick={confirm}>
          {label}
        </button>
      </div>
    </Dialog>
  );
}

/** Draws the open dialog, if any. */
export function Panels() {
  const t = strings.value;
  const { view, draft, panel: current, open } = useRoom();
  const panel = current.value;
  const close = (): void => open(null);
  switch (panel?.kind) {
    case 'help':
      return <HelpPanel rules={draft.rules.value} onClose={close} />;
    case 'settings':
      return <SettingsPanel onClose={close} />;
    case 'players':
      return <PlayersPanel />;
    case 'player':
      return <PlayerPanel player={panel.player} />;
    case 'confirm':
      return <ConfirmPanel {...panel} />;
    case 'hint':
      return view.turn?.step === panel.step ? <HintPanel turn={view.turn} /> : null;
    case 'sheet':
      return (
        <Dialog key="sheet" isLarge title={t.sheet.whole} onClose={close}>
          <Sheet player={panel.player} offersMine={false} />
        </Dialog>
      );
    case 'club':
      return (
        <Dialog key="club" isLarge title={t.club.title} onClose={close}>
          <WithArchive>{({ Club }) => <Club />}</WithArchive>
        </Dialog>
      );
    case 'game':
      return (
        <Dialog
          key="game"
          isLarge
          title={t.club.game(panel.game)}
          onBack={panel.isFromClub ? () => open({ kind: 'club' }) : undefined}
          onClose={close}
        >
          <WithArchive>{({ PastGame }) => <PastGame game={panel.game} initialTab={panel.tab} />}</WithArchive>
        </Dialog>
      );
    case 'chat':
      return (
        <Dialog title={t.chat.title} onClose={close}>
          <ChatPanel />
        </Dialog>
      );
    case 'seat':
      return <SeatPanel player={panel.player} token={panel.token} />;
    default:
      return null;
  }
}
