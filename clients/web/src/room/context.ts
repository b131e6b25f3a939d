import type { ReadonlySignal, Signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Chat } from '../chat/chat';
import type { Door } from '../club/door';
import type { Hints } from '../coach/hints';
import type { DiceRecorder } from '../fairness/dice-recorder';
import type { MissedTurns } from '../play/missed';
import type { ShownSheets } from '../play/sheet/shown-sheets';
import type { Reveal, Spotlight } from '../play/spotlight';
import type { Tumble } from '../play/tumble';
import type { TurnInput } from '../play/turn-input';
import type { Twist } from '../play/twist';
import type { RulesDraft } from '../rules/draft';
import type { OwnGame } from '../shared/net/addresses';
import type { View } from '../shared/protocol';
import type { RoomClient } from './client/room-client';
import type { Panel } from './panel';
import type { RestoreNews } from './restore-news';
import type { ToastList } from './toast-list';

/** All that a component of a room can reach. */
export interface RoomScope extends RoomClient {
  /** A component that reads a member of it is drawn anew only when that part changes. `turn` is the one on show. */
  view: View;
  input: TurnInput;
  tumble: Tumble;
  hints: Hints;
  twist: Twist;
  toasts: ToastList;
  recorder: DiceRecorder;
  chat: Chat;
  draft: RulesDraft;
  spotlight: Spotlight;
  reveal: Reveal;
  shown: ShownSheets;
  missed: MissedTurns;
  door: Door;
  restoreNews: RestoreNews;
  panel: ReadonlySignal<Panel | null>;
  open(panel: Panel | null): void;
  /** My turn has come since the dialog was opened. */
  isTurnBehindPanel: ReadonlySignal<boolean>;
  /** The game that is being set up at this device's own table. */
  ownGame: Signal<OwnGame | null>;
  /** Opened as the score pad, whose host has a lobby of their own. */
  isPad: boolean;
  /** Opened to watch, as on a TV, and not to play. */
  watching: boolean;
}

export const RoomContext = createContext<RoomScope | null>(null);

/** Stores the code that this device asked to replace, so that the page at the new code can show the new link. */
export const replacedLinkKey = (code: string): string => `replacedLink.${code}`;

export function useRoom(): RoomScope {
  const room = useContext(RoomContext);
  if (!room) throw new Error('This component belongs inside a room');
  return room;
}
