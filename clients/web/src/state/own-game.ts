// The way from whatever state one's own table is in to a running game.
import { effect, untracked } from '@preact/signals';
import type { OwnGame } from '../net/addresses';
import type { Command, PlayerId, View } from '../protocol';
import type { Table } from './table';
import { peopleOf } from './view';

/** `again` keeps whichever bots sit there. */
export type Wish = OwnGame | 'again';
/** `unfit`: the table is gone, or not this player's alone. `settled`: the game runs, or the page can do no more for it. */
export type Outcome = 'settled' | 'unfit';

export function nextStep(view: View, me: PlayerId | undefined, wish: Wish): Command | 'sit' | Outcome {
  const { room, players } = view;
  if (peopleOf(view).some((person) => person !== me)) return 'unfit';
  if (!me) return room.game === 0 ? 'sit' : 'unfit';
  if (room.phase === 'playing' || room.host !== me) return 'settled';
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
export function startOwnGame(table: Table, wish: Wish, name: string, finish: (outcome: Outcome) => void): () => void {
  let underWay = '';
  let isSitting = false;

  async function sit(): Promise<void> {
    isSitting = true;
    const problem = await table.sit(name);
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
    else if (view && status === 'live' && !table.isResuming.value) untracked(() => take(nextStep(view, me, wish)));
    else underWay = '';
  });
  return () => {
    stopAtProblem();
    stopStepping();
  };
}
