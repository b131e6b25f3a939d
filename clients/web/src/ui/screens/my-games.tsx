import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { addresses, memory, onWake } from '../../device/page';
import { momentOf } from '../../i18n/dates';
import { list } from '../../i18n/format';
import { isolate } from '../../i18n/names';
import { findRoom } from '../../net/api';
import type { KnownRoom } from '../../state/memory';
import { allStrings } from '../all-strings';
import { Dialog } from '../parts/dialog';
import { IconButton } from '../parts/icon';
import { PersonalLink } from '../parts/personal-link';

/** Older tables are shown as they were last seen. */
const ASKED_ABOUT = 10;

async function askAbout(room: KnownRoom): Promise<void> {
  const card = await findRoom(addresses, room);
  if (typeof card === 'string') {
    if (card === 'room_not_found') memory.update(room.code, { phase: null, isRestorable: false });
    return;
  }
  if (card.code !== room.code) memory.move(room.code, card.code);
  const isRestorable = card.kept_until !== null;
  const phase = isRestorable ? null : card.phase;
  memory.update(card.code, { phase, isRestorable, title: card.name, names: card.players, seenAt: card.used_at });
}

function titleOf({ title, names, code }: KnownRoom): string {
  return title ? isolate(title) : list(allStrings.value, names.map(isolate), 4) || code;
}

function stateOf({ phase, seenAt }: KnownRoom): string {
  const t = allStrings.value.mine;
  if (!phase) return t.restorable;
  return seenAt > 0 ? `${t.phases[phase]} · ${momentOf(seenAt)}` : '';
}

export function MyGames() {
  const t = allStrings.value;
  const rooms = useSignal(memory.rooms());
  const toDrop = useSignal<KnownRoom | null>(null);

  useEffect(() => {
    async function refresh(): Promise<void> {
      rooms.value = memory.rooms();
      for (const room of rooms.value.filter(({ seenAt }, index) => index < ASKED_ABOUT || seenAt === 0)) {
        await askAbout(room);
      }
      rooms.value = memory.rooms();
    }
    void refresh();
    onWake(refresh);
  }, [rooms]);

  const ask = (room: KnownRoom | null) => (): void => {
    toDrop.value = room;
  };
  function drop(): void {
    if (toDrop.value) memory.update(toDrop.value.code, { tokens: [] });
    toDrop.value = null;
    rooms.value = memory.rooms();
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
