import { strings } from '../../device/settings';
import { nameOf } from '../../state/view';
import { type Panel, useRoom } from '../context';
import { Sheet } from '../game/sheet';
import { WithExtras } from '../on-demand';
import { Dialog } from '../parts/dialog';
import { ChatPanel } from './chat-panel';
import { PlayersPanel } from './players';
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
      return (
        <Dialog key="help" title={t.titles.help} onClose={close}>
          <WithExtras>{({ Help }) => <Help rules={draft.rules.value} />}</WithExtras>
        </Dialog>
      );
    case 'settings':
      return <SettingsPanel onClose={close} />;
    case 'players':
      return <PlayersPanel />;
    case 'player':
      if (!view.players[panel.player]) return null;
      return (
        <Dialog key="player" title={nameOf(view, panel.player)} onClose={close}>
          <WithExtras>{({ SeatOptions }) => <SeatOptions player={panel.player} />}</WithExtras>
        </Dialog>
      );
    case 'confirm':
      return <ConfirmPanel {...panel} />;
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
    case 'owner':
      return (
        <Dialog key="owner" title={t.titles.owner} onClose={close}>
          <WithExtras>{({ OwnerPanel }) => <OwnerPanel />}</WithExtras>
        </Dialog>
      );
    case 'profile':
      return (
        <Dialog key="profile" title={t.players.profile} onClose={close}>
          <WithExtras>{({ Profile }) => <Profile player={panel.player} />}</WithExtras>
        </Dialog>
      );
    case 'chat':
      return (
        <Dialog title={t.chat.title} onClose={close}>
          <ChatPanel />
        </Dialog>
      );
    case 'seat':
      return (
        <Dialog key="seat" title={t.players.seatTitle(nameOf(view, panel.player))} onClose={close}>
          <WithExtras>{({ SeatLink }) => <SeatLink player={panel.player} token={panel.token} />}</WithExtras>
        </Dialog>
      );
    default:
      return null;
  }
}
