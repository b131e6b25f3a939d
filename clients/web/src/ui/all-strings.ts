import { computed } from '@preact/signals';
import { language, strings } from '../device/settings';
import { deExtras } from '../i18n/de-extras';
import type { Strings } from '../i18n/en';
import { type ExtraStrings, enExtras } from '../i18n/en-extras';
import type { Language } from '../i18n/languages';

const EXTRAS: Record<Language, ExtraStrings> = { de: deExtras, en: enExtras };

export type AllStrings = Strings & ExtraStrings;

/** Only for what `extras.ts` loads, so that a first game need not fetch these words. */
export const allStrings = computed<AllStrings>(() => ({ ...strings.value, ...EXTRAS[language.value] }));
