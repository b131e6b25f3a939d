import { addresses } from '../../device/page';
import { strings } from '../../device/settings';
import { useRoom } from '../context';
import { ShareLink } from '../parts/share-link';

export function Invite() {
  const t = strings.value.invite;
  const { code } = useRoom().table;
  return (
    <ShareLink url={addresses.invite(code)}>
      <p class="hint">{t.hint}</p>
      <p>
        <small>{t.code}</small>
        <b class="room-code">
          {code.slice(0, -4)}-{code.slice(-4)}
        </b>
      </p>
    </ShareLink>
  );
}
