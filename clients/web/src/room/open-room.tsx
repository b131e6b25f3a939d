import { computed, effect, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { Chat } from '../chat/chat';
import { Door, storedScreenToken } from '../club/door';
import { Hints } from '../coach/hints';
import { DiceRecorder } from '../fairness/dice-recorder';
import { startCalls } from '../notices/calls';
import { keepSubscribed } from '../notices/setting';
import { openPad } from '../pad/opening';
import { isWritable, writtenAt } from '../pad/writing';
import { MissedTurns } from '../play/missed';
import { startSenses } from '../play/senses';
import { ShownSheets } from '../play/sheet/shown-sheets';
import { Reveal, Spotlight } from '../play/spotlight';
import { Tumble } from '../play/tumble';
import { TurnInput } from '../play/turn-input';
import { Twist } from '../play/twist';
import { RulesDraft } from '../rules/draft';
import { browserPlatform, keepScreenAwake, media, memory, onWake, store } from '../shared/browser/page';
import { asksFor, ownGameIn, tokenIn } from '../shared/net/addresses';
import type { PlayerId, View } from '../shared/protocol';
import { set } from '../shared/signals';
import type { Arrival } from './client/local-seats';
import { connectToRoom, type RoomClient } from './client/room-client';
import { RoomContext, type RoomScope, replacedLinkKey } from './context';
import type { Panel } from './panel';
import { RestoreNews } from './restore-news';
import { RoomPage } from './room-page';
import { ToastList } from './toast-list';
import { followUpgrades } from './upgrade';

/** A view whose members are read from their own signals. */
function viewOf({ state }: RoomClient, tumble: Tumble): View {
  return {
    get rev() {
      return state.view.value?.rev ?? 0;
    },
    get room() {
      if (!state.room.value) throw new Error('This component needs the state of the room');
      return state.room.value;
    },
    get players() {
      return state.players.value;
    },
    get sheets() {
      return state.sheets.value;
    },
    get turns() {
      return state.view.value?.turns ?? {};
    },
    get turn() {
      return tumble.turn.value;
    },
  };
}

function turnBehind(panel: Signal<Panel | null>, { focus }: RoomClient): ReadonlySignal<boolean> {
  const myMover = computed(() => (focus.isMyTurn.value && !focus.turn.value?.values ? focus.mover.value : null));
  const moverInView = signal<PlayerId | null>(null);
  effect(() => {
    if (!panel.value || !myMover.value) moverInView.value = myMover.value;
  });
  return computed(() => myMover.value !== null && myMover.value !== moverInView.value);
}

/** The open dialog. It closes when it is out of date, and opens by itself to show a new link. */
function followPanel({ code, events, state, focus }: RoomClient): Signal<Panel | null> {
  const panel = signal<Panel | null>(null);
  // Most dialogs need the room's state, which a device that is shut out does not get.
  const isInside = computed(() => state.room.value !== null);
  effect(() => {
    if (!isInside.value) panel.value = null;
  });
  events.on({
    happening({ event, view }) {
      const isStaleHint = panel.value?.kind === 'hint' && panel.value.step !== focus.turn.value?.step;
      const isStaleCell =
        panel.value?.kind === 'entry' && !writtenAt(view, panel.value) && !isWritable(view, panel.value);
      // Nobody should miss the start of a game behind a dialog.
      if (event.type === 'started' || isStaleHint || isStaleCell) panel.value = null;
    },
    restore: () => set(panel, null),
    sync({ player }) {
      const replaced = store.get(replacedLinkKey(code));
      if (!player || !replaced || replaced === code) return;
      store.set(replacedLinkKey(code), null);
      panel.value = { kind: 'newLink' };
    },
  });
  return panel;
}

function scopeOf(client: RoomClient, watching: boolean, isDaily: boolean): RoomScope {
  const panel = followPanel(client);
  const recorder = new DiceRecorder(client, store);
  const tumble = new Tumble(client, media('(prefers-reduced-motion: reduce)'));
  const twist = new Twist(client, store);
  return {
    ...client,
    view: viewOf(client, tumble),
    input: new TurnInput(client, recorder, tumble),
    tumble,
    hints: new Hints(client, tumble),
    twist,
    toasts: new ToastList(client, twist),
    recorder,
    chat: new Chat(client, watching || isDaily ? null : memory),
    draft: new RulesDraft(client),
    spotlight: new Spotlight(client),
    reveal: new Reveal(client),
    shown: new ShownSheets(client),
    missed: new MissedTurns(client),
    door: new Door(client, store, watching),
    restoreNews: new RestoreNews(client, store, watching),
    panel,
    open: (next) => set(panel, next),
    isTurnBehindPanel: turnBehind(panel, client),
    isPad: !watching && asksFor('pad', location.search),
    ownGame: signal(watching ? null : ownGameIn(location.search)),
    watching,
  };
}

interface Visit {
  code: string;
  arrival: Arrival;
  watching: boolean;
  onSeatLink(): Promise<Arrival['linked']>;
}

/** Connects to a room, starts all that follows it, and returns its page. */
export function openRoom({ code, arrival, watching, onSeatLink }: Visit) {
  const client = connectToRoom(code, browserPlatform(code), watching ? null : memory, arrival);
  const { local, state, server } = client;
  if (watching) local.watcherToken = storedScreenToken(store, code) ?? memory.room(code).tokens[0] ?? null;
  addEventListener('hashchange', async () => tokenIn(location.hash) && local.resumeSeats(await onSeatLink()));
  onWake(() => server.wake());
  // A page in the back/forward cache would keep its sockets, and its players would seem to be there.
  addEventListener('pagehide', ({ persisted }) => persisted && server.suspend());
  // The game of the day leaves alone what this device has noted of the table's own game.
  if (arrival.isDaily) keepSubscribed(null);
  else startCalls(client);
  const scope = scopeOf(client, watching, arrival.isDaily === true);
  startSenses(scope);
  if (scope.isPad) openPad(client);
  followUpgrades(client, () => scope.input.picked.value !== null || scope.chat.hasUnsentText.value);
  keepScreenAwake(computed(() => watching || (state.room.value?.phase === 'playing' && !state.isSlow.value)));
  return (
    <RoomContext.Provider value={scope}>
      <RoomPage />
    </RoomContext.Provider>
  );
}
