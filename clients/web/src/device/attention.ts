import { computed, effect } from '@preact/signals';
import { recipientsOf } from '../i18n/describe';
import type { Table } from '../state/table';
import { nameOf } from '../state/view';
import { notify } from './notifications';
import { strings } from './settings';
import { play, unlockSound } from './sound';

/** Calls a player who looks elsewhere: by title and icon, and by sound and notification if they wish. */
export function callForAttention(table: Table): void {
  const icon = document.querySelector<HTMLLinkElement>('link[rel=icon]');
  const mover = computed(() =>
    table.isMyTurn.value ? nameOf({ players: table.players.value }, table.mover.value) : null,
  );

  effect(() => {
    document.title = mover.value ? `● ${strings.value.turn.yours(mover.value)} · Pasch` : 'Pasch';
    icon?.setAttribute('href', (mover.value ? icon.dataset.turn : icon.dataset.idle) ?? '');
  });

  effect(() => {
    if (!mover.value) return;
    play('turn');
    if (document.hidden) void notify(strings.peek().turn.yours(mover.value));
  });

  table.happenings.on((happening) => {
    const { event } = happening;
    if (event.type === 'rolled' && table.isInView(event)) play('dice');
    if ((event.type === 'round_closed' ? event.gifts : recipientsOf(happening)).length > 0) play('gift');
  });
  addEventListener('click', unlockSound);
  addEventListener('keydown', unlockSound);
}
