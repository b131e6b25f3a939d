import { computed, signal } from '@preact/signals';
import type { Scored } from '../protocol';
import type { Table } from './table';

/** The entries that the clock or a stand-in has made for this device since it last made one itself. */
export class MissedTurns {
  private readonly notedUntilStep = signal(-1);

  readonly entries = computed<Scored[]>(() => {
    let missed: Scored[] = [];
    for (const { event } of this.table.history.log.value) {
      if (event.type !== 'scored' || !this.table.isMine(event.player)) continue;
      missed = event.by === 'player' ? [] : [...missed, event];
    }
    return missed.filter(({ step }) => step > this.notedUntilStep.value);
  });

  constructor(private readonly table: Table) {
    table.happenings.on(({ event }) => {
      if (event.type === 'rolled' && event.by === 'player' && table.isMine(event.player)) this.dismiss();
    });
  }

  dismiss(): void {
    this.notedUntilStep.value = Math.max(this.notedUntilStep.value, ...this.entries.value.map(({ step }) => step));
  }
}
