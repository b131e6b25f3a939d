import { render } from 'preact';
import type { Arrival } from './room/client/local-seats';
import { openRoom } from './room/open-room';
import { addresses, canStore, memory } from './shared/browser/page';
import { applySettings, loadLanguage } from './shared/browser/settings';
import { guardTaps } from './shared/browser/tap-guard';
import { protectText } from './shared/browser/text-runs';
import { asksFor, codeIn, openerIn, seatsIn, tokenIn } from './shared/net/addresses';
import { findAll } from './shared/net/api';
import { addSeats } from './shared/seats/seat-list';
import { keepSpareSeats } from './shared/seats/spare-copy';
import { DeadEnd } from './shared/ui/frame';
import { lazy } from './shared/ui/lazy';
import { Home } from './start/home';
import { MyTables } from './start/my-tables';

const code = codeIn(location.pathname);
const isStartPage = !location.href.slice(addresses.root.length).startsWith('r/');
const watching = asksFor('watch', location.search);

/**
 * Takes any tokens out of the address, so that they are not bookmarked or passed on as the invite. They are stored at
 * once, since a reload before the table opens would otherwise lose them.
 */
function takeTokens(): Arrival & { seats: string | null } {
  const [linked, opener, seats] = [tokenIn(location.hash), openerIn(location.hash), seatsIn(location.hash)];
  if (code && linked) memory.addLinkedToken(code, linked);
  if (code && opener) memory.update(code, { opener });
  if (seats) addSeats(memory, seats, 'link');
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
  return { linked, opener, seats };
}

/** Brings back the seats that this browser has lost, or has under a table's earlier code. It never rejects. */
async function gatherSeats(): Promise<MyTables> {
  await keepSpareSeats();
  const tables = new MyTables(memory, (seats) => findAll(addresses, seats), Date.now);
  if (code && !watching) await tables.lookFor(code);
  return tables;
}

/** For a seat link that is opened in the tab of its room. Resolves to its token. */
async function followSeatLink(code: string, tables: MyTables): Promise<Arrival['linked']> {
  const { linked } = takeTokens();
  await tables.lookFor(code);
  return linked;
}

const Check = lazy(async () => (await import('./check/check')).Check);

function page(tables: MyTables) {
  if (location.pathname === new URL(addresses.of('check')).pathname) return <Check />;
  if (isStartPage) return <Home tables={tables} linkedSeats={arrival.seats} />;
  if (!code) return <DeadEnd problem="room_not_found" />;
  return openRoom({
    code,
    arrival: { ...arrival, isDaily: asksFor('daily', location.search) },
    watching,
    onSeatLink: () => followSeatLink(code, tables),
  });
}

const arrival = takeTokens();
addEventListener('hashchange', () => seatsIn(location.hash) !== null && location.reload());
// Whatever a page in the back/forward cache knows may be out of date. Only one that holds the sole copy of a seat stays.
addEventListener('pageshow', ({ persisted }) => persisted && canStore() && location.reload());
applySettings();
guardTaps();
protectText();
void Promise.all([loadLanguage(), gatherSeats()]).then(([, tables]) => {
  document.getElementById('no-start')?.remove();
  render(page(tables), document.getElementById('app') ?? document.body);
});
