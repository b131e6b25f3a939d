// The messages of docs/protocol.md.

export const UPPER_FIELDS = ['ones', 'twos', 'threes', 'fours', 'fives', 'sixes'] as const;
export const DOUBLING_FIELDS = ['full_house', 'small_straight', 'large_straight', 'five_of_a_kind'] as const;
export const LOWER_FIELDS = [
  'pair',
  'two_pairs',
  'three_of_a_kind',
  'four_of_a_kind',
  ...DOUBLING_FIELDS,
  'chance',
] as const;
export const FIELDS = [...UPPER_FIELDS, ...LOWER_FIELDS] as const;

export const BOT_LEVELS = ['easy', 'medium', 'expert'] as const;

export const REACTIONS = ['clap', 'wow', 'laugh', 'cry', 'luck'] as const;

export type Reaction = (typeof REACTIONS)[number];
export type BotLevel = (typeof BOT_LEVELS)[number];
export type Field = (typeof FIELDS)[number];
export type DoublingField = (typeof DOUBLING_FIELDS)[number];
export type PlayerId = string;
export type Phase = 'lobby' | 'playing' | 'finished';

export interface Rules {
  columns: number;
  column_order: 'one_by_one' | 'whole_sheet';
  gift_policy: 'all' | 'one' | 'split' | 'none';
  gift_choice: 'giver' | 'next' | 'trailing';
  fields: Field[];
  double_first_throw: boolean;
  upper_threshold: number;
  upper_bonus: number;
  points: Record<DoublingField, number>;
  four_counts_as_two_pairs: boolean;
  five_counts_as_full_house: boolean;
  starting_bonus_throws: number;
  turn_seconds: number;
  hints: boolean;
}

export interface Room {
  code: string;
  phase: Phase;
  game: number;
  host: PlayerId | null;
  seats: PlayerId[];
  waiting: PlayerId[];
  rules: Rules;
  places: Record<PlayerId, number>;
  winners: PlayerId[];
  ended_early: boolean;
  commitment: string | null;
  seed: string | null;
}

export interface Player {
  name: string;
  connected: boolean;
  bot: BotLevel | null;
  stand_in: BotLevel | null;
  hints: number;
  bonus_throws: number;
  left: boolean;
}

export interface Column {
  fields: Partial<Record<Field, number>>;
  upper: number;
  upper_bonus: number;
  lower: number;
  total: number;
}

export interface Sheet {
  columns: Column[];
  total: number;
}

export interface Turn {
  step: number;
  player: PlayerId;
  awaits: 'move' | 'gift';
  dice: number[];
  held: number[];
  throws: number;
  throws_left: number;
  columns: number[];
  options: Partial<Record<Field, number>>;
  doubles: Field[];
  recipients: PlayerId[];
  takeback: PlayerId | null;
  deadline: number | null;
}

export interface View {
  rev: number;
  room: Room;
  players: Record<PlayerId, Player>;
  sheets: Record<PlayerId, Sheet>;
  turn: Turn | null;
}

type Move = { step: number; player: PlayerId; by: 'player' | 'clock' | 'bot' };
export type Rolled = Move & { type: 'rolled'; dice: number[]; held: number[]; bonus: boolean; nonce: string };
export type Scored = Move & {
  type: 'scored';
  field: Field;
  column: number;
  points: number;
  double: boolean;
  to: PlayerId[];
};
export type ChatLine = { type: 'chat'; player: PlayerId; name: string; text: string; at: number };

export type TableEvent =
  | Rolled
  | Scored
  | ChatLine
  | (Move & { type: 'gifted'; to: PlayerId[] })
  | { type: 'joined'; player: PlayerId; name: string }
  | { type: 'presence'; player: PlayerId; connected: boolean }
  | { type: 'host_changed' | 'started' | 'handed_over' | 'hinted'; player: PlayerId }
  | { type: 'stand_in'; player: PlayerId; level: BotLevel | null }
  | { type: 'configured' | 'reordered' | 'rematch' | 'clock' | 'ended' }
  | { type: 'held'; player: PlayerId; held: number[] }
  | { type: 'taken_back'; step: number; player: PlayerId; field: Field; column: number }
  | { type: 'left'; player: PlayerId; name: string; removed: boolean; to?: PlayerId[] };

export type ErrorCode =
  | 'bad_message'
  | 'rate_limited'
  | 'room_not_found'
  | 'room_damaged'
  | 'storage_failed'
  | 'not_joined'
  | 'bad_token'
  | 'bad_name'
  | 'name_taken'
  | 'room_full'
  | 'not_host'
  | 'wrong_phase'
  | 'bad_rules'
  | 'bad_player'
  | 'too_few_players'
  | 'server_full'
  | 'stale_step'
  | 'not_your_turn'
  | 'illegal_move'
  | 'host_active'
  | 'coach_busy';

export interface Welcome {
  type: 'welcome';
  player: PlayerId | null;
  token: string | null;
  now: number;
  chat: ChatLine[];
  log: TableEvent[];
}

export interface Update {
  type: 'update';
  rev: number;
  event: TableEvent;
  room?: Room;
  players?: Record<PlayerId, Player | null>;
  sheets?: Record<PlayerId, Sheet | null>;
  turn?: Turn | null;
}

/** A move, with the points that are still to be expected after it. */
export type RatedMove = { expected: number } & (
  | { type: 'roll'; held: number[]; bonus: boolean }
  | { type: 'score'; field: Field; column: number }
);

export interface Hint {
  type: 'hint';
  step: number;
  exact: boolean;
  /** The best first. */
  moves: RatedMove[];
}

export interface Reacted {
  type: 'reaction';
  player: PlayerId;
  reaction: Reaction;
}

export type ServerMessage =
  | Reacted
  | Hint
  | Welcome
  | Update
  | ({ type: 'state' } & View)
  | { type: 'error'; code: ErrorCode; message: string; id: number | null }
  | { type: 'pong'; now: number }
  | { type: 'seat_token'; player: PlayerId; token: string }
  | { type: 'storage'; ok: boolean };

export type Command = { id?: number } & (
  | { type: 'join'; token: string }
  | { type: 'join'; spectate: true }
  | { type: 'join'; name: string; next_game: true; new_token: string }
  | { type: 'ping' | 'start' | 'leave' | 'end_game' | 'rematch' | 'claim_host' | 'delete_room' }
  | { type: 'add_bot'; level: BotLevel }
  | { type: 'stand_in'; player: PlayerId; level: BotLevel | null }
  | { type: 'configure'; rules: Partial<Rules> }
  | { type: 'reorder'; seats: PlayerId[] }
  | { type: 'hold'; step: number; held: number[] }
  | { type: 'roll'; step: number; held: number[]; bonus: boolean; nonce: string }
  | { type: 'score'; step: number; field: Field; column: number }
  | { type: 'gift'; step: number; to: PlayerId[] }
  | { type: 'takeback' | 'hint'; step: number }
  | { type: 'chat'; text: string }
  | { type: 'react'; reaction: Reaction }
  | { type: 'remove' | 'hand_over'; player: PlayerId }
);

/** Why something did not work: the server's answer, or that something did not reach the server. */
export type Problem = ErrorCode | 'bad_password' | 'game_not_found' | Undelivered;
type Undelivered = 'offline' | 'move_lost' | 'rules_lost' | 'chat_lost';
