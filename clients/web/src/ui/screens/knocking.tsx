import { isolate } from '../../i18n/names';
import { allStrings } from '../all-strings';
import { useRoom } from '../context';

export function Knocking({ name, knock }: { name: string; knock: number }) {
  const t = allStrings.value;
  const { door } = useRoom();
  return (
    <div class="paper card centred" role="status">
      <h1>{t.knock.knocking(isolate(name))}</h1>
      <p>
        <small>{t.knock.number}</small>
        <b class="room-code">{knock}</b>
      </p>
      <p>{t.knock.waiting}</p>
      <p class="hint">{t.knock.lastResort}</p>
      <button type="button" class="button" onClick={() => door.giveUp()}>
        {t.cancel}
      </button>
    </div>
  );
}
