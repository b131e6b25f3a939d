import { useRoom } from '../room/context';
import { nameOf } from '../room/view';
import { MANY_PLAYERS } from '../rules/house-rules';
import { usePlayingTime } from '../rules/main-inputs';
import { strings } from '../shared/browser/settings';
import { capitalised, list } from '../shared/i18n/format';
import { Button } from '../shared/ui/controls';
import { Icon } from '../shared/ui/icon';

export function StartBar() {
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
