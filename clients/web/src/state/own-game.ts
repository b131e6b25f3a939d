// The way from whatever state one's own table is in to a running game.
import { effect, untracked } from '@preact/signals';
import type { OwnGame } from '../net/addresses';
import type { Command, PlayerId, View } from '../protocol';
import type { Table } from './table';
import { peopleOf } from './view';

/** `again` keeps whichever bots sit there. */
export type Wish = OwnGame | 'again';
/**
 * `unfit`: the table is gone, or not this player's alone. `busy`: a game of another kind runs there.
 * `settled`: the game runs, or the page can do no more for it.
 */
export type Outcome = 'settled' | 'busy' | 'unfit';

export interface Order {
  wish: Wish;
  /** For a table where the player has no seat yet. */
  name: string;
  /** Whether a running game of another kind is to be ended. */
  mayEnd: boolean;
}

function isAsWished({ room, players }: View, wish: Wish): boolean {
  const levels = room.seats.flatMap((player) => players[player]?.bot ?? []);
  if (wish === 'again') return true;
  return wish === 'solo' ? levels.length === 0 : levels.length === 1 && levels[0] === wish;
}

export function nextStep(view: View, me: PlayerId | undefined, { wish, mayEnd }: Order): Command | 'sit' | Outcome {
  const { room, players } = view;
  if (peopleOf(view).some((person) => person !== me)) return 'unfit';
  if (!me) return room.game === 0 ? 'sit' : 'unfit';
  if (room.host !== me) return 'settled';
  if (room.phase === 'playing') {
    if (isAsWished(view, wish)) return 'settled';
    return mayEnd ? { type: 'end_game' } : 'busy';
  }
  if (room.phase === 'finished') return { type: 'rematch' };

  const bots = room.seats.filter((player) => player !== me);
  if (wish !== 'again') {
    const opponent = bots.find((player) => players[player]?.bot === wish);
    const spare = bots.find((player) => player !== opponent);
    if (spare) return { type: 'remove', player: spare };
    if (!opponent && wish !== 'solo') return { type: 'add_bot', level: wish };
  }
  return { type: 'start', solo: bots.length === 0 };
}

/** Takes one step after the other, each from the server's latest state, so a reconnect repeats none. Returns how to stop. */
export function startOwnGame(table: Table, order: Order, finish: (outcome: Outcome) => void): () => void {
  let underWay = '';
  let isSitting = false;

  async function sit(): Promise<void> {
    isSitting = true;
    const problem = await table.sit(order.name);
    if (problem) table.problems.emit(problem);
  }

  function take(step: ReturnType<typeof nextStep>): void {
    // The new player is announced before the seat is granted, and would look like company.
    if (isSitting && table.mine.value.length === 0) return;
    if (step !== 'unfit' && table.mine.value.length > 0) table.markAsOwn();
    if (step === 'sit') void sit();
    else if (typeof step === 'string') finish(step);
    else if (JSON.stringify(step) !== underWay) {
      underWay = JSON.stringify(step);
      table.sendAsHost(step);
    }
  }

  const stopAtProblem = table.problems.on((problem) => finish(problem === 'bad_token' ? 'unfit' : 'settled'));
  const stopStepping = effect(() => {
    const [view, status, [me]] = [table.view.value, table.status.value, table.mine.value];
    if (status === 'room_not_found' || status === 'room_damaged') untracked(() => finish('unfit'));
    else if (view && status === 'live' && !table.isResuming.value) untracked(() => take(nextStep(view, me, order)));
    else underWay = '';
  });
  return () => {
    stopAtProblem();
    stopStepping();
  };
}
