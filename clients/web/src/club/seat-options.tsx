import { DealInButtons } from '../play/latecomers';
import { useRoom } from '../room/context';
import { ConfirmButton } from '../room/panel-buttons';
import { canBeDealtIn, isOnlyOwner, nameOf } from '../room/view';
import { strings } from '../shared/browser/settings';
import type { BotLevel, PlayerId, View } from '../shared/protocol';
import { BotLevels } from '../shared/ui/bot-levels';
import { Button, Toggle } from '../shared/ui/controls';
import { HandicapEditor } from './handicap';

function Reorder({ player }: { player: PlayerId }) {
  const t = strings.value.seat;
  const { server, view } = useRoom();
  const { seats } = view.room;
  const place = seats.indexOf(player);

  function button(label: string, target: number) {
    const others = seats.filter((other) => other !== player);
    const order = [...others.slice(0, target), player, ...others.slice(target)];
    const isPossible = target >= 0 && target < seats.length;
    return (
      <Button
        label={label}
        aria-disabled={!isPossible}
        data-repeats
        onClick={() => isPossible && server.sendAsHost({ type: 'reorder', seats: order })}
      />
    );
  }

  return (
    <>
      <p class="hint" aria-live="polite">
        {t.seatNumber({ n: place + 1, total: seats.length })}
      </p>
      <div class="button-row">
        {button(t.earlier, place - 1)}
        {button(t.later, place + 1)}
      </div>
    </>
  );
}

function StandIn({ player }: { player: PlayerId }) {
  const t = strings.value.seat;
  const { server, open, view } = useRoom();
  function send(level: BotLevel | null): void {
    open(null);
    server.sendAsHost({ type: 'stand_in', player, level });
  }
  if (!view.players[player]?.stand_in) return <BotLevels label={t.standIn} onPick={send} />;
  return <Button label={t.sendAway} onClick={() => send(null)} />;
}

/** What the host may do with one seat. */
function HostActs({ player }: { player: PlayerId }) {
  const t = strings.value.seat;
  const { server, open, view } = useRoom();
  const { connected, bot, member, left } = view.players[player] ?? {};
  const { phase, host, game } = view.room;
  function passHost(): void {
    open(null);
    server.sendAsHost({ type: 'pass_host', player });
  }
  return (
    <>
      {canBeDealtIn(view, player) && <DealInButtons player={player} class="button" />}
      {phase === 'lobby' && <Reorder player={player} />}
      {phase === 'lobby' && <HandicapEditor player={player} />}
      {player !== host && connected && !bot && (member || game === 0) && (
        <Button label={t.passHost} onClick={passHost} />
      )}
      {!connected && !left && phase === 'playing' && !view.room.waiting.includes(player) && <StandIn player={player} />}
    </>
  );
}

/** What a player at this device may do with their own seat. */
function OwnActs({ player }: { player: PlayerId }) {
  const t = strings.value.seat;
  const { roles, server, view, open } = useRoom();
  const { heir } = view.room;
  const succession = heir ? t.heir({ name: nameOf(view, heir) }) : t.noHeir;
  const button = (kind: 'profile' | 'seat' | 'devices', label: string) => (
    <Button label={label} onClick={() => open({ kind, player })} />
  );
  return (
    <>
      {button('profile', t.profile)}
      {button('seat', t.move)}
      {button('devices', strings.value.devices.title)}
      {roles.isTrusted(player) && (
        <ConfirmButton
          label={t.leave}
          question={t.leaveQuestion({ name: nameOf(view, player) })}
          warning={isOnlyOwner(view, player) ? succession : undefined}
          action={() => server.sendAs(player, { type: 'leave' })}
        />
      )}
    </>
  );
}

/** A host who is no owner cannot remove a member, or a person who sat down earlier and so has a lower id. */
function outranksHost({ room, players }: View, player: PlayerId): boolean {
  const { bot, member } = players[player] ?? {};
  return !bot && (member || Number(player.slice(1)) < Number(room.host?.slice(1)));
}

function Remove({ player }: { player: PlayerId }) {
  const t = strings.value.seat;
  const { roles, server, view } = useRoom();
  const { host, owners, phase, seats } = view.room;
  const owner = roles.owner.value;
  const name = nameOf(view, player);
  const remove = (): unknown => server.sendAs(owner ?? host, { type: 'remove', player });
  if (!owner && (!roles.isTrusted(host) || owners.includes(player))) return null;
  if (owner || !outranksHost(view, player)) {
    return <ConfirmButton label={t.remove} question={t.removeQuestion({ name })} action={remove} />;
  }
  // Between games, the switch for the next game does the same.
  if (phase !== 'playing' || !seats.includes(player) || view.players[player]?.left) return null;
  return <ConfirmButton label={t.takeOut} question={t.takeOutQuestion({ name })} action={remove} />;
}

/** What this device may do with one seat: its own, or any if it is the host's or an owner's. */
export function SeatOptions({ player }: { player: PlayerId }) {
  const { local, roles, server, view } = useRoom();
  const seat = view.players[player];
  if (!seat) return null;
  const { phase, host, sitting_out } = view.room;
  const isMine = local.isMine(player);
  return (
    <>
      {phase === 'lobby' && (isMine || roles.isHost.value) && (
        <Toggle
          label={strings.value.seat.plays}
          value={!sitting_out.includes(player)}
          onChange={(plays) => server.sendAs(isMine ? player : host, { type: 'sit_out', player, out: !plays })}
        />
      )}
      {phase === 'lobby' && !seat.bot && (isMine || roles.isHost.value) && (
        <Toggle
          label={strings.value.seat.ownDice}
          value={seat.own_dice === true}
          onChange={(own) => server.sendAs(isMine ? player : host, { type: 'own_dice', player, own })}
        />
      )}
      {roles.isHost.value && <HostActs player={player} />}
      {isMine ? <OwnActs player={player} /> : <Remove player={player} />}
    </>
  );
}
