import { computed, signal } from '@preact/signals';
import type { ChatLine, Scored, TableEvent, View, Welcome } from '../protocol';

const KEPT_LINES = 200;
const UNLOGGED: TableEvent['type'][] = ['rolled', 'held', 'presence', 'configured', 'clock'];

/** An event and the room just after it, which still knows the names of players who have gone since. */
export interface Happening {
  event: TableEvent;
  view: View;
}

/** The recent chat and the log of moves. */
export class History {
  readonly chat = signal<ChatLine[]>([]);
  readonly log = signal<Happening[]>([]);
  readonly unread = signal(0);
  private hasBeenFilled = false;

  /** The entry made last, unless it was taken back. */
  readonly lastEntry = computed<Scored | null>(() => {
    const events = this.log.value.map(({ event }) => event);
    const last = events.filter(({ type }) => type === 'scored' || type === 'taken_back').pop();
    return last?.type === 'scored' ? last : null;
  });

  /** After a reconnect, the lines that came meanwhile count as unread. */
  reset({ chat, log }: Welcome, view: View): void {
    const seenUntil = Math.max(0, ...this.chat.value.map(({ at }) => at));
    if (this.hasBeenFilled) this.unread.value += chat.filter(({ at }) => at > seenUntil).length;
    this.hasBeenFilled = true;
    this.chat.value = chat;
    this.log.value = log.map((event) => ({ event, view }));
  }

  add(happening: Happening): void {
    const { event } = happening;
    if (event.type === 'chat') {
      this.chat.value = [...this.chat.value, event].slice(-KEPT_LINES);
      this.unread.value += 1;
    } else if (event.type === 'started') this.log.value = [happening];
    else if (!UNLOGGED.includes(event.type)) this.log.value = [...this.log.value, happening].slice(-KEPT_LINES);
  }
}
