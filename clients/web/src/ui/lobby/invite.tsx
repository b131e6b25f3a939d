import { addresses } from '../../device/page';
import { strings } from '../../device/settings';
import { isolate } from '../../i18n/names';
import { useRoom } from '../context';
import { ShareLink } from '../parts/share-link';

export function RoomCode() {
  const { code } = useRoom().table;
  return (
    <p>
      <small>{strings.value.invite.code}</small>
      <b class="room-code">{isolate(`${code.slice(0, -4)}-${code.slice(-4)}`)}</b>
    </p>
  );
}

export function Invite() {
  return (
    <ShareLink url={addresses.invite(useRoom().table.code)}>
      <p class="hint">{strings.value.invite.hint}</p>
      <RoomCode />
    </ShareLink>
  );
}
