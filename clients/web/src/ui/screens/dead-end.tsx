import { addresses } from '../../device/page';
import { strings } from '../../device/settings';
import { explain } from '../../i18n/format';
import type { Problem } from '../../protocol';
import { LanguageButton, TopBar } from '../parts/top-bar';

/** For a room that cannot be opened. */
export function DeadEnd({ problem, wasOpen }: { problem: Problem; wasOpen?: boolean }) {
  const t = strings.value;
  return (
    <>
      <TopBar>
        <LanguageButton />
      </TopBar>
      <main class="entry-page">
        <div class="paper card">
          <h1 class="message">{wasOpen && problem === 'room_not_found' ? t.players.deleted : explain(t, problem)}</h1>
          <a class="button primary" href={addresses.root}>
            {t.home.back}
          </a>
        </div>
      </main>
    </>
  );
}
