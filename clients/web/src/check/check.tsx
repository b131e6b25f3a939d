// The page at /check, on which an operator sees whether friends can get in.

import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { addresses, hasPublicUrl, isAtPublicAddress, publicAddresses, reach } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { fetchSoon } from '../shared/net/api';
import type { Approach } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button, Complaint } from '../shared/ui/controls';
import { LanguageMenu, TopBar } from '../shared/ui/frame';
import { Icon } from '../shared/ui/icon';
import { ShareLink } from '../shared/ui/share-link';
import { findingsOf, type Sighting } from './findings';

const SOCKET_PATIENCE_MS = 5000;

/** No table has this code, and the server says so over the socket. */
function trySocket(): Promise<boolean> {
  const socket = new WebSocket(addresses.socket('-'));
  return new Promise<boolean>((resolve) => {
    socket.onopen = () => socket.send('{"type":"ping"}');
    socket.onmessage = () => resolve(true);
    socket.onclose = () => resolve(false);
    setTimeout(() => resolve(false), SOCKET_PATIENCE_MS);
  }).finally(() => socket.close());
}

async function look(): Promise<Sighting> {
  const [response, hasSocket] = await Promise.all([fetchSoon(addresses.of('api/check'), {}), trySocket()]);
  if (!response.ok) throw new Error(`The check got status ${response.status}`);
  const publicRoot = hasPublicUrl ? publicAddresses.root : null;
  return { root: addresses.root, publicRoot, reach, hasSocket, approach: (await response.json()) as Approach };
}

function Findings({ sighting }: { sighting: Sighting }) {
  const t = strings.value.check;
  const findings = findingsOf(t, sighting);
  const faults = findings.filter(({ isRight }) => !isRight).length;
  return (
    <>
      <h2 role="status">{t.summary({ n: faults })}</h2>
      <ul class="rows">
        {findings.map(({ topic, isRight, text }) => (
          <li key={topic} class={isRight ? 'row finding' : 'row finding wrong'}>
            <Icon name={isRight ? 'check' : 'alert'} />
            <p class="grow">
              <b>{t.topics[topic]}:</b> {text}
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}

function Report() {
  const t = strings.value;
  const sighting = useSignal<Sighting | 'looking' | 'failed'>('looking');
  async function check(): Promise<void> {
    set(sighting, 'looking');
    sighting.value = await look().catch(() => 'failed' as const);
  }
  useEffect(() => void check(), []);
  return (
    <div class="paper card">
      {sighting.value === 'looking' && <p class="hint centred">{t.loading}</p>}
      {sighting.value === 'failed' && <Complaint text={t.problems.offline} />}
      {typeof sighting.value === 'object' && <Findings sighting={sighting.value} />}
      <Button label={t.check.again} onClick={check} />
    </div>
  );
}

/** At home there is nothing to find, so the page only leads on to the public address, or to the way to get one. */
export function Check() {
  const t = strings.value.check;
  const isElsewhere = reach === 'anywhere' && !isAtPublicAddress;
  return (
    <>
      <TopBar>
        <LanguageMenu />
      </TopBar>
      <main class="entry-page">
        <h1 class="message">{t.title}</h1>
        {reach !== 'anywhere' && <p class="paper card">{t.needsTunnel}</p>}
        {isElsewhere && (
          <div class="paper card">
            <ShareLink url={publicAddresses.of('check')}>{t.openOnPhone}</ShareLink>
            <p class="hint">{t.nothingLoads}</p>
          </div>
        )}
        {location.protocol === 'https:' || (reach === 'anywhere' && !isElsewhere) ? <Report /> : null}
      </main>
    </>
  );
}
