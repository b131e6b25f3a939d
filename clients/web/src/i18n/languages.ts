import { de } from './de';
import { en } from './en';

export const LANGUAGES = { de, en };
export type Language = keyof typeof LANGUAGES;

/** The first of the browser's languages that the page speaks. */
export function preferredLanguage(tags: readonly string[]): Language {
  const bases = tags.map((tag) => tag.toLowerCase().replace(/-.*/, ''));
  return bases.find((base): base is Language => base in LANGUAGES) ?? 'en';
}
