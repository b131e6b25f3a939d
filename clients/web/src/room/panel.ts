import type { PadCell } from '../pad/writing';
import type { GameSummary, PlayerId } from '../shared/protocol';
import type { Question } from '../shared/ui/dialog';

export type GameTab = 'sheets' | 'review' | 'replay' | 'dice';

/** The dialog that lies over the table. */
export type Panel =
  | { kind: 'settings' | 'help' | 'players' | 'chat' | 'owner' | 'notices' | 'invite' | 'newLink' | 'rules' }
  | { kind: 'pastGames'; isForLeague?: boolean; merge?: { from: PlayerId; news: string } }
  | { kind: 'hint'; step: number }
  | { kind: 'game'; game: number; tab: GameTab; isFromList?: boolean }
  | { kind: 'player' | 'sheet' | 'profile' | 'seat' | 'devices'; player: PlayerId }
  | { kind: 'share'; game: number }
  | { kind: 'shareSeason'; path: string; season: string }
  | { kind: 'paper'; game?: GameSummary }
  | ({ kind: 'entry' } & PadCell)
  | ({ kind: 'confirm' } & Question);
