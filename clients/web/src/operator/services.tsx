import type { LastAnswer } from '../shared/protocol';
import { timeOf } from './words';

const MEANINGS: Record<LastAnswer['outcome'], string> = {
  delivered: 'It took the notice.',
  gone: 'That one device’s subscription has ended, and is renewed when it next opens Pasch.',
  refused: 'It refused the notice. Check this server’s clock, --public-url and --ntfy-token.',
  throttled: 'It wants fewer notices for now.',
  failed: 'The service or this server’s network is in trouble.',
};

/** What each push service and ntfy last said to a notice. */
export function Services({ answers }: { answers: LastAnswer[] }) {
  return (
    <section class="paper card">
      <h2>Notices</h2>
      {answers.length === 0 && <p>None has been sent since the server started.</p>}
      <ul class="operator-list rows">
        {answers.map(({ service, at, outcome, reason }) => (
          <li key={service} class="operator-row">
            <p class="grow">
              <b>{service}</b>
              <small>
                {timeOf(at)}: {reason}
              </small>
              <span class={outcome === 'delivered' || outcome === 'gone' ? undefined : 'complaint'}>
                {MEANINGS[outcome]}
              </span>
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}
