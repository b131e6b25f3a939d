import { render } from 'preact';
import { callForAttention } from './device/attention';
import { addresses, browserPlatform, memory, onWake } from './device/page';
import { applySettings } from './device/settings';
import { codeIn, tokenIn } from './net/addresses';
import { Table } from './state/table';
import { createRoomContext, RoomContext } from './ui/context';
import { DeadEnd } from './ui/screens/dead-end';
import { Home } from './ui/screens/home';
import { RoomPage } from './ui/screens/room-page';

/** Takes a seat link's token out of the address, so that it is not bookmarked or passed on as the invite. */
function takeSeatToken(): string | null {
  const token = tokenIn(location.hash);
  if (token) history.replaceState(null, '', location.pathname);
  return token;
}

function openRoom(code: string) {
  const token = takeSeatToken();
  const watching = new URLSearchParams(location.search).has('watch');
  const table = new Table(code, browserPlatform(code), watching ? null : memory, token);
  addEventListener('hashchange', () => {
    const later = takeSeatToken();
    if (later) table.adopt(later);
  });
  onWake(() => table.wake());
  callForAttention(table);
  return (
    <RoomContext.Provider value={createRoomContext(table, watching)}>
      <RoomPage />
    </RoomContext.Provider>
  );
}

function page() {
  const path = location.href.slice(addresses.root.length);
  if (!path.startsWith('r/')) return <Home />;
  const code = codeIn(location.pathname);
  return code ? openRoom(code) : <DeadEnd problem="room_not_found" />;
}

applySettings();
render(page(), document.getElementById('app') ?? document.body);
