import { useLayoutEffect } from 'preact/hooks';
import { strings } from '../../device/settings';
import { roundOf } from '../../state/view';
import { Announcer } from '../announcer';
import { Banner } from '../banner';
import { useRoom } from '../context';
import { Notices } from '../notices';
import { Panels } from '../panels/panels';
import { hasRoomForTalk } from '../panels/talk';
import { AboveDialogs } from '../parts/dialog';
import { DieFace } from '../parts/die-face';
import { IconButton } from '../parts/icon';
import { LanguageButton, TopBar } from '../parts/top-bar';
import { DeadEnd } from './dead-end';
import { Game } from './game';
import { Join } from './join';
import { Lobby } from './lobby';
import { Result } from './result';

function Connecting() {
  return (
    <main class="doorway connecting">
      <DieFace face={3} />
      <h1 class="message">{strings.value.connection.connecting}</h1>
    </main>
  );
}

const SCREENS = { connecting: Connecting, join: Join, lobby: Lobby, playing: Game, finished: Result };

function useScreen(): keyof typeof SCREENS {
  const { table, watching } = useRoom();
  const view = table.view.value;
  if (view && (watching || table.mine.value.length > 0)) return view.room.phase;
  const canSit = view !== null || table.status.value === 'room_full';
  return canSit && !watching && !table.isResuming.value ? 'join' : 'connecting';
}

function TableButtons() {
  const t = strings.value;
  const { table, open, watching } = useRoom();
  const unread = table.history.unread.value;
  const talkLabel = unread > 0 ? `${t.talk.title}, ${t.talk.unread(unread)}` : t.talk.title;
  return (
    <>
      <IconButton icon="people" label={t.players.title} onClick={() => open({ kind: 'players' })} />
      {(watching || !hasRoomForTalk.value) && (
        <IconButton icon="chat" label={talkLabel} badge={unread} onClick={() => open({ kind: 'talk' })} />
      )}
    </>
  );
}

function Messages() {
  return (
    <>
      <Notices />
      <Announcer />
    </>
  );
}

export function RoomPage() {
  const t = strings.value;
  const { table, open, watching } = useRoom();
  const screen = useScreen();
  const Screen = SCREENS[screen];
  useLayoutEffect(() => {
    document.documentElement.dataset.screen = screen;
    document.documentElement.classList.toggle('watching', watching);
    scrollTo(0, 0);
  }, [screen, watching]);

  const status = table.status.value;
  const view = table.view.value;
  if (status === 'room_not_found' || status === 'room_damaged')
    return <DeadEnd problem={status} wasOpen={view !== null} />;
  return (
    <>
      <TopBar caption={view && screen === 'playing' ? t.turn.round(...roundOf(view)) : ''}>
        {screen === 'connecting' || screen === 'join' ? <LanguageButton /> : <TableButtons />}
        <IconButton icon="help" label={t.help.title} onClick={() => open({ kind: 'help' })} />
        <IconButton icon="settings" label={t.settings.title} onClick={() => open({ kind: 'settings' })} />
      </TopBar>
      <Banner />
      <Screen />
      <AboveDialogs.Provider value={<Messages />}>
        <Panels />
      </AboveDialogs.Provider>
      <Messages />
    </>
  );
}
