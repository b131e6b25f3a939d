import { describeResult } from '../../i18n/describe';
import { nameOf } from '../../state/view';
import { allStrings } from '../all-strings';
import { Afterword } from '../archive/past-game';
import { useRoom, useView } from '../context';
import { Sheets } from '../game/sheets';
import { Standings } from '../game/standings';
import { Knocks } from '../lobby/knocks';
import { ChatPanel, hasRoomForChat } from '../panels/chat-panel';
import { ClubButton } from '../parts/club-button';
import { Confetti } from '../parts/confetti';
import { Icon } from '../parts/icon';

function Rematch() {
  const t = allStrings.value.podium;
  const { table } = useRoom();
  const view = useView();
  if (!table.isHost.value)
    return view.room.host ? <p class="hint centred">{t.waitForHost(nameOf(view, view.room.host))}</p> : null;
  return (
    <button
      type="button"
      class="button primary huge"
      disabled={!table.canAct.value}
      aria-busy={table.pending.type.value === 'rematch'}
      onClick={() => table.sendAsHost({ type: 'rematch' })}
    >
      {t.rematch}
    </button>
  );
}

export function Result() {
  const t = allStrings.value;
  const { open, watching } = useRoom();
  const view = useView();
  const { game } = view.room;
  return (
    <main class="result">
      <div class="stack wide">
        <div class="paper card podium">
          {view.room.winners.length > 0 && <Confetti />}
          <span class="medal">
            <Icon name="crown" />
          </span>
          <h1 class="centred">{describeResult(t, view)}</h1>
          {view.room.ended_early && <p class="hint centred">{t.podium.early}</p>}
          <Knocks />
          <Standings />
          <Rematch />
          <div class="button-row">
            <button type="button" class="button" onClick={() => open({ kind: 'game', game, tab: 'review' })}>
              <Icon name="chart" />
              {t.titles.review}
            </button>
            <ClubButton />
          </div>
          <Afterword key={game} game={game} />
        </div>
        {hasRoomForChat.value && !watching && <ChatPanel />}
      </div>
      <Sheets />
    </main>
  );
}
