import { ChatPanel, hasRoomForChat } from '../chat/chat-panel';
import { DailyLink } from '../daily/daily-link';
import { NoticeOffer } from '../notices/notice-offer';
import { useRoom } from '../room/context';
import { PastGamesButton } from '../room/panel-buttons';
import { hasPastGames } from '../room/view';
import { TurnOrder } from '../rules/main-inputs';
import { RulesLine, RulesSummary } from '../rules/summary';
import { strings } from '../shared/browser/settings';
import { isolate } from '../shared/i18n/names';
import { Button, IconButton } from '../shared/ui/controls';
import { MoveSeats } from '../shared/ui/share-link';
import { Invite } from './invite';
import { PlayerList } from './player-list';
import { StartBar } from './start-bar';

/** On a phone, the QR code waits behind a button. */
function Invitation() {
  const t = strings.value;
  const { code, roles, open, watching } = useRoom();
  return (
    <section class="stack invitation">
      <div class="heading-row">
        <h2>{t.invite.title}</h2>
        {roles.owner.value && (
          <Button class="text-button" label={t.owner.title} onClick={() => open({ kind: 'owner' })} />
        )}
      </div>
      <Invite>
        <IconButton icon="qr" label={t.invite.qr} onClick={() => open({ kind: 'invite' })} />
      </Invite>
      {!watching && <MoveSeats code={code} />}
    </section>
  );
}

/** A host has the invitation first, and one line for the rules. A guest wants to know who is here, and what will be played. */
export function Lobby() {
  const t = strings.value;
  const { roles, state, view, watching } = useRoom();
  const { name } = view.room;
  const isHost = roles.isHost.value;
  const players = (
    <section class="stack present" aria-label={t.players.title}>
      <PlayerList />
      {hasPastGames(view.room) && (
        <div class="button-row">
          <PastGamesButton />
          <DailyLink />
        </div>
      )}
    </section>
  );
  return (
    <main class="lobby">
      {name ? <h1 class="table-name">{isolate(name)}</h1> : <h1 class="unseen">{t.lobby.title}</h1>}
      <div class="lobby-cards">
        <div class="paper card">
          {isHost && <Invitation />}
          {players}
          {state.isSlow.value && <NoticeOffer />}
          {isHost ? <RulesLine /> : <RulesSummary />}
          {isHost ? <TurnOrder /> : <Invitation />}
        </div>
        {hasRoomForChat.value && !watching && <ChatPanel />}
      </div>
      <StartBar />
    </main>
  );
}
