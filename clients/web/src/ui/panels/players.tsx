import { addresses } from '../../device/page';
import { strings } from '../../device/settings';
import type { BotLevel, PlayerId } from '../../protocol';
import { nameOf } from '../../state/view';
import { useRoom, useView } from '../context';
import { Invite } from '../lobby/invite';
import { PlayerList } from '../lobby/player-list';
import { BotLevels } from '../parts/bot-levels';
import { ClubButton } from '../parts/club-button';
import { Dialog } from '../parts/dialog';
import { ShareLink } from '../parts/share-link';

/** A button for something that cannot be undone: it asks first. */
function GraveAct({ label, question, action }: { label: string; question: string; action(): void }) {
  const { open } = useRoom();
  return (
    <button type="button" class="button grave" onClick={() => open({ kind: 'confirm', label, question, action })}>
      {label}
    </button>
  );
}

function Reorder({ player }: { player: PlayerId }) {
  const t = strings.value.players;
  const { table } = useRoom();
  const { seats } = useView().room;
  const place = seats.indexOf(player);

  function button(label: string, target: number) {
    const others = seats.filter((other) => other !== player);
    const order = [...others.slice(0, target), player, ...others.slice(target)];
    const isPossible = target >= 0 && target < seats.length;
    return (
      <button
        type="button"
        class="button"
        aria-disabled={!isPossible}
        onClick={() => isPossible && table.sendAsHost({ type: 'reorder', seats: order })}
      >
        {label}
      </button>
    );
  }

  return (
    <>
      <p class="hint" aria-live="polite">
        {t.seatNumber(place + 1, seats.length)}
      </p>
      <div class="button-row">
        {button(t.earlier, place - 1)}
        {button(t.later, place + 1)}
      </div>
    </>
  );
}

function StandIn({ player }: { player: PlayerId }) {
  const t = strings.value.bots;
  const { table, open } = useRoom();
  function send(level: BotLevel | null): void {
    open(null);
    table.sendAsHost({ type: 'stand_in', player, level });
  }
  if (!useView().players[player]?.stand_in) return <BotLevels label={t.standIn} onPick={send} />;
  return (
    <button type="button" class="button" onClick={() => send(null)}>
      {t.sendAway}
    </button>
  );
}

function ClaimHost() {
  const t = strings.value.players;
  const { table } = useRoom();
  return (
    <div class="stack ruled">
      <button type="button" class="button" onClick={() => table.sendAs(table.me.value, { type: 'claim_host' })}>
        {t.claimHost}
      </button>
      <p class="hint">{t.claimHint}</p>
    </div>
  );
}

/** What this device may do with one seat: its own, or any if it is the host's. */
export function PlayerPanel({ player }: { player: PlayerId }) {
  const t = strings.value.players;
  const { table, open } = useRoom();
  const view = useView();
  const seat = view.players[player];
  if (!seat) return null;
  const name = nameOf(view, player);
  const token = table.tokenOf(player);
  const isHost = table.isHost.value;
  return (
    <Dialog title={name} onClose={() => open(null)}>
      {isHost && view.room.phase === 'lobby' && <Reorder player={player} />}
      {token && (
        <button type="button" class="button" onClick={() => open({ kind: 'seat', player, token })}>
          {t.move}
        </button>
      )}
      {token && (
        <GraveAct
          label={t.leave}
          question={t.leaveQuestion(name)}
          action={() => table.sendAs(player, { type: 'leave' })}
        />
      )}
      {isHost && !seat.connected && view.room.phase === 'playing' && <StandIn player={player} />}
      {isHost && !seat.connected && (
        <GraveAct
          label={t.handOver}
          question={t.handOverQuestion(name)}
          action={() => table.sendAsHost({ type: 'hand_over', player })}
        />
      )}
      {isHost && !token && (
        <GraveAct
          label={t.remove}
          question={t.removeQuestion(name)}
          action={() => table.sendAsHost({ type: 'remove', player })}
        />
      )}
    </Dialog>
  );
}

/** The link that opens a seat on another device. */
export function SeatPanel({ player, token }: { player: PlayerId; token: string }) {
  const t = strings.value.players;
  const { table, open } = useRoom();
  const name = nameOf(useView(), player);
  return (
    <Dialog title={t.seatTitle(name)} onClose={() => open(null)}>
      <ShareLink url={addresses.seat(table.code, token)}>
        <p class="hint">{t.seatHint}</p>
      </ShareLink>
      {table.isMine(player) && (
        <GraveAct label={t.forget} question={t.forgetQuestion(name)} action={() => table.forget(player)} />
      )}
    </Dialog>
  );
}

export function PlayersPanel() {
  const t = strings.value;
  const { table, open } = useRoom();
  const { phase } = useView().room;
  return (
    <Dialog title={t.players.title} onClose={() => open(null)}>
      <PlayerList />
      {phase === 'playing' && <ClubButton />}
      {table.isHost.value && phase === 'playing' && (
        <GraveAct
          label={t.players.endGame}
          question={t.players.endQuestion}
          action={() => table.sendAsHost({ type: 'end_game' })}
        />
      )}
      <h3 class="ruled">{t.invite.title}</h3>
      <Invite />
      <a class="button" href={addresses.watch(table.code)} target="_blank" rel="noreferrer">
        {t.invite.tv}
      </a>
      {table.me.value && !table.isHost.value && <ClaimHost />}
      {table.isHost.value && (
        <GraveAct
          label={t.players.deleteRoom}
          question={t.players.deleteQuestion}
          action={() => table.sendAsHost({ type: 'delete_room' })}
        />
      )}
    </Dialog>
  );
}
