// The messages of docs/protocol.md under the page's names. All of it follows from protocol/schema.json.
import type * as Wire from '../../generated/types';
import { FIELD_ROWS } from '../../generated/values';

export type * from '../../generated/types';
export type {
  AllRules as Rules,
  ChatEvent as ChatLine,
  ClientMessage as Command,
  Event as TableEvent,
  PastGame as GameSummary,
} from '../../generated/types';
export * from '../../generated/values';

type Message<Type> = Extract<Wire.ServerMessage, { type: Type }>;

export type Welcome = Message<'welcome'>;
export type Update = Message<'update'>;
export type Reacted = Message<'reaction'>;
export type RoomCard = Wire.FindRoomResponse;
export type NotifyRequest = Omit<Wire.NotifyAllRequest, 'seats'>;
export type View = Omit<Message<'state'>, 'type'>;
export type KnockAnswer = Message<'knocking' | 'knock_ended'>;
export type Rolled = Extract<Wire.Event, { type: 'rolled' }>;
export type Scored = Extract<Wire.Event, { type: 'scored' }>;
export type RoundClosed = Extract<Wire.Event, { type: 'round_closed' }>;
export type FieldOrder = Wire.AllRules['field_orders'][number];
export type RedField = keyof Wire.AllRules['points'];

/** In a hint and in a review, a move that fills a field always names its column. */
export type RatedMove = Required<Wire.RatedMove>;
export type Hint = Omit<Message<'hint'>, 'moves'> & { moves: RatedMove[] };
export type Mistake = WithColumns<Wire.Mistake>;
export type Decision = Omit<Mistake, 'reason' | 'moves'>;
export type Ledger = Omit<Wire.Ledger, 'costliest' | 'gambles'> & {
  costliest: Mistake[];
  gambles: WithColumns<Wire.Gamble>[];
};
export type GameReview = Omit<Wire.GameReview, 'players'> & { players: Record<Wire.PlayerId, Ledger> };
type WithColumns<Of> = Omit<Of, 'played' | 'best' | 'moves'> & {
  played: RatedMove;
  best: RatedMove;
  moves?: RatedMove[];
};

/** Each move of a record has its step. */
export type RecordedMove = Wire.Event & { step: number; sums?: Wire.SumsAfter };
export type GameRecord = Omit<Wire.GameRecord, 'moves'> & { moves: RecordedMove[] };

export type Page<Key extends string, Item> = Record<Key, Item[]> & { next: number | null };
export type RuleSets = Pick<Wire.Form, 'rule_set' | 'rule_sets'>;
export type Entrant = Pick<Wire.Standing, 'id' | 'name' | 'bot'>;
export type Listing = Pick<Wire.Overview, 'rooms' | 'has_more'>;

/** Why something did not work: the server's answer, or that something did not reach the server. */
export type Problem =
  Wire.ErrorCode | 'bad_password' | 'game_not_found' | 'bad_results' | 'turned_away' | 'link_cut_off' | Undelivered;
type Undelivered = 'offline' | 'move_lost' | 'rules_lost' | 'rule_refused' | 'chat_lost';

/** In the order of the sheet. */
export const FIELDS = FIELD_ROWS.map(({ id }) => id);
export const UPPER_FIELDS = FIELD_ROWS.filter(({ section }) => section === 'upper').map(({ id }) => id);
export const LOWER_FIELDS = FIELDS.filter((field) => !UPPER_FIELDS.includes(field));
