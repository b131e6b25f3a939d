import { describeLead, eveningOf } from '../history/evening';
import { RoomCode } from '../lobby/invite';
import { RoundReveal } from '../play/round-reveal';
import { Standings } from '../play/standings';
import { Tray } from '../play/tray/tray';
import { useRoom } from '../room/context';
import { publicAddresses } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { describeResult } from '../shared/i18n/describe';
import { Confetti } from '../shared/ui/confetti';
import { Icon } from '../shared/ui/icon';
import { QrCode } from '../shared/ui/share-link';
import { AllSheets } from './all-sheets';
import { Trays } from './trays';

/** More players leave no room for a number in each cell, and get only their totals. */
const PLAYERS_WITH_FIELDS = 32;
/** More trays need the sheets' place. */
const TRAYS_BESIDE_SHEETS = 10;

function Winners() {
  const { view } = useRoom();
  const evening = eveningOf(view.room);
  return (
    <section class="paper tv-result">
      {view.room.winners.length > 0 && <Confetti />}
      <Icon name="crown" />
      <h1>
        {describeResult(strings.value, view)}
        {evening.length > 0 && <small>{describeLead(strings.value, evening)}</small>}
      </h1>
    </section>
  );
}

/** For a big screen that only watches. */
export function Tv() {
  const t = strings.value;
  const { code, state, view } = useRoom();
  const players = view.room.seats.length;
  const isOver = view.room.phase === 'finished';
  const isTogether = state.isTogether.value && !isOver;
  const hasSheets = players <= (isTogether ? TRAYS_BESIDE_SHEETS : PLAYERS_WITH_FIELDS);
  return (
    <main class="tv">
      {isOver && <Winners />}
      {isTogether ? <Trays fillsScreen={!hasSheets} /> : <Tray />}
      {!state.isSolo.value && (
        <section class="paper tv-invite" aria-label={t.invite.title}>
          <QrCode text={publicAddresses.invite(code)} />
          <div class="stack">
            <b>{t.join.title}</b>
            <RoomCode />
          </div>
        </section>
      )}
      {hasSheets ? <AllSheets /> : !isTogether && <Standings />}
      {!isOver && <RoundReveal most={16} />}
    </main>
  );
}
