import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { useRoom } from '../room/context';
import { addresses } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { findRoom } from '../shared/net/api';
import { set } from '../shared/signals';

const LOOK_EVERY_MS = 5000;

/** The game of the day's connection hears nothing of the table's own game, so this asks whether that waits for me. */
export function TableBanner() {
  const t = strings.value;
  const { code, roles } = useRoom();
  const isAwaited = useSignal(false);
  useEffect(() => {
    async function look(): Promise<void> {
      if (document.hidden) return;
      const card = await findRoom(addresses, { code, tokens: [roles.doorToken() ?? ''] });
      if (typeof card !== 'string') set(isAwaited, card.your_turn && !card.own);
    }
    void look();
    const timer = setInterval(look, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  if (!isAwaited.value) return null;
  return (
    <div class="banner">
      <p>{t.daily.awaited}</p>
      <a class="text-button" href={addresses.invite(code)}>
        {t.daily.toTable}
      </a>
    </div>
  );
}
