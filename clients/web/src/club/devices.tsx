// A person's devices, and the screens that have been let in to watch.

import { useSignal } from '@preact/signals';
import { useRoom } from '../room/context';
import { ConfirmButton } from '../room/panel-buttons';
import { isOnlyOwner, nameOf } from '../room/view';
import { publicAddresses, store } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { shortTimeOf } from '../shared/i18n/dates';
import type { Device, PlayerId, View } from '../shared/protocol';
import { Button } from '../shared/ui/controls';
import { PersonalLink, ShareLink } from '../shared/ui/share-link';

/** Empty if nobody did, or they have left since. */
export function letInBy(view: View, player: PlayerId | null): string {
  return player && view.players[player] ? strings.value.devices.letInBy({ name: nameOf(view, player) }) : '';
}

/**
 * The server removes a confirmed device only if the player has another. Otherwise this browser just forgets its token.
 */
function StopPlayingHere({ player }: { player: PlayerId }) {
  const t = strings.value.devices;
  const { local, server, view } = useRoom();
  const { own, others } = local.devicesOf(player);
  const isRemovable = own?.confirmed && others.some(({ confirmed }) => confirmed);
  const isLastOwner = own?.confirmed && isOnlyOwner(view, player);

  function stop(): void {
    if (isRemovable) server.sendAs(player, { type: 'remove_device', device: own.device });
    else local.forget(player);
  }

  return (
    <ConfirmButton
      label={t.stop}
      question={(isRemovable ? t.stopQuestion : t.stopLastQuestion)({ name: nameOf(view, player) })}
      warning={isLastOwner ? t.onlyOwner : undefined}
      action={stop}
    />
  );
}

function DeviceFacts({ title, device }: { title: string; device: Device }) {
  const t = strings.value.devices;
  const { added_at, seen_at, let_in_by, knock } = device;
  const facts = [
    added_at !== null && t.added({ moment: shortTimeOf(added_at) }),
    letInBy(useRoom().view, let_in_by),
    seen_at !== null && t.seen({ moment: shortTimeOf(seen_at) }),
    knock !== null && t.notConfirmed({ n: knock }),
  ];
  return (
    <p>
      <b>{title}</b>
      <small>{facts.filter(Boolean).join(' · ')}</small>
    </p>
  );
}

function OtherDevice({ player, device }: { player: PlayerId; device: Device }) {
  const t = strings.value.devices;
  const { local, server, view } = useRoom();
  const { own, others } = local.devicesOf(player);
  const title = t.device({ n: [own, ...others].filter((each) => each && each.device <= device.device).length });
  const inFull = device.added_at === null ? title : `${title} (${t.added({ moment: shortTimeOf(device.added_at) })})`;
  const leavesOne = device.confirmed && others.filter(({ confirmed }) => confirmed).length === 1;
  const send = (type: 'confirm_device' | 'remove_device') => () =>
    server.sendAs(player, { type, device: device.device });
  return (
    <li class="stack ruled">
      <DeviceFacts title={title} device={device} />
      {own?.confirmed && (
        <div class="button-row">
          <ConfirmButton
            label={t.remove}
            question={t.removeQuestion({ device: inFull, name: nameOf(view, player) })}
            warning={leavesOne && isOnlyOwner(view, player) ? t.lastDevice : undefined}
            action={send('remove_device')}
          />
          {!device.confirmed && <Button class="button primary" label={t.confirm} onClick={send('confirm_device')} />}
        </div>
      )}
    </li>
  );
}

/** What this device cannot do for the player while it is unconfirmed, and who can change that. */
function Unconfirmed({ player }: { player: PlayerId }) {
  const t = strings.value.devices;
  const { local, roles, view } = useRoom();
  const knock = local.devicesOf(player).own?.knock;
  if (!knock) return null;
  return (
    <div class="stack callout">
      <p>
        <b>{t.unconfirmed({ n: knock })}</b>{' '}
        {(roles.isTrusted(player) ? t.limitsByName : t.limits)({ name: nameOf(view, player) })}
      </p>
      <p>{t.howToConfirm}</p>
      {isOnlyOwner(view, player) && <p>{t.ownerOutOfReach}</p>}
    </div>
  );
}

/** It goes for good once its explanation has been opened, since a phone needs the height for the sheet. */
export function UnconfirmedBanner({ player }: { player: PlayerId }) {
  const t = strings.value.devices;
  const { code, local, open } = useRoom();
  const { own } = local.devicesOf(player);
  const [key, device] = [`explainedDevice.${code}`, `${own?.device}`];
  const explained = useSignal(store.get(key));
  function explain(): void {
    store.set(key, device);
    explained.value = device;
    open({ kind: 'devices', player });
  }
  if (explained.value === device || !own?.knock) return null;
  return (
    <div class="banner">
      <p>{t.unconfirmed({ n: own.knock })}</p>
      <Button class="text-button" label={t.explain} onClick={explain} />
    </div>
  );
}

export function Devices({ player }: { player: PlayerId }) {
  const t = strings.value.devices;
  const { own, others } = useRoom().local.devicesOf(player);
  if (!own) return null;
  return (
    <>
      <Unconfirmed player={player} />
      <ul class="stack">
        <li class="stack">
          <DeviceFacts title={t.thisDevice} device={own} />
          <StopPlayingHere player={player} />
        </li>
        {others.map((device) => (
          <OtherDevice key={device.device} player={player} device={device} />
        ))}
      </ul>
    </>
  );
}

/** The link that opens a seat on another device. */
export function SeatLink({ player }: { player: PlayerId }) {
  const { code, local } = useRoom();
  const token = local.socketOf(player)?.token.value;
  if (!token) return null;
  return (
    <>
      <ShareLink url={publicAddresses.seat(code, token)}>
        <p class="hint">{strings.value.seat.seatHint}</p>
      </ShareLink>
      <PersonalLink />
      <StopPlayingHere player={player} />
    </>
  );
}

/** Those that this device may remove: an owner all, and a member the ones that they let in. */
export function Screens() {
  const t = strings.value.devices;
  const { local, roles, server, view } = useRoom();
  const screens = view.room.screens.filter(({ let_in_by }) => roles.owner.value || local.isMine(let_in_by));
  if (screens.length === 0) return null;
  return (
    <>
      <h3 class="ruled">{t.screens}</h3>
      <ul class="stack">
        {screens.map(({ device, let_in_by }, index) => (
          <li key={device} class="row">
            <p class="grow">
              <b>{t.screen({ n: index + 1 })}</b>
              <small>{letInBy(view, let_in_by)}</small>
            </p>
            <ConfirmButton
              label={t.remove}
              question={t.removeScreenQuestion}
              action={() => server.sendAs(roles.owner.value ?? let_in_by, { type: 'remove_device', device })}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
