import type { LastAnswer } from '../shared/protocol';
import { timeOf } from './words';

function meaningOf({ channel, outcome, status }: LastAnswer): string {
  if (outcome === 'delivered') return 'It took the notice.';
  if (outcome === 'gone')
    return 'One device’s subscription has ended. It is renewed when that device next opens Pasch.';
  if (outcome === 'throttled') return 'It wants fewer notices for now.';
  if (outcome === 'failed') return status ? 'It has trouble of its own.' : 'This server cannot reach it.';
  if (!status) return 'This server’s flags no longer allow it.';
  return `It refused the notice. Check ${channel === 'ntfy' ? 'ntfy’s address and token' : 'this server’s clock and public address'}.`;
}

/** What each push service and ntfy last said to a notice. */
export function Services({ answers }: { answers: LastAnswer[] }) {
  return (
    <section class="paper card">
      <h2>Notices</h2>
      {answers.length === 0 && <p>None has been sent since the server started.</p>}
      <ul class="operator-list rows">
        {answers.map((answer) => (
          <li key={answer.service} class="operator-row">
            <p class="grow">
              <b>{answer.channel === 'push' ? `Web Push at ${answer.service}` : answer.service}</b>
              <small>
                {timeOf(answer.at)}: {answer.reason}
              </small>
              <span class={['delivered', 'gone'].includes(answer.outcome) ? undefined : 'complaint'}>
                {meaningOf(answer)}
              </span>
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}
