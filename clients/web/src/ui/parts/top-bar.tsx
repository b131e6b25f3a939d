import type { ComponentChildren } from 'preact';
import { addresses } from '../../device/page';
import { changeLanguage, isLanguageMissing, language, strings } from '../../device/settings';
import { LANGUAGES, type Language } from '../../i18n/languages';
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

/** Offers the next language in its own words, for someone who cannot read this one. */
export function LanguageButton() {
  const all = Object.keys(LANGUAGES) as Language[];
  const next = all[(all.indexOf(language.value) + 1) % all.length] ?? 'en';
  return (
    <button
      type="button"
      class="text-button"
      lang={next}
      onClick={() => (isLanguageMissing.value ? location.reload() : changeLanguage(next))}
    >
      {LANGUAGES[next].name}
    </button>
  );
}
