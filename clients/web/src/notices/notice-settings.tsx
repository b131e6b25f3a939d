import { useSignal } from '@preact/signals';
import { useContext, useEffect, useRef } from 'preact/hooks';
import { RoomContext } from '../room/context';
import { memory } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { explain } from '../shared/i18n/format';
import type { Problem, ServiceAnswer } from '../shared/protocol';
import { Button, Complaint, Toggle } from '../shared/ui/controls';
import { PersonalLink } from '../shared/ui/share-link';
import { Ntfy } from './ntfy';
import { areNoticesOn, obstacle, subscriptions, turnNoticesOff, turnNoticesOn } from './setting';
import { showNotice } from './worker';

/** What this device will get, or why not. */
function statusOf(): string {
  const t = strings.value.notices;
  const push = subscriptions.push.value;
  if (obstacle.value) return t.obstacles[obstacle.value];
  return areNoticesOn.value ? t.states[push === 'off' ? 'pending' : push] : '';
}

/** Says whose problem it is, if there is one. */
function Answer({ channel, outcome, status }: ServiceAnswer) {
  const t = strings.value.notices;
  const service = t.services[channel];
  if (outcome === 'delivered') {
    return (
      <p class="hint" role="status">
        {t.answers.delivered({ service })}
      </p>
    );
  }
  if (outcome === 'gone')
    return <Complaint text={subscriptions.push.value === 'on' ? t.answers.renewed : t.answers.ended} />;
  if (status !== null) return <Complaint text={t.answers[outcome]({ service, status: String(status) })} />;
  return <Complaint text={(outcome === 'throttled' ? t.answers.waiting : t.answers.unanswered)({ service })} />;
}

function TestButton({ code }: { code: string }) {
  const t = strings.value;
  const outcome = useSignal<Problem | 'sending' | ServiceAnswer[]>([]);

  async function test(): Promise<void> {
    if (outcome.value === 'sending') return;
    outcome.value = 'sending';
    const answers = await subscriptions.sendTest();
    const isPushed = typeof answers === 'string' || answers.some(({ channel }) => channel === 'push');
    if (areNoticesOn.value && !isPushed) showNotice(code, t.notices.localTest, false);
    outcome.value = answers;
  }

  const result = outcome.value;
  const box = useRef<HTMLDivElement>(null);
  const hasAnswer = result !== 'sending' && result.length > 0;
  useEffect(() => void (hasAnswer && box.current?.scrollIntoView({ block: 'nearest' })), [hasAnswer]);
  return (
    <div ref={box} class="stack">
      <Button label={t.notices.test} aria-busy={result === 'sending'} onClick={test} />
      {typeof result !== 'string' && result.map((answer) => <Answer key={answer.channel} {...answer} />)}
      {typeof result === 'string' && result !== 'sending' && <Complaint text={explain(t, result)} />}
    </div>
  );
}

export function NoticeSettings() {
  const t = strings.value;
  const client = useContext(RoomContext);
  const code = client?.local.mine.value.length ? client.code : memory.rooms()[0]?.code;
  const push = subscriptions.push.value;
  const isAsking = useSignal(false);
  useEffect(() => void subscriptions.update(true), []);

  /** The switch stays on while the browser asks for the permission, and goes back if that is not given. */
  async function change(isOn: boolean): Promise<void> {
    isAsking.value = isOn;
    await (isOn ? turnNoticesOn() : turnNoticesOff());
    isAsking.value = false;
  }

  return (
    <div class="stack">
      <div>
        <Toggle
          label={t.notices.setting}
          value={(areNoticesOn.value && push !== 'ended') || isAsking.value}
          disabled={obstacle.value !== null}
          onChange={change}
        />
        <p class="hint" role="status">
          {statusOf()}
        </p>
      </div>
      {obstacle.value === 'homeScreen' && code && (
        <>
          <p class="hint">{t.notices.bringSeats}</p>
          <PersonalLink label={t.notices.personalLink} />
        </>
      )}
      {areNoticesOn.value && push === 'unreachable' && (
        <Button label={t.retry} onClick={() => subscriptions.update()} />
      )}
      {code && <Ntfy code={code} />}
      {code && (areNoticesOn.value || subscriptions.stored.value.wantsNtfy) && (
        <>
          <Toggle
            label={t.notices.daily}
            value={subscriptions.stored.value.wantsDaily === true}
            onChange={(isOn) => subscriptions.setDaily(isOn)}
          />
          <TestButton code={code} />
        </>
      )}
    </div>
  );
}
