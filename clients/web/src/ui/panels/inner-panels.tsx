import { nameOf } from '../../state/view';
import { allStrings } from '../all-strings';
import { type Panel, useRoom } from '../context';
import { Dialog } from '../parts/dialog';
import { OwnerPanel } from '../upkeep/owner-panel';
import { Profile } from '../upkeep/profile';
import { SeatLink } from '../upkeep/seat-options';
import { NoticeSettings } from './notice-settings';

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
          {allStrings.value.cancel}
        </button>
        <button type="button" class="button danger" onClick={confirm}>
          {label}
        </button>
      </div>
    </Dialog>
  );
}

/** The dialogs that only the extras open, and that therefore never wait for them. */
export function InnerPanels({ panel }: { panel: Panel }) {
  const t = allStrings.value;
  const { view, open } = useRoom();
  const close = (): void => open(null);
  switch (panel.kind) {
    case 'confirm':
      return <ConfirmPanel {...panel} />;
    case 'notices':
      return (
        <Dialog key="notices" title={t.notices.title} onClose={close}>
          <NoticeSettings />
        </Dialog>
      );
    case 'owner':
      return (
        <Dialog key="owner" title={t.owner.title} onClose={close}>
          <OwnerPanel />
        </Dialog>
      );
    case 'profile':
      return (
        <Dialog key="profile" title={t.seat.profile} onClose={close}>
          <Profile player={panel.player} />
        </Dialog>
      );
    case 'seat':
      return (
        <Dialog key="seat" title={t.seat.seatTitle(nameOf(view, panel.player))} onClose={close}>
          <SeatLink player={panel.player} token={panel.token} />
        </Dialog>
      );
    default:
      return null;
  }
}
