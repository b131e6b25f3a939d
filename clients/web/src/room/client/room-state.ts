import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { PlayerId, Room, Scored, TableEvent, View } from '../../shared/protocol';
import { set } from '../../shared/signals';
import { isSolo, isTogether } from '../view';
import type { Happening, RoomEvents } from './events';

const KEPT_LINES = 200;
const UNLOGGED: TableEvent['type'][] = ['rolled', 'held', 'presence', 'configured', 'clock', 'chat'];
/** Where more throw together, a device does not send its holds, and takes notes only of its own dice. */
const CROWD = 32;

/** What the server has said of the room. Each part is a signal, so that a change redraws only those who read it. */
export class RoomState {
  /** The log of moves. */
  readonly log = signal<Happening[]>([]);
  /** Of the running game; null while the server tells this device none. */
  readonly winChances = signal<Record<PlayerId, number> | null>(null);
  /** Counts the events after which results and the league may differ. */
  readonly clubChanges = signal(0);

  readonly room = computed<Room | null>(() => this.view.value?.room ?? null);
  readonly players = computed<View['players']>(() => this.view.value?.players ?? {});
  readonly sheets = computed<View['sheets']>(() => this.view.value?.sheets ?? {});
  readonly isTogether = computed<boolean>(() => this.room.value !== null && isTogether({ room: this.room.value }));
  readonly isSolo = computed<boolean>(() => this.room.value !== null && isSolo({ room: this.room.value }));
  readonly isSlow = computed<boolean>(() => this.room.value?.rules.pace === 'slow');
  readonly isCrowded = computed<boolean>(() => this.isTogether.value && (this.room.value?.seats.length ?? 0) > CROWD);
  /** The last entry that was no missed turn, unless one was taken back or corrected since. */
  readonly lastEntry = computed<Scored | null>(() => {
    const isAside = ({ event, view }: Happening) => event.type === 'scored' && view.players[event.player]?.catching_up;
    const events = this.log.value.filter((happening) => !isAside(happening)).map(({ event }) => event);
    const last = events.filter(({ type }) => ['scored', 'taken_back', 'corrected'].includes(type)).pop();
    return last?.type === 'scored' ? last : null;
  });

  constructor(
    readonly view: ReadonlySignal<View | null>,
    events: RoomEvents,
  ) {
    events.on({
      sync: (sync) => sync.isListenedTo && this.reset(sync.log),
      happening: (happening) => this.follow(happening),
      winChances: (chances) => this.room.value?.phase === 'playing' && set(this.winChances, chances),
    });
  }

  private reset(log: TableEvent[]): void {
    const view = this.view.value;
    this.log.value = view ? log.map((event) => ({ event, view })) : [];
    this.winChances.value = null;
  }

  private follow(happening: Happening): void {
    const { type } = happening.event;
    if (happening.view.room.phase !== 'playing') this.winChances.value = null;
    if (type === 'club' || type === 'corrected') this.clubChanges.value += 1;
    if (type === 'restored') this.log.value = [];
    else if (type === 'started' || type === 'rematch') this.log.value = [happening];
    else if (!UNLOGGED.includes(type)) this.log.value = [...this.log.value, happening].slice(-KEPT_LINES);
  }
}
