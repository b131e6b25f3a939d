import { withoutMarks } from '../../i18n/names';
import type { BotLevel } from '../../protocol';
import { Icon } from './icon';

const COLOURS = 8;

/** A playing piece. Its colour follows from `seed`, and only helps the eye: the name is always beside it. */
export function Avatar({ seed, name, bot }: { seed: string; name: string; bot?: BotLevel | null }) {
  const colour = [...seed].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % COLOURS;
  if (bot) {
    return (
      <span class={`avatar bot colour-${colour}`} aria-hidden="true">
        <Icon name="bot" />
      </span>
    );
  }
  const initial = /[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase() ?? [...withoutMarks(name)][0];
  return <span class={`avatar colour-${colour}`} data-initial={initial} aria-hidden="true" />;
}
