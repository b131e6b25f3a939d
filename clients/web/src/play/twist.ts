import { signal } from '@preact/signals';
import type { RoomClient } from '../room/client/room-client';
import { isSolo, nameOf } from '../room/view';
import type { Strings } from '../shared/i18n/languages';
import type { PlayerId, Turn, View } from '../shared/protocol';
import type { KeyValueStore } from '../shared/seats/memory';
import { bestDouble } from './offers';

const KEY = 'double-explained';

export interface Lesson {
  title: string;
  text: string;
}

/** What a double costs at this table, for the player who enters it or for those who watch. Empty if nothing. */
function priceOf({ twist: t }: Strings, view: View, giver: PlayerId | null): string {
  const policy = view.room.rules.gift_policy;
  if (policy === 'none' || isSolo(view)) return '';
  const to = t.to[policy === 'one' ? 'one' : 'others'];
  return giver ? t.theirPrice({ name: nameOf(view, giver), to }) : t.myPrice({ to });
}

/** Explains the first double that this device sees, and again its own first, which comes with a choice. */
export class Twist {
  /** Whose first double has been explained: `theirs`, or `mine`, which is the last lesson. */
  private readonly explained = signal<string | null>(null);

  constructor(
    private readonly client: RoomClient,
    private readonly store: KeyValueStore,
  ) {
    this.explained.value = store.get(KEY);
  }

  /** For dice that offer a double. */
  lessonFor(t: Strings, view: View, turn: Turn): Lesson | null {
    const double = bestDouble(turn);
    if (!double || !this.isNew(turn.player)) return null;
    const worth = t.twist.worth({ field: t.fields[double], points: turn.options[double] ?? 0 });
    const giver = this.client.local.isMine(turn.player) ? null : turn.player;
    return {
      title: t.twist.title,
      text: `${worth} ${view.players[turn.player]?.catching_up ? '' : priceOf(t, view, giver)}`,
    };
  }

  /** For a double that has been entered. Returns its explanation if it is another's and the first, since that may have gone by quickly. */
  finish(t: Strings, view: View, player: PlayerId): string | null {
    if (!this.isNew(player)) return null;
    const isMine = this.client.local.isMine(player);
    this.explained.value = isMine ? 'mine' : 'theirs';
    this.store.set(KEY, this.explained.value);
    return isMine ? null : `${t.twist.why} ${priceOf(t, view, player)}`;
  }

  private isNew(player: PlayerId): boolean {
    return this.client.local.isMine(player) ? this.explained.value !== 'mine' : this.explained.value === null;
  }
}
