import type { ComponentChildren } from 'preact';
import { addresses } from '../browser/page';
import { language, loadLanguage, strings } from '../browser/settings';
import { explain } from '../i18n/format';
import { LANGUAGES, type Language } from '../i18n/languages';
import type { Problem } from '../protocol';
import { DieFace } from './die-face';

export function TopBar({ children, caption }: { children: ComponentChildren; caption?: ComponentChildren }) {
  return (
    <header class="top-bar">
      <a class="brand" href={addresses.root} aria-label={strings.value.home.link}>
        <DieFace face={5} />
        <span translate={false}>Pasch</span>
      </a>
      <div class="caption">{caption}</div>
      {children}
    </header>
  );
}

/** Each language is in its own words, for someone who cannot read this one. */
export function LanguageMenu() {
  return (
    <select
      class="language-menu"
      aria-label={strings.value.settings.language}
      value={language.value}
      onChange={({ currentTarget }) => loadLanguage(currentTarget.value as Language)}
    >
      {Object.entries(LANGUAGES).map(([code, { name }]) => (
        <option key={code} value={code} lang={code}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Connecting() {
  return (
    <main class="entry-page connecting">
      <DieFace face={3} />
      <h1 class="message">{strings.value.connection.connecting}</h1>
    </main>
  );
}

/** For a room that cannot be opened. */
export function DeadEnd(props: {
  problem: Problem;
  title?: string;
  /** The main button is among the children. */
  hasWayOn?: boolean;
  children?: ComponentChildren;
}) {
  const { problem, title, hasWayOn, children } = props;
  const t = strings.value;
  return (
    <>
      <TopBar>
        <LanguageMenu />
      </TopBar>
      <main class="entry-page">
        <div class="paper card">
          <h1 class="message">{title ?? explain(t, problem)}</h1>
          {children}
          <a class={hasWayOn ? 'button' : 'button primary'} href={addresses.root}>
            {t.home.back}
          </a>
        </div>
      </main>
    </>
  );
}
