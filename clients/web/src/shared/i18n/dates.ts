import { language } from '../browser/settings';

export function dayOf(time: number): string {
  return new Date(time).toLocaleDateString(language.value, { day: 'numeric', month: 'long' });
}

export function shortTimeOf(time: number): string {
  const parts = { day: 'numeric', month: 'short', hour: 'numeric', minute: '2-digit' } as const;
  return new Date(time).toLocaleString(language.value, parts);
}

export function dateOf(time: number): string {
  return new Date(time).toLocaleDateString(language.value, { day: 'numeric', month: 'long', year: 'numeric' });
}

export function dateAndTimeOf(time: number): string {
  const parts = { day: 'numeric', month: 'short', year: 'numeric', hour: 'numeric', minute: '2-digit' } as const;
  return new Date(time).toLocaleString(language.value, parts);
}

/** For a day such as `2024-01-07`, which is the same in every time zone. */
export function dateOfDay(day: string): string {
  return dateOf(new Date(`${day}T12:00`).getTime());
}

/** In this device's time zone. */
export function isoDay(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
