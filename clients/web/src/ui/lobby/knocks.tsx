import { isolate } from '../../i18n/names';
import { allStrings } from '../all-strings';
import { useRoom, useView } from '../context';

/** For members: who asks to be let in. */
export function Knocks() {
  const t = allStrings.value.knock;
  const { table } = useRoom();
  const { knocks } = useView().room;
  const member = table.member.value;
  if (!member || knocks.length === 0) return null;
  const answer = (knock: number, ok: boolean) => () => table.sendAs(member, { type: 'admit', knock, ok });
  return (
    <ul class="stack" aria-label={allStrings.value.door.title}>
      {knocks.map(({ knock, name, player }) => (
        <li key={knock} class="stack callout">
          <p>
            <b>{(player ? t.wantsSeatBack : t.wantsIn)(isolate(name))}</b> {t.check(knock)}
          </p>
          <div class="button-row">
            <button type="button" class="button" onClick={answer(knock, false)}>
              {t.refuse}
            </button>
            <button type="button" class="button primary" onClick={answer(knock, true)}>
              {t.admit}
            </button>
          </div>
        </li>
      ))}
    </ul>
  );
}
