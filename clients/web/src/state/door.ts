import { effect, signal } from '@preact/signals';
import { randomHex } from '../net/platform';
import type { KeyValueStore } from './memory';
import { TOKEN_BYTES } from './session';
import type { Table } from './table';

interface OwnKnock {
  name: string;
  token: string;
  knock: number;
}

const keyFor = (code: string): string => `knock.${code}`;

export function storedKnock(store: KeyValueStore, code: string): OwnKnock | null {
  const [knock, token, ...name] = store.get(keyFor(code))?.split(' ') ?? [];
  return token ? { knock: Number(knock), token, name: name.join(' ') } : null;
}

/** This device's request to be let in. It is stored, because the answer may come days later. */
export class Door {
  readonly knock = signal<OwnKnock | null>(null);
  private sent: Omit<OwnKnock, 'knock'> | null = null;

  constructor(
    private readonly table: Table,
    private readonly store: KeyValueStore,
  ) {
    this.knock.value = storedKnock(store, table.code);

    table.knocking.on((number) => this.sent && this.keep({ ...this.sent, knock: number }));
    table.happenings.on(({ event }) => {
      if (event.type !== 'admitted' || event.player || event.knock !== this.knock.value?.knock) return;
      this.giveUp();
      table.problems.emit('turned_away');
    });
    effect(() => {
      const [own, room] = [this.knock.value, table.room.value];
      if (!own || !room || room.knocks.some((each) => each.knock === own.knock)) return;
      // Whether it was answered with a yes shows when the token is tried.
      table.adopt(own.token, 'turned_away');
      this.giveUp();
    });
  }

  /** A second tap repeats the same knock. */
  ask(name: string): void {
    if (this.sent?.name !== name) this.sent = { name, token: randomHex(this.table.platform, TOKEN_BYTES) };
    this.table.sendAsAnyone({ type: 'knock', name, new_token: this.sent.token });
  }

  giveUp(): void {
    this.keep(null);
  }

  private keep(own: OwnKnock | null): void {
    this.knock.value = own;
    this.store.set(keyFor(this.table.code), own && `${own.knock} ${own.token} ${own.name}`);
  }
}
