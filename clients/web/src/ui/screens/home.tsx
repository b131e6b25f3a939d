import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { addresses, memory, onWake } from '../../device/page';
import { language, strings } from '../../device/settings';
import { list } from '../../i18n/format';
import { isolate } from '../../i18n/names';
import { codeIn, tokenIn } from '../../net/addresses';
import { DEFAULT_RULES } from '../../protocol';
import { HelpPanel } from '../panels/help';
import { SettingsPanel } from '../panels/settings';
import { DieFace } from '../parts/die-face';
import { Icon, IconButton } from '../parts/icon';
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
    const [code, token] = [codeIn(typed), tokenIn(typed)];
    isRefused.value = code === null;
    if (code) location.assign(token ? addresses.seat(code, token) : addresses.invite(code));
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

function MyGames() {
  const t = strings.value;
  const rooms = useSignal(memory.rooms());
  useEffect(
    () =>
      onWake(() => {
        rooms.value = memory.rooms();
      }),
    [rooms],
  );
  if (rooms.value.length === 0) return null;
  return (
    <section class="paper card">
      <h2>{t.home.myGames}</h2>
      <ul class="rows">
        {rooms.value.map(({ code, names, phase, seenAt }) => (
          <li key={code}>
            <a class="row" href={addresses.invite(code)}>
              <span class="grow">
                <b class="name">{list(t, names.map(isolate), 4)}</b>
                <small>
                  {phase && t.home.phases[phase]} ·{' '}
                  {new Date(seenAt).toLocaleDateString(language.value, { day: 'numeric', month: 'long' })}
                </small>
              </span>
              <Icon name="next" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Home() {
  const t = strings.value;
  const panel = useSignal<'help' | 'settings' | null>(null);
  const show = (next: typeof panel.value) => (): void => {
    panel.value = next;
  };
  return (
    <>
      <TopBar>
        <LanguageButton />
        <IconButton icon="help" label={t.help.title} onClick={show('help')} />
        <IconButton icon="settings" label={t.settings.title} onClick={show('settings')} />
      </TopBar>
      <main class="entry-page">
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
        <MyGames />
      </main>
      {panel.value === 'help' && <HelpPanel rules={DEFAULT_RULES} onClose={show(null)} />}
      {panel.value === 'settings' && <SettingsPanel onClose={show(null)} />}
    </>
  );
}
