import { subscriptionsOf } from '../../device/notice-setting';
import { addresses } from '../../device/page';
import type { BotLevel, PlayerId } from '../../protocol';
import { nameOf } from '../../state/view';
import { allStrings } from '../all-strings';
import { useRoom, useView } from '../context';
import { BotLevels } from '../parts/bot-levels';
import { GraveAct } from '../parts/grave-act';
import { Toggle } from '../parts/inputs';
import { PersonalLink } from '../parts/personal-link';
import { ShareLink } from '../parts/share-link';
import { HandicapEditor } from './handicap';

function Reorder({ player }: { player: PlayerId }) {
  const t = allStrings.value.seat;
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
  const t = allStrings.value.seat;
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

/** What the host may do with one seat. */
function HostActs({ player }: { player: PlayerId }) {
  const t = allStrings.value.seat;
  const { table, attendance, open } = useRoom();
  const view = useView();
  const { connected, bot, member } = view.players[player] ?? {};
  const { phase, host, game } = view.room;
  function passHost(): void {
    open(null);
    table.sendAsHost({ type: 'pass_host', player });
  }
  return (
    <>
      {phase === 'lobby' && <Reorder player={player} />}
      {phase === 'lobby' && (
        <Toggle
          label={t.plays}
          value={!attendance.sittingOut.value.includes(player)}
          onChange={(plays) => attendance.choose(player, plays)}
        />
      )}
      {phase === 'lobby' && <HandicapEditor player={player} />}
      {player !== host && connected && !bot && (member || game === 0) && (
        <button type="button" class="button" onClick={passHost}>
          {t.passHost}
        </button>
      )}
      {!connected && phase === 'playing' && !view.room.waiting.includes(player) && <StandIn player={player} />}
      {!connected && (
        <GraveAct
          label={t.handOver}
          question={t.handOverQuestion(nameOf(view, player))}
          action={() => table.sendAsHost({ type: 'hand_over', player })}
        />
      )}
    </>
  );
}

/** What an owner may do with another person's seat. */
function OwnerActs({ player }: { player: PlayerId }) {
  const t = allStrings.value.owner;
  const { table } = useRoom();
  const view = useView();
  const name = nameOf(view, player);
  const isOwner = view.room.owners.includes(player);
  return (
    <>
      <GraveAct
        label={isOwner ? t.demote : t.promote}
        question={(isOwner ? t.demoteQuestion : t.promoteQuestion)(name)}
        action={() => table.sendAsOwner({ type: 'set_owner', player, owner: !isOwner })}
      />
      <GraveAct
        label={t.bar}
        question={t.barQuestion(name)}
        action={() => table.sendAsOwner({ type: 'remove', player, bar: true })}
      />
    </>
  );
}

/** What this device may do with one seat: its own, or any if it is the host's or an owner's. */
export function SeatOptions({ player }: { player: PlayerId }) {
  const t = allStrings.value.seat;
  const { table, open } = useRoom();
  const view = useView();
  const seat = view.players[player];
  if (!seat) return null;
  const name = nameOf(view, player);
  const token = table.tokenOf(player);
  const owner = table.owner.value;
  const mayRemove = owner || (table.isHost.value && !view.room.owners.includes(player));
  return (
    <>
      {table.isHost.value && <HostActs player={player} />}
      {token && (
        <>
          <button type="button" class="button" onClick={() => open({ kind: 'profile', player })}>
            {t.profile}
          </button>
          <button type="button" class="button" onClick={() => open({ kind: 'seat', player, token })}>
            {t.move}
          </button>
          <GraveAct
            label={t.leave}
            question={t.leaveQuestion(name)}
            action={() => table.sendAs(player, { type: 'leave' })}
          />
        </>
      )}
      {mayRemove && !token && (
        <GraveAct
          label={t.remove}
          question={t.removeQuestion(name)}
          action={() => table.sendAs(owner ?? view.room.host, { type: 'remove', player })}
        />
      )}
      {owner && owner !== player && !seat.bot && <OwnerActs player={player} />}
    </>
  );
}

/** The link that opens a seat on another device. */
export function SeatLink({ player, token }: { player: PlayerId; token: string }) {
  const t = allStrings.value.seat;
  const { table } = useRoom();
  const name = nameOf(useView(), player);

  async function forget(): Promise<void> {
    await subscriptionsOf(table).release(player);
    table.forget(player);
  }

  return (
    <>
      <ShareLink url={addresses.seat(table.code, token)}>
        <p class="hint">{t.seatHint}</p>
      </ShareLink>
      {table.isMine(player) && <PersonalLink />}
      {table.isMine(player) && <GraveAct label={t.forget} question={t.forgetQuestion(name)} action={forget} />}
    </>
  );
}
