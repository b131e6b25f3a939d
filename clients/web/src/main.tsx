import { computed } from '@preact/signals';
import { render } from 'preact';
import { callForAttention, reportLooking } from './device/attention';
import { addresses, browserPlatform, memory, onWake } from './device/page';
import { applySettings, notifications, sound, speak } from './device/settings';
import { keepSpareSeats } from './device/spare-seats';
import { guardTaps } from './device/tap-guard';
import { followUpgrades } from './device/upgrade';
import { keepScreenAwake } from './device/wake-lock';
import { codeIn, ownGameIn, seatsIn, tokenIn } from './net/addresses';
import { findAll } from './net/find';
import { MyTables } from './state/my-tables';
import { addSeats } from './state/seat-list';
import { Table } from './state/table';
import { createRoomContext, RoomContext } from './ui/context';
import { loadExtras, whenExtrasArrive } from './ui/on-demand';
import { DeadEnd } from './ui/screens/dead-end';
import { Home } from './ui/screens/home';
import { RoomPage } from './ui/screens/room-page';
import { protectText } from './ui/text';

/** Takes a seat link's token out of the address, so that it is not bookmarked or passed on as the invite. */
function takeSeatToken(): string | null {
  const token = tokenIn(location.hash);
  if (!token) return null;
  // At once, since a reload before the table opens would otherwise lose the seat.
  const code = codeIn(location.pathname);
  if (code) memory.addToken(code, token);
  history.replaceState(null, '', location.pathname);
  return token;
}

/** Likewise for a personal link. Returns whether there was one. */
function takeSeats(): boolean {
  const seats = seatsIn(location.hash);
  if (!seats) return false;
  addSeats(memory, seats);
  history.replaceState(null, '', location.pathname);
  return true;
}

const watching = new URLSearchParams(location.search).has('watch');

/** Brings back the seats that this browser has lost, or has under a table's earlier code. It never rejects. */
async function gatherSeats(): Promise<void> {
  await keepSpareSeats();
  const code = codeIn(location.pathname);
  if (!code || watching) return;
  const tables = new MyTables(memory, (seats) => findAll(addresses, seats), Date.now);
  await tables.lookFor(code);
}

function openRoom(code: string, token: string | null) {
  const table = new Table(code, browserPlatform(code), watching ? null : memory, token);
  addEventListener('hashchange', () => {
    const later = takeSeatToken();
    if (later) table.adopt(later);
  });
  onWake(() => table.wake());
  callForAttention(table);
  reportLooking(table);
  whenExtrasArrive(({ startCalls }) => startCalls(table));
  if (notifications.value === 'on' || sound.value === 'on') void loadExtras();
  const room = createRoomContext(table, watching, watching ? null : ownGameIn(location.search));
  followUpgrades(table, () => room.input.picked.value !== null || room.chat.hasUnsentText.value);
  keepScreenAwake(computed(() => watching || (table.room.value?.phase === 'playing' && !table.isSlow.value)));
  return (
    <RoomContext.Provider value={room}>
      <RoomPage />
    </RoomContext.Provider>
  );
}

function page(seatToken: string | null) {
  const path = location.href.slice(addresses.root.length);
  if (!path.startsWith('r/')) return <Home />;
  const code = codeIn(location.pathname);
  return code ? openRoom(code, seatToken) : <DeadEnd problem="room_not_found" />;
}

const RELOAD_AFTER_MS = 3000;

const firstAddress = location.href;
const seatToken = takeSeatToken();
takeSeats();
addEventListener('hashchange', () => takeSeats() && location.reload());
applySettings();
guardTaps();
protectText();
Promise.all([speak(), gatherSeats()]).then(
  () => render(page(seatToken), document.getElementById('app') ?? document.body),
  // Browsers remember a failed import, so only a reload can fetch the words.
  () => {
    history.replaceState(null, '', firstAddress);
    setTimeout(() => location.reload(), RELOAD_AFTER_MS);
  },
);
