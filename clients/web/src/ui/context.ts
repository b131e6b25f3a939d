import { type Signal, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { shelf } from '../device/page';
import type { PlayerId, View } from '../protocol';
import { Hand } from '../state/hand';
import { RulesDraft } from '../state/house-rules';
import { ShownSheets } from '../state/shown-sheets';
import type { Table } from '../state/table';
import { Witness } from '../state/witness';

export type GameTab = 'review' | 'replay' | 'dice';

/** The dialog that lies over the table. */
export type Panel =
  | { kind: 'settings' | 'help' | 'players' | 'talk' | 'club' }
  | { kind: 'hint'; step: number }
  | { kind: 'game'; game: number; tab: GameTab; isFromClub?: boolean }
  | { kind: 'player'; player: PlayerId }
  | { kind: 'seat'; player: PlayerId; token: string }
  | { kind: 'confirm'; label: string; question: string; action(): void };

export interface RoomState {
  table: Table;
  hand: Hand;
  witness: Witness;
  draft: RulesDraft;
  shown: ShownSheets;
  panel: Signal<Panel | null>;
  /** Opened to watch, as on a TV, and not to play. */
  watching: boolean;
}

export const RoomContext = createContext<RoomState | null>(null);

export function createRoomContext(table: Table, watching: boolean): RoomState {
  const panel = signal<Panel | null>(null);
  table.handOvers.on((seat) => {
    panel.value = { kind: 'seat', ...seat };
  });
  // Nobody should miss the start of a game behind a dialog.
  table.happenings.on(({ event }) => {
    if (event.type === 'started') panel.value = null;
  });
  const witness = new Witness(table, shelf);
  const hand = new Hand(table, witness);
  return { table, hand, witness, draft: new RulesDraft(table), shown: new ShownSheets(table), panel, watching };
}

export function useRoom(): RoomState & { open(panel: Panel | null): void } {
  const room = useContext(RoomContext);
  if (!room) throw new Error('This component belongs inside a room');
  const open = (panel: Panel | null): void => {
    room.panel.value = panel;
  };
  return { ...room, open };
}

/** For components that are drawn only once the room's state has arrived. */
export function useView(): View {
  const view = useRoom().table.view.value;
  if (!view) throw new Error('This component needs the state of the room');
  return view;
}
