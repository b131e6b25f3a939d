import { strings } from '../../device/settings';
import { duration } from '../../i18n/format';
import { estimatedMinutes } from '../../state/house-rules';
import { nameOf } from '../../state/view';
import { ClubButton } from '../archive-gate';
import { useRoom, useView } from '../context';
import { Invite } from '../lobby/invite';
import { PlayerList } from '../lobby/player-list';
import { RulesEditor } from '../lobby/rules-editor';
import { hasRoomForTalk, Talk } from '../panels/talk';
import { Icon } from '../parts/icon';

function StartBar() {
  const t = strings.value;
  const { table, draft } = useRoom();
  const view = useView();
  const players = view.room.seats.length;
  const time = duration(t, 60 * estimatedMinutes(draft.rules.value, players));
  return (
    <div class="start-bar">
      <p>
        <Icon name="clock" />
        {players < 2 ? t.lobby.needPlayers : t.lobby.estimate(time, players)}
      </p>
      {table.isHost.value ? (
        <button
          type="button"
          class="button primary huge"
          disabled={players < 2 || !table.canAct.value}
          onClick={() => table.sendAsHost({ type: 'start' })}
        >
          {t.lobby.start}
        </button>
      ) : (
        view.room.host && <b>{t.lobby.waitForHost(nameOf(view, view.room.host))}</b>
      )}
    </div>
  );
}

export function Lobby() {
  const t = strings.value;
  const { watching } = useRoom();
  return (
    <main class="lobby">
      <h1 class="unseen">{t.lobby.title}</h1>
      <div class="lobby-cards">
        <div class="stack wide">
          <section class="paper card">
            <h2>{t.invite.title}</h2>
            <Invite />
          </section>
          <section class="paper card">
            <h2>{t.players.title}</h2>
            <PlayerList />
            <ClubButton />
          </section>
        </div>
        <section class="paper card">
          <h2>{t.rules.title}</h2>
          <RulesEditor />
        </section>
        {hasRoomForTalk.value && !watching && <Talk />}
      </div>
      <StartBar />
    </main>
  );
}
