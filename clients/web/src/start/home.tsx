import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { isHomeScreenApp, keepSubscribed } from '../notices/setting';
import { Settings } from '../room/settings';
import { Help } from '../rules/help';
import { addresses, memory } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { codeIn, seatsIn, tokenIn } from '../shared/net/addresses';
import { DEFAULT_RULES } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button, Complaint, IconButton } from '../shared/ui/controls';
import { Dialog } from '../shared/ui/dialog';
import { DieFace } from '../shared/ui/die-face';
import { LanguageMenu, TopBar } from '../shared/ui/frame';
import { CreateTable } from './create-table';
import { MyGames } from './my-games';
import type { MyTables } from './my-tables';

const HERO_FACES = [2, 6, 6, 6, 2];

function EnterCode() {
  const t = strings.value.home;
  const box = useRef<HTMLInputElement>(null);
  const isRefused = useSignal(false);

  function submit(event: Event): void {
    event.preventDefault();
    const typed = box.current?.value ?? '';
    const [code, token, seats] = [codeIn(typed), tokenIn(typed), seatsIn(typed)];
    isRefused.value = !code && seats === null;
    if (seats !== null) location.assign(addresses.personal(seats));
    else if (code) location.assign(token ? addresses.seat(code, token) : addresses.invite(code));
  }

  return (
    <form class="stack ruled" onSubmit={submit}>
      <label for="code">{t.codeLabel}</label>
      <div class="input-row">
        <input
          id="code"
          ref={box}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          aria-invalid={isRefused.value}
        />
        <Button type="submit" label={t.go} />
      </div>
      {isRefused.value && <Complaint text={t.badCode} />}
      {isHomeScreenApp && <p class="hint">{t.pasteSeats}</p>}
    </form>
  );
}

function Hero() {
  return (
    <div class="hero">
      <div class="hero-dice">
        {HERO_FACES.map((face, position) => (
          <DieFace key={position} face={face} />
        ))}
      </div>
      <h1 translate={false}>Pasch</h1>
      <p>{strings.value.home.tagline}</p>
    </div>
  );
}

/** `linkedSeats` is the list of the personal link that led here, if one did. */
export function Home({ tables, linkedSeats }: { tables: MyTables; linkedSeats: string | null }) {
  const t = strings.value;
  const panel = useSignal<'help' | 'settings' | null>(null);
  const hasTables = memory.allRooms().length > 0 || linkedSeats !== null;
  useEffect(() => keepSubscribed(null), []);
  const show = (next: typeof panel.value) => (): void => set(panel, next);
  return (
    <>
      <TopBar>
        <LanguageMenu />
        <IconButton icon="help" label={t.titles.help} onClick={show('help')} />
        <IconButton icon="settings" label={t.titles.settings} onClick={show('settings')} />
      </TopBar>
      <main class="entry-page">
        {tables.rooms.value.length > 0 ? <h1 class="unseen">Pasch</h1> : <Hero />}
        {hasTables && <MyGames tables={tables} linkedSeats={linkedSeats} />}
        <div class="paper card">
          <CreateTable tables={tables} />
          <EnterCode />
        </div>
      </main>
      {panel.value === 'help' && (
        <Dialog title={t.titles.help} onClose={show(null)}>
          <Help rules={DEFAULT_RULES} />
        </Dialog>
      )}
      {panel.value === 'settings' && (
        <Dialog title={t.titles.settings} onClose={show(null)}>
          <Settings />
        </Dialog>
      )}
    </>
  );
}
