import { ChatPanel, hasRoomForChat } from '../chat/chat-panel';
import { NoticeOffer } from '../notices/notice-offer';
import { useRoom } from '../room/context';
import { PastGamesButton } from '../room/panel-buttons';
import { nameOf } from '../room/view';
import { MANY_PLAYERS } from '../rules/house-rules';
import { TurnOrder, usePlayingTime } from '../rules/main-inputs';
import { RulesLine, RulesSummary } from '../rules/summary';
import { strings } from '../shared/browser/settings';
import { capitalised, list } from '../shared/i18n/format';
import { isolate } from '../shared/i18n/names';
import { Button, IconButton } from '../shared/ui/controls';
import { Icon } from '../shared/ui/icon';
import { MoveSeats } from '../shared/ui/share-link';
import { Invite } from './invite';
import { PlayerList } from './player-list';

function StartBar() {
  const t = strings.value;
  const { roles, server, draft, view } = useRoom();
  const { players, timeIn } = usePlayingTime();
  const order = draft.rules.value.turn_order;
  const isTogetherQuicker = timeIn(order) !== timeIn('together');
  const absent = view.room.sitting_out.map((player) => nameOf(view, player));
  const solo = roles.isOwn.value && players === 1;
  const isShort = players < 2 && !solo;
  const estimate = solo ? capitalised(timeIn(order)) : t.lobby.estimate({ time: capitalised(timeIn(order)), players });

  return (
    <div class="start-bar">
      <p>
        <Icon name="clock" />
        {isShort ? t.lobby.needPlayers : estimate}
        {absent.length > 0 && ` · ${t.changed.without({ fields: list(t, absent, 3) })}`}
      </p>
      {roles.isHost.value && isTogetherQuicker && players >= MANY_PLAYERS && (
        <Button
          class="text-button suggestion"
          label={t.lobby.suggestion({ time: timeIn('together') })}
          onClick={() => draft.change({ turn_order: 'together' })}
        />
      )}
      {roles.isHost.value ? (
        <Button
          class="button primary huge"
          label={solo ? t.home.alone : t.lobby.start}
          disabled={isShort || !server.canAct.value}
          aria-busy={server.pending.value === 'start'}
          onClick={() => server.sendAsHost({ type: 'start', solo })}
        />
      ) : (
        view.room.host && <b>{t.lobby.waitForHost({ host: nameOf(view, view.room.host) })}</b>
      )}
    </div>
  );
}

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
      <PastGamesButton />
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
