import { signal, useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { markTurns } from '../../device/badge';
import { addresses, memory, onWake } from '../../device/page';
import { momentOf } from '../../i18n/dates';
import { list, roughCountdown } from '../../i18n/format';
import { isolate } from '../../i18n/names';
import { findAll } from '../../net/find';
import type { KnownRoom } from '../../state/memory';
import { MyTables } from '../../state/my-tables';
import { allStrings } from '../all-strings';
import { Dialog } from '../parts/dialog';
import { Icon, IconButton } from '../parts/icon';
import { PersonalLink } from '../parts/personal-link';

const TICK_MS = 30_000;

const tables = new MyTables(memory, (seats) => findAll(addresses, seats), Date.now);
const now = signal(Date.now());

async function refresh(): Promise<void> {
  const isComplete = await tables.refresh();
  now.value = Date.now();
  const turns = Object.entries(tables.outlooks.value).map(([code, { isMyTurn }]) => [code, isMyTurn] as const);
  await markTurns(Object.fromEntries(turns), isComplete);
}

function keepFresh(): void {
  void refresh();
  onWake(refresh);
  setInterval(() => {
    now.value = Date.now();
  }, TICK_MS);
}

function titleOf({ title, names, code, isOwn }: KnownRoom): string {
  if (isOwn && !title) return allStrings.value.own.table;
  return title ? isolate(title) : list(allStrings.value, names.map(isolate), 4) || code;
}

function stateOf({ code, phase, seenAt }: KnownRoom): string {
  const t = allStrings.value.mine;
  if (!phase) return t.restorable;
  const state = tables.outlooks.value[code]?.isPaused ? t.paused : t.phases[phase];
  return seenAt > 0 ? `${state} · ${momentOf(seenAt)}` : '';
}

function timeLeftAt({ code }: KnownRoom): string {
  const t = allStrings.value;
  const { deadline, isPaused } = tables.outlooks.value[code] ?? {};
  if (isPaused) return t.mine.paused;
  return deadline ? t.mine.timeLeft(roughCountdown(t, (deadline - now.value) / 1000)) : t.lobby.noLimit;
}

/** What the start page leads with. `MyGames` keeps it fresh. */
export function YourTurn() {
  if (tables.due.value.length === 0) return null;
  return (
    <section class="paper card your-turn">
      <h2>{allStrings.value.mine.yourTurn}</h2>
      <ul class="rows">
        {tables.due.value.map((room) => (
          <li key={room.code}>
            <a class="row" href={addresses.invite(room.code)}>
              <span class="grow">
                <b class="name">{titleOf(room)}</b>
                <small>{timeLeftAt(room)}</small>
              </span>
              <Icon name="next" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function MyGames() {
  const t = allStrings.value;
  const { rooms } = tables;
  const toDrop = useSignal<KnownRoom | null>(null);
  useEffect(keepFresh, []);

  const ask = (room: KnownRoom | null) => (): void => {
    toDrop.value = room;
  };
  function drop(): void {
    if (!toDrop.value) return;
    tables.drop(toDrop.value.code);
    void markTurns({ [toDrop.value.code]: false });
    toDrop.value = null;
  }

  if (rooms.value.length === 0) return null;
  return (
    <section class="paper card">
      <h2>{t.mine.myGames}</h2>
      <ul class="rows">
        {rooms.value.map((room) => (
          <li key={room.code} class="row">
            <a class="row grow" href={addresses.invite(room.code)}>
              <span class="grow">
                <b class="name">{titleOf(room)}</b>
                <small>{stateOf(room)}</small>
              </span>
            </a>
            <IconButton icon="close" label={`${t.mine.drop}: ${titleOf(room)}`} onClick={ask(room)} />
          </li>
        ))}
      </ul>
      <PersonalLink />
      {toDrop.value && (
        <Dialog title={t.mine.drop} onClose={ask(null)}>
          <p>{t.mine.dropQuestion(titleOf(toDrop.value))}</p>
          <button type="button" class="button danger" onClick={drop}>
            {t.mine.drop}
          </button>
        </Dialog>
      )}
    </section>
  );
}
