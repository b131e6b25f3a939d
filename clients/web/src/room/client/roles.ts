import { computed } from '@preact/signals';
import type { Device, PlayerId, Room } from '../../shared/protocol';
import { peopleOf } from '../view';
import type { LocalSeats } from './local-seats';
import type { RoomState } from './room-state';

/** The roles of the players at this device, and what they allow. */
export class Roles {
  readonly isHost = computed<boolean>(() => this.local.isMine(this.state.room.value?.host));
  /** A player here who owns the table, and for whom this device is confirmed. */
  readonly owner = computed<PlayerId | undefined>(() =>
    this.state.room.value?.owners.find(
      (player) => this.local.isMine(player) && !this.local.unconfirmed.value.includes(player),
    ),
  );
  /** A player here who is an owner or a member. */
  readonly member = computed<PlayerId | undefined>(
    () => this.owner.value ?? this.local.mine.value.find((player) => this.state.players.value[player]?.member),
  );
  /**
   * Whether this device plays alone and against the computer at this table. The stored mark may be older than
   * `room.own`.
   */
  readonly isOwn = computed<boolean>(
    () => this.owner.value !== undefined && Boolean(this.state.room.value?.own || this.isStoredAsOwn()),
  );
  /** Whether a person other than the owner here is in the game, or has come for one that is yet to start. */
  readonly hasCompany = computed<boolean>(() =>
    peopleOf({ players: this.state.players.value }).some(
      (person) =>
        person !== this.owner.value &&
        (person in this.state.sheets.value ||
          (this.state.room.value?.phase !== 'playing' && this.state.players.value[person]?.connected)),
    ),
  );
  /** The knocks that this device may answer, and the devices that it may confirm. */
  readonly requests = computed<Pick<Room, 'knocks' | 'unconfirmed'>>(() => {
    const { knocks = [], unconfirmed = [] } = this.state.room.value ?? {};
    return {
      knocks: this.member.value ? knocks : [],
      unconfirmed: unconfirmed.filter(({ player }) => this.confirmerOf(player)),
    };
  });

  constructor(
    private readonly local: LocalSeats,
    private readonly state: RoomState,
    private readonly isStoredAsOwn: () => boolean | undefined,
  ) {}

  /** The token that proves to a closed table that this device belongs there. */
  doorToken(): string | null {
    const seated = this.local.socketOf(this.member.value) ?? this.local.sockets.value.find(({ token }) => token.value);
    return seated?.token.value ?? this.local.watcherToken;
  }

  /** Whether this device may write and correct that player's entries for own dice. */
  writesFor(player: PlayerId | null): boolean {
    const { own_dice = false, left = false } = this.state.players.value[player ?? ''] ?? {};
    return own_dice && !left && (this.isHost.value || this.local.isMine(player));
  }

  /** The player here who may confirm a device of `player`. */
  confirmerOf(player: PlayerId | null): PlayerId | undefined {
    return player && this.local.socketOf(player)?.isConfirmed ? player : this.owner.value;
  }

  /**
   * Whether the player may leave, end a game or remove someone from here: this device is confirmed, or all of theirs
   * joined by name alone.
   */
  isTrusted(player: PlayerId | null): boolean {
    const { own, others } = this.local.devicesOf(player ?? '');
    const cameByName = ({ confirmed, let_in_by }: Device): boolean => !confirmed && let_in_by === null;
    return own !== undefined && (own.confirmed || [own, ...others].every(cameByName));
  }
}
