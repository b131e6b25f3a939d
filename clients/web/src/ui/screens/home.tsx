import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { addresses, memory } from '../../device/page';
import { strings } from '../../device/settings';
import { codeIn, seatsIn, tokenIn } from '../../net/addresses';
import { DEFAULT_RULES } from '../../protocol';
import { WithExtras } from '../on-demand';
import { Dialog } from '../parts/dialog';
import { DieFace } from '../parts/die-face';
import { IconButton } from '../parts/icon';
import { Complaint } from '../parts/inputs';
import { LanguageButton, TopBar } from '../parts/top-bar';
import { CreateTable } from './create-table';

const HERO_FACES = [2, 6, 6, 6, 2];

function EnterCode() {
  const t = strings.value.home;
  const box = useRef<HTMLInputElement>(null);
  const isRefused = useSignal(false);

  function submit(event: Event): void {
    event.preventDefault();
    const typed = box.current?.value ?? '';
    const [code, token, seats] = [codeIn(typed), tokenIn(typed), seatsIn(typed)];
    isRefused.value = !code && !seats;
    if (seats) location.assign(addresses.personal(seats));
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
        <button type="submit" class="button">
          {t.go}
        </button>
      </div>
      {isRefused.value && <Complaint text={t.badCode} />}
    </form>
  );
}

export function Home() {
  const t = strings.value;
  const panel = useSignal<'help' | 'settings' | null>(null);
  const hasTables = memory.rooms().length > 0;
  const show = (next: typeof panel.value) => (): void => {
    panel.value = next;
  };
  return (
    <>
      <TopBar>
        <LanguageButton />
        <IconButton icon="help" label={t.titles.help} onClick={show('help')} />
        <IconButton icon="settings" label={t.titles.settings} onClick={show('settings')} />
      </TopBar>
      <main class="entry-page">
        {hasTables && <WithExtras isOptional>{({ YourTurn }) => <YourTurn />}</WithExtras>}
        <div class="hero">
          <div class="hero-dice">
            {HERO_FACES.map((face, position) => (
              <DieFace key={position} face={face} />
            ))}
          </div>
          <h1 translate={false}>Pasch</h1>
          <p>{t.home.tagline}</p>
        </div>
        <div class="paper card">
          <CreateTable />
          <EnterCode />
        </div>
        {hasTables && <WithExtras>{({ MyGames }) => <MyGames />}</WithExtras>}
      </main>
      {panel.value === 'help' && (
        <Dialog title={t.titles.help} onClose={show(null)}>
          <WithExtras>{({ Help }) => <Help rules={DEFAULT_RULES} />}</WithExtras>
        </Dialog>
      )}
      {panel.value === 'settings' && (
        <Dialog title={t.titles.settings} onClose={show(null)}>
          <WithExtras>{({ Settings }) => <Settings />}</WithExtras>
        </Dialog>
      )}
    </>
  );
}
