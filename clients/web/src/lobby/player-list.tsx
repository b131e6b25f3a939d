import { useSignal } from '@preact/signals';
import { Knocks } from '../club/knocks';
import { Avatar } from '../room/avatar';
import { useRoom } from '../room/context';
import { hasSeat, isAway, nameOf } from '../room/view';
import { addresses } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { describeHandicap } from '../shared/i18n/describe';
import type { PlayerId } from '../shared/protocol';
import { set } from '../shared/signals';
import { BotLevels } from '../shared/ui/bot-levels';
import { Button, IconButton } from '../shared/ui/controls';
import { NameForm } from './name-form';

function PlayerRow({ player }: { player: PlayerId }) {
  const t = strings.value.players;
  const { local, roles, open, view } = useRoom();
  const { left, own_dice, bot, stand_in, handicap } = view.players[player] ?? {};
  const name = nameOf(view, player);
  const isSeated = hasSeat(view.players[player]);
  const notes = [
    bot && strings.value.bots.levels[bot].tag,
    local.isMine(player) && t.you,
    view.room.host === player && t.host,
    view.room.owners.includes(player) && t.owner,
    view.room.waiting.includes(player) && (view.room.own ? t.watching : t.waiting),
    left && (isSeated ? t.out : t.left),
    own_dice && t.ownDice,
    isSeated && isAway(view.players[player]) && t.away,
    view.room.sitting_out.includes(player) && t.sitsOut,
    view.room.unconfirmed.some((device) => device.player === player) && t.unconfirmed,
    stand_in && strings.value.bots.standingIn,
    describeHandicap(strings.value, handicap),
  ];
  const hasOptions = local.isMine(player) || (isSeated && (roles.isHost.value || roles.owner.value));
  return (
    <li class="row">
      <Avatar seed={player} name={name} bot={bot} />
      <span class="grow">
        <span class="name">{name}</span>
        <small>{notes.filter(Boolean).join(' · ')}</small>
      </span>
      {hasOptions && (
        <IconButton icon="more" label={t.options({ name })} onClick={() => open({ kind: 'player', player })} />
      )}
    </li>
  );
}

function AddLocalPlayer() {
  const t = strings.value.players;
  const isOpen = useSignal(false);
  const toggle = (): void => set(isOpen, !isOpen.value);
  return (
    <div class="stack">
      <Button icon={isOpen.value ? 'close' : 'plus'} label={t.addLocal} aria-expanded={isOpen.value} onClick={toggle} />
      {isOpen.value && <NameForm label={t.localName} initial="" onSeated={toggle} />}
    </div>
  );
}

/** Everyone with a seat, in seat order. */
export function PlayerList() {
  const { code, state, roles, server, watching, view } = useRoom();
  const { seats, waiting, phase } = view.room;
  return (
    <>
      <Knocks />
      <ol class="rows players">
        {[...seats, ...waiting].map((player) => (
          <PlayerRow key={player} player={player} />
        ))}
      </ol>
      <div class="add-players">
        {roles.isHost.value && phase === 'lobby' && (
          <BotLevels label={strings.value.bots.add} onPick={(level) => server.sendAsHost({ type: 'add_bot', level })} />
        )}
        {watching ? (
          <a class="button" href={addresses.invite(code)}>
            {strings.value.join.takeSeat}
          </a>
        ) : (
          !state.isSolo.value && <AddLocalPlayer />
        )}
      </div>
    </>
  );
}
