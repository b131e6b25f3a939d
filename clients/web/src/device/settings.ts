import { computed, effect, type Signal, signal } from '@preact/signals';
import { LANGUAGES, type Language, preferredLanguage } from '../i18n/languages';
import { media, shelf } from './page';

/** A choice that is stored once it is changed; until then it follows `initial`. */
function setting<T extends string>(key: string, choices: readonly T[], initial: T): Signal<T> {
  const choice = signal(choices.find((candidate) => candidate === shelf.get(key)) ?? initial);
  let stored = choice.value;
  effect(() => {
    if (choice.value !== stored) shelf.set(key, choice.value);
    stored = choice.value;
  });
  return choice;
}

export const THEMES = ['auto', 'light', 'dark'] as const;
export const language = setting(
  'language',
  Object.keys(LANGUAGES) as Language[],
  preferredLanguage(navigator.languages),
);
export const theme = setting('theme', THEMES, 'auto');
export const sound = setting<'on' | 'off'>('sound', ['on', 'off'], 'off');
export const notifications = setting<'on' | 'off'>('notifications', ['on', 'off'], 'off');

/** The strings of the chosen language. */
export const strings = computed(() => LANGUAGES[language.value]);

export function applySettings(): void {
  const prefersDark = media('(prefers-color-scheme: dark)');
  effect(() => {
    const isDark = theme.value === 'auto' ? prefersDark.value : theme.value === 'dark';
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
    document.documentElement.lang = language.value;
  });
}
