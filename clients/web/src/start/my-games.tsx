import { signal, useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { markTurns } from '../notices/badge';
import { areNoticesOn } from '../notices/setting';
import { closeNotices } from '../notices/worker';
import { addresses, onWake } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { shortTimeOf } from '../shared/i18n/dates';
import { list, roughCountdown } from '../shared/i18n/format';
import { isolate } from '../shared/i18n/names';
import type { KnownRoom } from '../shared/seats/memory';
import { isCutOff, seatsOf } from '../shared/seats/seat-list';
import { set } from '../shared/signals';
import { classes } from '../shared/ui/classes';
import { Button, Complaint, IconButton } from '../shared/ui/controls';
import { Confirmation, Dialog } from '../shared/ui/dialog';
import { Icon } from '../shared/ui/icon';
import { MoveSeats, PersonalLink } from '../shared/ui/share-link';
import type { MyTables, TurnStatus } from './my-tables';

const REFRESH_MS = 15_000;
/** More would push the buttons for a new game out of view. */
const SHOWN_AT_FIRST = 3;

const now = signal(Date.now());

async function refresh(tables: MyTables): Promise<void> {
  await tables.refresh();
  now.value = Date.now();
  const turns = Object.entries(tables.statuses.value).map(([code, { isMyTurn }]) => [code, isMyTurn] as const);
  for (const [code, isMyTurn] of turns) if (areNoticesOn.value && !isMyTurn) closeNotices(code, 'turn');
  await markTurns(addresses, Object.fromEntries(turns), tables.isUpToDate.value === true);
}

function keepFresh(tables: MyTables): void {
  void refresh(tables);
  onWake(() => refresh(tables));
  setInterval(() => document.hidden || refresh(tables), REFRESH_MS);
}

export function titleOf({ title, names, code, isOwn }: KnownRoom): string {
  if (isOwn && !title) return strings.value.own.table;
  return title ? isolate(title) : list(strings.value, names.map(isolate), 4) || code;
}

function stateOf({ phase, seenAt }: KnownRoom, status: TurnStatus | undefined): string {
  const t = strings.value.mine;
  if (!phase) return t.restorable;
  const state = status?.isPaused ? t.paused : t.phases[phase];
  return seenAt > 0 ? `${state} · ${shortTimeOf(seenAt)}` : '';
}

function timeLeft(status: TurnStatus | undefined): string {
  const t = strings.value;
  const { deadline, isPaused } = status ?? {};
  if (isPaused) return t.mine.paused;
  return deadline ? t.mine.timeLeft({ time: roughCountdown(t, (deadline - now.value) / 1000) }) : t.lobby.noLimit;
}

/** What a personal link has brought. Only the server can say which of its seats still open. */
function LinkReport({ tables, seats }: { tables: MyTables; seats: string }) {
  const t = strings.value.mine;
  const all = tables.isUpToDate.value ? seatsOf(seats) : [];
  const open = all.filter((seat) => tables.cardOf(seat) !== null);
  const opened = new Set(open.map(({ code }) => code)).size;
  if (all.length === 0 && !isCutOff(seats)) return null;
  return (
    <div class="paper card" role="status">
      {opened > 0 && <p>{t.linkOpened({ n: opened })}</p>}
      {open.length < all.length && <p class="complaint">{t.linkVoid({ n: all.length - open.length })}</p>}
      {isCutOff(seats) && <p class="complaint">{t.linkCutOff}</p>}
    </div>
  );
}

function YourTurn({ tables }: { tables: MyTables }) {
  if (tables.due.value.length === 0) return null;
  return (
    <section class="paper card your-turn">
      <h2>{strings.value.mine.yourTurn}</h2>
      <ul class="rows">
        {tables.due.value.map((room) => (
          <li key={room.code}>
            <a class="row" href={addresses.invite(room.code)}>
              <span class="grow">
                <b class="name">{titleOf(room)}</b>
                <small>{timeLeft(tables.statuses.value[room.code])}</small>
              </span>
              <Icon name="next" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** It comes once the server has answered, and so lies within its table's row, where it moves nothing. */
function DailyOffer({ room, status }: { room: KnownRoom; status: TurnStatus | undefined }) {
  const t = strings.value.daily;
  if (!status?.daily || !room.phase) return null;
  return (
    <a class={classes('button daily-offer', { done: status.daily === 'done' })} href={addresses.daily(room.code)}>
      <Icon name={status.daily === 'done' ? 'check' : 'star'} />
      {t.title}
      <span class="unseen">{`: ${titleOf(room)}. ${t.progress[status.daily]}`}</span>
    </a>
  );
}

function DropDialog({ tables, room, onClose }: { tables: MyTables; room: KnownRoom; onClose(): void }) {
  const t = strings.value;
  const isLastOwner = room.isOnlyOwner && !room.isRestorable;
  function drop(): void {
    tables.drop(room.code);
    void markTurns(addresses, { [room.code]: false });
    if (areNoticesOn.value) closeNotices(room.code, 'all');
  }
  return (
    <Dialog title={t.mine.drop} onClose={onClose}>
      <Confirmation
        label={t.mine.drop}
        question={(room.isRestorable ? t.mine.dropDeletedQuestion : t.mine.dropQuestion)({ table: titleOf(room) })}
        warning={isLastOwner ? t.devices.onlyOwner : undefined}
        action={drop}
        onClose={onClose}
      >
        {isLastOwner && <PersonalLink />}
      </Confirmation>
    </Dialog>
  );
}

function AllTables({ tables }: { tables: MyTables }) {
  const t = strings.value;
  const rooms = tables.rooms.value;
  const codeToDrop = useSignal<string | null>(null);
  const showsAll = useSignal(false);
  const toDrop = rooms.find(({ code }) => code === codeToDrop.value);
  const shown = showsAll.value ? rooms : rooms.slice(0, SHOWN_AT_FIRST);

  const ask = (code: string | null) => (): void => set(codeToDrop, code);
  const showAll = (): void => set(showsAll, true);

  if (rooms.length === 0) return null;
  return (
    <section class="paper card">
      <h2>{t.mine.myGames}</h2>
      {tables.isUpToDate.value === false && <Complaint text={t.mine.notUpToDate} />}
      <ul class="rows">
        {shown.map((room) => (
          <li key={room.code} class="row my-table">
            <a class="row grow" href={addresses.invite(room.code)}>
              <span class="grow">
                <b class="name">{titleOf(room)}</b>
                <small>{stateOf(room, tables.statuses.value[room.code])}</small>
              </span>
            </a>
            <DailyOffer room={room} status={tables.statuses.value[room.code]} />
            <IconButton icon="close" label={`${t.mine.drop}: ${titleOf(room)}`} onClick={ask(room.code)} />
          </li>
        ))}
      </ul>
      {shown.length < rooms.length && <Button class="text-button" label={t.club.more} onClick={showAll} />}
      <MoveSeats />
      <PersonalLink />
      {toDrop && <DropDialog tables={tables} room={toDrop} onClose={ask(null)} />}
    </section>
  );
}

/** What the start page leads with. It is kept fresh while the page is in view. */
export function MyGames({ tables, linkedSeats }: { tables: MyTables; linkedSeats: string | null }) {
  useEffect(() => keepFresh(tables), [tables]);
  return (
    <>
      {linkedSeats !== null && <LinkReport tables={tables} seats={linkedSeats} />}
      <YourTurn tables={tables} />
      <AllTables tables={tables} />
    </>
  );
}
