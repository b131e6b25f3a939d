import { ChatPanel, hasRoomForChat } from '../chat/chat-panel';
import { Knocks } from '../club/knocks';
import { DailyLink } from '../daily/daily-link';
import { Sheets } from '../play/sheet/sheets';
import { Standings } from '../play/standings';
import { useRoom } from '../room/context';
import { PastGamesButton } from '../room/panel-buttons';
import { nameOf, peopleOf } from '../room/view';
import { strings } from '../shared/browser/settings';
import { describeResult } from '../shared/i18n/describe';
import { list } from '../shared/i18n/format';
import { Confetti } from '../shared/ui/confetti';
import { Button } from '../shared/ui/controls';
import { Icon } from '../shared/ui/icon';
import { OwnResultDetails, PersonalBest } from '../solo/own-result';
import { EveningLead, eveningOf } from './evening';
import { TableRecord } from './league-change';
import { ResultDetails } from './past-game';

function Rematch() {
  const t = strings.value;
  const { roles, server, view } = useRoom();
  if (!roles.isHost.value)
    return view.room.host ? (
      <p class="hint centred">{t.podium.waitForHost({ host: nameOf(view, view.room.host) })}</p>
    ) : null;

  const friends = peopleOf(view).filter((person) => person !== roles.owner.value);
  const wasAlone = roles.isOwn.value && friends.every((friend) => view.room.waiting.includes(friend));
  const toLobby = (): boolean => server.sendAsHost({ type: 'rematch' });
  const playAgain = (): boolean => (wasAlone ? server.sendAsOwner({ type: 'quick_start' }) : toLobby());

  return (
    <>
      <Button
        class="button primary huge"
        label={t.podium.rematch}
        disabled={!server.canAct.value}
        aria-busy={server.pending.value !== null}
        onClick={playAgain}
      />
      {wasAlone && friends.length > 0 && (
        <button type="button" class="button primary" onClick={toLobby}>
          {t.own.playWith({
            names: list(
              t,
              friends.map((friend) => nameOf(view, friend)),
              2,
            ),
          })}
        </button>
      )}
    </>
  );
}

export function Result() {
  const t = strings.value;
  const { state, roles, focus, open, watching, view } = useRoom();
  const { game, winners, ended_early } = view.room;
  const isSolo = state.isSolo.value;
  const evening = eveningOf(view.room);
  const version = `${game} ${state.clubChanges.value}`;
  const [me, owner] = [focus.me.value, roles.owner.value];
  return (
    <main class="result">
      <div class="stack wide">
        <div class="paper card podium">
          {winners.length > 0 && !isSolo && <Confetti />}
          <span class="medal">
            <Icon name={isSolo ? 'star' : 'crown'} />
          </span>
          {evening.length > 0 ? (
            <>
              <EveningLead players={evening} />
              <h2 class="centred this-game">{t.evening.thisGame({ result: describeResult(t, view) })}</h2>
            </>
          ) : (
            <h1 class="centred">{describeResult(t, view)}</h1>
          )}
          {ended_early && <p class="hint centred">{t.podium.early}</p>}
          {isSolo && !ended_early && me && <PersonalBest game={game} player={me} />}
          <Knocks />
          {!isSolo && <Standings />}
          <Rematch />
          <div class="button-row">
            <Button icon="chart" label={t.titles.review} onClick={() => open({ kind: 'game', game, tab: 'review' })} />
            {winners.length > 0 && (
              <Button icon="share" label={t.invite.share} onClick={() => open({ kind: 'share', game })} />
            )}
          </div>
          <div class="button-row">
            <PastGamesButton />
            <DailyLink />
          </div>
          {view.room.values && <p class="hint centred">{t.pad.correctHint}</p>}
          {!isSolo && <TableRecord key={version} game={game} />}
          {roles.isOwn.value && owner && <OwnResultDetails player={owner} />}
          <ResultDetails key={`details ${version}`} game={game} />
        </div>
        {hasRoomForChat.value && !watching && !isSolo && <ChatPanel />}
      </div>
      <Sheets />
    </main>
  );
}
