import { useRoom } from '../room/context';
import { hasPastGames } from '../room/view';
import { addresses } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { Icon } from '../shared/ui/icon';

/** For members. It stays out of the way of a table's first game. */
export function DailyLink() {
  const { code, roles, view } = useRoom();
  if (!roles.member.value || !hasPastGames(view.room)) return null;
  return (
    <a class="button" href={addresses.daily(code)}>
      <Icon name="star" />
      {strings.value.daily.title}
    </a>
  );
}
