import { addresses } from '../../device/page';
import { strings } from '../../device/settings';
import { useRoom } from '../context';
import { Standings } from '../game/standings';
import { Tray } from '../game/tray';
import { RoomCode } from '../lobby/invite';
import { QrCode } from '../parts/qr-code';
import { AllSheets } from './all-sheets';

/** More players leave no room for a number in each cell, and get only their totals. */
const PLAYERS_WITH_FIELDS = 32;

/** For a big screen that only watches. */
export function Tv() {
  const t = strings.value;
  const { table, view } = useRoom();
  return (
    <main class="tv">
      <Tray />
      <section class="paper tv-invite" aria-label={t.invite.title}>
        <QrCode text={addresses.invite(table.code)} />
        <div class="stack">
          <b>{t.join.title}</b>
          <RoomCode />
        </div>
      </section>
      {view.room.seats.length <= PLAYERS_WITH_FIELDS ? <AllSheets /> : <Standings />}
    </main>
  );
}
