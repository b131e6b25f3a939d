import { decimal, list } from '../shared/i18n/format';
import type { Strings } from '../shared/i18n/languages';
import type { Standing } from '../shared/protocol';
import { entrantName } from './league-row';

const RECORDS = ['wins', 'best_column', 'average_column', 'doubles'] as const;

/** Those that anyone holds, in words. */
export function recordsOf(t: Strings, players: Standing[]): { label: string; best: string; holders: string }[] {
  return RECORDS.flatMap((figure) => {
    const best = Math.max(0, ...players.map((player) => player[figure] ?? 0));
    const holders = list(t, players.filter((player) => player[figure] === best).map(entrantName), 3);
    const shown = figure === 'average_column' ? decimal(t, best) : `${best}`;
    return best > 0 ? [{ label: t.club.figures[figure], best: shown, holders }] : [];
  });
}
