import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { addresses, onWake } from '../../device/page';
import { strings } from '../../device/settings';
import { explain } from '../../i18n/format';
import { createRoom } from '../../net/api';
import type { BotLevel, Problem } from '../../protocol';
import { WithExtras } from '../on-demand';
import { BotLevels } from '../parts/bot-levels';
import { Complaint } from '../parts/inputs';

/** Opens a table for friends or against a bot. It asks for a password only once the server has. */
export function CreateTable() {
  const t = strings.value;
  const problem = useSignal<Problem | null>(null);
  /** null while the server has not asked for one. */
  const password = useSignal<string | null>(null);
  const opponent = useRef<BotLevel | null>(null);
  const isAsking = useSignal(false);
  // Back may bring this page back as it was left.
  useEffect(
    () =>
      onWake(() => {
        isAsking.value = false;
      }),
    [isAsking],
  );

  async function create(level: BotLevel | null): Promise<void> {
    if (isAsking.value) return;
    isAsking.value = true;
    opponent.current = level;
    problem.value = null;
    const typed = password.value || undefined;
    const answer = await createRoom(addresses, { rules: { hints: level !== null }, password: typed });
    isAsking.value = 'code' in answer;
    if ('code' in answer)
      location.assign(level ? addresses.againstBot(answer.code, level) : addresses.invite(answer.code));
    else if (answer.problem === 'bad_password' && password.value === null) password.value = '';
    else problem.value = answer.problem;
  }

  function type(typed: string): void {
    password.value = typed;
  }

  return (
    <div class="stack">
      <button type="button" class="button primary huge" aria-busy={isAsking.value} onClick={() => create(null)}>
        {t.home.create}
      </button>
      <p class="hint centred">{t.home.createHint}</p>
      <BotLevels label={t.bots.play} onPick={create} />
      {password.value !== null && (
        <WithExtras>
          {({ PasswordForm }) => <PasswordForm onType={type} onSubmit={() => create(opponent.current)} />}
        </WithExtras>
      )}
      {problem.value && <Complaint text={explain(t, problem.value)} />}
      {problem.value === 'offline' && (
        <button type="button" class="button" onClick={() => create(opponent.current)}>
          {t.retry}
        </button>
      )}
    </div>
  );
}
