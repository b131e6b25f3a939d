import { ChatPanel } from '../chat/chat-panel';
import { Devices, SeatLink } from '../club/devices';
import { OwnerPanel } from '../club/owner-panel';
import { Players } from '../club/players';
import { Profile } from '../club/profile';
import { SeatOptions } from '../club/seat-options';
import { HintPanel } from '../coach/hint';
import { Invite } from '../lobby/invite';
import { NoticeSettings } from '../notices/notice-settings';
import { EntryPicker } from '../pad/entry-picker';
import { isWritable, writtenAt } from '../pad/writing';
import { Sheet } from '../play/sheet/sheets';
import { RulesEditor } from '../rules/editor';
import { Help } from '../rules/help';
import { strings } from '../shared/browser/settings';
import { cellName } from '../shared/i18n/format';
import { Confirmation, Dialog, type DialogProps } from '../shared/ui/dialog';
import { lazy } from '../shared/ui/lazy';
import { type RoomScope, useRoom } from './context';
import type { Panel } from './panel';
import { Settings } from './settings';
import { nameOf } from './view';

const PastGames = lazy(async () => (await import('../history/screens')).PastGames);
const PastGame = lazy(async () => (await import('../history/screens')).PastGame);
const ShareGame = lazy(async () => (await import('../history/screens')).ShareGame);
const ShareSeason = lazy(async () => (await import('../history/screens')).ShareSeason);
const Paper = lazy(async () => (await import('../history/screens')).Paper);

/** Null for a panel whose subject is gone. */
function dialogFor(panel: Panel, { state, view, draft, roles, open }: RoomScope): Omit<DialogProps, 'onClose'> | null {
  const t = strings.value;
  const name = 'player' in panel ? nameOf(view, panel.player) : '';
  switch (panel.kind) {
    case 'help':
      return { title: t.titles.help, children: <Help rules={draft.rules.value} isDaily={!!state.room.value?.daily} /> };
    case 'settings':
      return { title: t.titles.settings, children: <Settings /> };
    case 'notices':
      return { title: t.notices.title, children: <NoticeSettings /> };
    case 'chat':
      return { title: t.chat.title, children: <ChatPanel /> };
    case 'players':
      return { title: t.players.title, children: <Players /> };
    case 'owner':
      return { title: t.owner.title, children: <OwnerPanel /> };
    case 'rules':
      return roles.isHost.value && view.room.phase === 'lobby'
        ? { title: t.rules.title, children: <RulesEditor /> }
        : null;
    case 'invite':
      return { title: t.invite.title, children: <Invite /> };
    case 'newLink':
      return { title: t.owner.linkReplaced, children: <Invite /> };
    case 'player':
      return view.players[panel.player] ? { title: name, children: <SeatOptions player={panel.player} /> } : null;
    case 'profile':
      return { title: t.seat.profile, children: <Profile player={panel.player} /> };
    case 'seat':
      return { title: t.seat.seatTitle({ name }), children: <SeatLink player={panel.player} /> };
    case 'devices':
      return { title: t.devices.of({ name }), children: <Devices player={panel.player} /> };
    case 'hint':
      return view.turn?.step === panel.step ? { title: t.titles.hint, children: <HintPanel turn={view.turn} /> } : null;
    case 'sheet':
      return { title: t.sheet.whole, isLarge: true, children: <Sheet player={panel.player} offersMine={false} /> };
    case 'pastGames':
      return { title: t.titles.club, isLarge: true, children: <PastGames /> };
    case 'game':
      return {
        title: t.titles.game({ n: panel.game }),
        isLarge: true,
        onBack: panel.isFromList ? () => open({ kind: 'pastGames' }) : undefined,
        children: <PastGame game={panel.game} initialTab={panel.tab} />,
      };
    case 'share':
      return { title: t.invite.share, children: <ShareGame game={panel.game} /> };
    case 'shareSeason':
      return {
        title: t.invite.share,
        onBack: () => open({ kind: 'pastGames', isForLeague: true }),
        children: <ShareSeason {...panel} />,
      };
    case 'paper':
      return {
        title: panel.game ? t.paper.game : t.paper.title,
        isLarge: true,
        onBack: () => open({ kind: 'pastGames' }),
        children: <Paper game={panel.game} />,
      };
    case 'entry':
      return writtenAt(view, panel) || isWritable(view, panel)
        ? { title: `${name}: ${cellName(t, view.room.rules, panel)}`, children: <EntryPicker cell={panel} /> }
        : null;
    case 'confirm':
      return { title: panel.label, children: <Confirmation {...panel} onClose={() => open(null)} /> };
  }
}

/** Draws the open dialog, if any. */
export function Panels() {
  const scope = useRoom();
  const panel = scope.panel.value;
  const dialog = panel && dialogFor(panel, scope);
  return dialog && <Dialog key={panel.kind} {...dialog} onClose={() => scope.open(null)} />;
}
