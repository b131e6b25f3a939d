import { computed, signal } from '@preact/signals';
import type { PlayerId } from '../protocol';
import type { Table } from './table';

/**
 * Who sits the next game out, as the host's device sees it: whoever is away, unless the host says otherwise.
 * Before a table's first game nobody does, since all have only just come, and a locked phone counts as away.
 * Nor in a slow game, where to be away is usual.
 */
export class Attendance {
  private readonly chosen = signal<Record<PlayerId, boolean>>({});

  readonly sittingOut = computed<PlayerId[]>(() => {
    const room = this.table.room.value;
    if (room?.phase !== 'lobby') return [];
    const playsByDefault = (player: PlayerId): boolean =>
      room.game === 0 || this.table.isSlow.value || (this.table.players.value[player]?.connected ?? false);
    return room.seats.filter((player) => !(this.chosen.value[player] ?? playsByDefault(player)));
  });

  constructor(private readonly table: Table) {
    table.happenings.on(({ event }) => {
      if (event.type === 'started') this.chosen.value = {};
    });
  }

  choose(player: PlayerId, plays: boolean): void {
    this.chosen.value = { ...this.chosen.value, [player]: plays };
  }
}
