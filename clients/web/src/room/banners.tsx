import { signal } from '@preact/signals';
import { UnconfirmedBanner } from '../club/devices';
import { TableBanner } from '../daily/table-banner';
import { LatecomerBanner } from '../play/latecomers';
import { MissedEntries } from '../play/missed-cards';
import { PausedBanner } from '../play/pause';
import { strings } from '../shared/browser/settings';
import { dateAndTimeOf } from '../shared/i18n/dates';
import { set } from '../shared/signals';
import { Button, IconButton } from '../shared/ui/controls';
import { useRoom } from './context';

const isUnstoredNoted = signal(false);

/** For a browser that blocks site data. */
function UnstoredBanner() {
  const t = strings.value;
  const { local, open } = useRoom();
  const [player] = local.mine.value;
  if (!player || isUnstoredNoted.value || local.areStored()) return null;
  return (
    <div class="banner">
      <p>{t.seat.unstored}</p>
      <Button class="text-button" label={t.seat.showLink} onClick={() => open({ kind: 'seat', player })} />
      <IconButton icon="close" label={t.close} onClick={() => set(isUnstoredNoted, true)} />
    </div>
  );
}

/** Says why play has stopped, or is limited, for as long as it is, and that the table was restored. */
export function Banners() {
  const t = strings.value;
  const { local, state, server, restoreNews } = useRoom();
  const restore = restoreNews.untold.value;
  const status = server.status.value;
  const isCutOff = status === 'lost' || status === 'busy' || status === 'no_upgrade';
  const isPaused = server.canAct.value && state.room.value?.phase === 'playing' && state.room.value.paused;
  const [unconfirmed] = server.canAct.value ? local.unconfirmed.value : [];
  return (
    <div class="banners" role="alert">
      {isCutOff && (
        <div class="banner">
          <p>{t.connection[status]}</p>
          <Button class="text-button" label={t.connection.retry} onClick={() => server.wake()} />
        </div>
      )}
      {status === 'room_full' && <p class="banner">{t.problems.room_full}</p>}
      {status === 'live' && !server.storageOk.value && <p class="banner">{t.connection.storage}</p>}
      {restore && (
        <div key={restore.at} class="banner">
          <p>{t.restored({ time: dateAndTimeOf(restore.to) })}</p>
          <Button class="text-button" label={t.close} onClick={() => restoreNews.dismiss()} />
        </div>
      )}
      {unconfirmed && <UnconfirmedBanner player={unconfirmed} />}
      {isPaused && <PausedBanner />}
      {state.room.value && server.canAct.value && <LatecomerBanner />}
      {state.room.value?.daily && <TableBanner />}
      {state.room.value && <MissedEntries />}
      <UnstoredBanner />
    </div>
  );
}
