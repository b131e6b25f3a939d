import { useLayoutEffect } from 'preact/hooks';
import { hasRoomForChat } from '../chat/chat-panel';
import { ScreenAtTheDoor } from '../club/knocks';
import { Join } from '../lobby/join';
import { Lobby } from '../lobby/lobby';
import { showsPad } from '../pad/pad';
import { PadLobby } from '../pad/pad-lobby';
import { Game } from '../play/game';
import { hasRoomForTv } from '../play/layout';
import { SoundSwitch } from '../play/sound-switch';
import { presetOf } from '../rules/house-rules';
import { addresses } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { describeDifferences } from '../shared/i18n/describe';
import { useByValue } from '../shared/signals';
import { Button, IconButton } from '../shared/ui/controls';
import { AboveDialogs } from '../shared/ui/dialog';
import { Connecting, DeadEnd, LanguageMenu, TopBar } from '../shared/ui/frame';
import { lazy } from '../shared/ui/lazy';
import { Starting } from '../solo/starting';
import { Tv } from '../tv/tv';
import { Announcer } from './announcer';
import { Banners } from './banners';
import { useRoom } from './context';
import { Gone } from './gone';
import { Panels } from './panels';
import { Toasts } from './toasts';
import { restoredAt, roundOf } from './view';

/** Says that it is my turn behind the open dialog. It covers the title, so that nothing in the dialog moves. */
function TurnSign() {
  const { isTurnBehindPanel, open } = useRoom();
  if (!isTurnBehindPanel.value) return null;
  return <Button class="button primary turn-sign" label={strings.value.turn.toTheDice} onClick={() => open(null)} />;
}

const Result = lazy(async () => (await import('../history/screens')).Result);

const DailyResult = lazy(async () => (await import('../history/screens')).DailyResult);

function OwnGame() {
  const ownGame = useRoom().ownGame.value;
  return ownGame && <Starting ownGame={ownGame} />;
}

/** The result fetches records and figures by the game's number, which a restore may give to another game. */
function Finished() {
  const room = useRoom().state.room.value;
  return room?.daily ? (
    <DailyResult key={`${room.daily} ${room.seed}`} day={room.daily} />
  ) : (
    <Result key={restoredAt(room)} />
  );
}

function AnyLobby() {
  const { roles, isPad } = useRoom();
  return isPad && roles.isHost.value ? <PadLobby /> : <Lobby />;
}

const SCREENS = {
  connecting: Connecting,
  starting: OwnGame,
  join: Join,
  shutOut: ScreenAtTheDoor,
  lobby: AnyLobby,
  playing: Game,
  finished: Finished,
};

function useScreen(): keyof typeof SCREENS {
  const { local, state, server, ownGame, watching } = useRoom();
  if (ownGame.value) return 'starting';
  const room = state.room.value;
  if (room && (watching || local.mine.value.length > 0)) return room.phase;
  const status = server.status.value;
  if (watching) return status === 'door_closed' ? 'shutOut' : 'connecting';
  const canSit = room !== null || status === 'room_full' || status === 'door_closed';
  return canSit && !local.isResuming.value ? 'join' : 'connecting';
}

function TableButtons() {
  const t = strings.value;
  const room = useRoom();
  const { code, state, roles, chat, open, watching, isPad } = room;
  const phase = state.room.value?.phase;
  const isOnPad = useByValue(() => state.room.value?.phase === 'playing' && showsPad(room), []);
  if (state.room.value?.daily)
    return <IconButton icon="back" label={t.daily.toTable} onClick={() => location.assign(addresses.invite(code))} />;
  const { knocks, unconfirmed } = roles.requests.value;
  const requests = knocks.length + unconfirmed.length;
  const unread = chat.unread.value;
  const hasChatPanel = hasRoomForChat.value && !watching && !isOnPad && !(isPad && phase === 'lobby');
  const chatLabel = unread > 0 ? `${t.chat.title}, ${t.chat.unread({ n: unread })}` : t.chat.title;
  return (
    <>
      <IconButton
        icon="people"
        label={requests ? `${t.players.title}, ${t.door.title}: ${requests}` : t.players.title}
        badge={requests}
        onClick={() => open({ kind: 'players' })}
      />
      {(state.isSolo.value ? unread > 0 : !hasChatPanel) && (
        <IconButton icon="chat" label={chatLabel} badge={unread} onClick={() => open({ kind: 'chat' })} />
      )}
    </>
  );
}

/** The round, and the house rules folded into one chip that opens them. */
function Caption() {
  const t = strings.value;
  const { view, open } = useRoom();
  const changes = view.room.daily ? [t.daily.title] : describeDifferences(t, view.room.rules);
  const { n, total } = roundOf(view);
  const round = (
    <>
      <span class="in-full">{t.turn.round({ n, total })}</span>
      <span class="brief">{`${n}/${total}`}</span>
    </>
  );
  if (changes.length === 0) return round;
  const preset = presetOf(view.room.rules);
  const name = preset && preset !== 'original' ? t.rules.presets[preset] : t.rules.count({ n: changes.length });
  return (
    <button type="button" onClick={() => open({ kind: 'help' })}>
      {round}
      <span class="chip">{changes.length === 1 ? changes[0] : name}</span>
    </button>
  );
}

/** News would cover the keys of an entry. */
function DialogToasts() {
  return <Toasts onlyPressing={useRoom().panel.value?.kind === 'entry'} />;
}

const ABOVE_DIALOGS = (
  <>
    <TurnSign />
    <DialogToasts />
    <Announcer />
  </>
);

export function RoomPage() {
  const t = strings.value;
  const { code, state, server, panel, open, watching } = useRoom();
  const screen = useScreen();
  const isTv = watching && hasRoomForTv.value && (screen === 'playing' || screen === 'finished');
  const Screen = isTv ? Tv : SCREENS[screen];
  // A game has places of its own for these.
  const hasBanners = screen === 'playing' && !isTv;
  const hasToasts = hasBanners || (screen === 'playing' && !state.isTogether.value);
  useLayoutEffect(() => {
    document.documentElement.dataset.screen = isTv ? 'playing' : screen;
    document.documentElement.classList.toggle('on-tv', isTv);
    document.documentElement.classList.toggle('watching', watching);
    scrollTo(0, 0);
    // The result then shows even if the connection is lost as the game ends.
    if (screen === 'playing') void Result.preload();
  }, [screen, isTv, watching]);

  // A game that is being set up moves on to a new table by itself.
  const status = screen === 'starting' ? null : server.status.value;
  if (status === 'room_not_found') return <Gone code={code} wasOpen={state.room.value !== null} />;
  if (status === 'room_damaged') return <DeadEnd problem={status} />;
  return (
    <>
      {!hasBanners && <Banners />}
      <TopBar caption={screen === 'playing' && <Caption />}>
        {['connecting', 'starting', 'join', 'shutOut'].includes(screen) ? <LanguageMenu /> : <TableButtons />}
        {screen === 'playing' && <SoundSwitch />}
        <IconButton icon="help" label={t.titles.help} onClick={() => open({ kind: 'help' })} />
        <IconButton icon="settings" label={t.titles.settings} onClick={() => open({ kind: 'settings' })} />
      </TopBar>
      <Screen />
      <AboveDialogs.Provider value={ABOVE_DIALOGS}>
        <Panels />
      </AboveDialogs.Provider>
      {!hasToasts && !panel.value && <Toasts />}
      <Announcer />
    </>
  );
}
