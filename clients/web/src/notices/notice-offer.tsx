import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { useRoom } from '../room/context';
import { store } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { serverOf } from '../shared/net/addresses';
import { Button, IconButton } from '../shared/ui/controls';
import { areNoticesOn, obstacle, subscriptions, turnNoticesOn } from './setting';

const ANSWERED = 'notice-offer';
const isAnswered = signal(store.get(ANSWERED) !== null);

function close(): void {
  store.set(ANSWERED, 'answered');
  isAnswered.value = true;
}

/** Offers notices until it is answered, but only where this device can get any. */
export function NoticeOffer() {
  const t = strings.value.notices;
  const { code, local, focus, open } = useRoom();
  const isOpen = local.mine.value.length > 0 && !isAnswered.value && !areNoticesOn.value;
  useEffect(() => void (isOpen && subscriptions.update(true)), [isOpen]);
  const server = subscriptions.servers.value[serverOf(code)];
  const isPossible = server && (obstacle.value === null || obstacle.value === 'homeScreen' || server.ntfyUrl);
  if (!isOpen || !isPossible || subscriptions.stored.value.wantsNtfy || focus.isMyTurn.value) return null;

  function accept(): void {
    close();
    if (!obstacle.value) void turnNoticesOn();
    open({ kind: 'notices' });
  }

  return (
    <section class="paper aside-card" aria-label={t.title}>
      <p class="grow">{t.offer}</p>
      <Button label={t.accept} onClick={accept} />
      <IconButton icon="close" label={t.decline} onClick={close} />
    </section>
  );
}
