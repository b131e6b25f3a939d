import type { GameRecord, PlayerId } from '../shared/protocol';

export interface Steps {
  /** For each move, the step that it had to answer. */
  due: number[];
  /** Where all throw together: whose turn each step was handed to. */
  owners: Map<number, PlayerId>;
  /** One more than the last that was handed out. */
  end: number;
  /** A step without an owner may have been anyone's. */
  isPartial?: boolean;
}

function stepsTogether({ first_step, players, moves }: GameRecord): Steps {
  const owners = new Map<number, PlayerId>();
  const current = new Map<PlayerId, number>(players.map(({ id }) => [id, first_step]));
  let next = first_step;
  function renew(player: PlayerId): void {
    owners.set(next, player);
    current.set(player, next++);
  }
  const openRound = (): void => [...current.keys()].forEach(renew);

  openRound();
  const played = moves.map(({ type }) => type !== 'corrected').lastIndexOf(true);
  const due = moves.map((move, index) => {
    // No die depends on the step of a correction after the game.
    if (index > played) return move.step;
    const player = 'player' in move ? move.player : null;
    const step = player === null ? next++ : (current.get(player) ?? Number.NaN);
    if (player === null) openRound();
    else if (move.type === 'left') current.delete(player);
    else renew(player);
    return step;
  });
  return { due, owners, end: next };
}

/**
 * When a latecomer takes steps depends on the rules, which the page does not know. So this is only that each step is
 * answered once; `pasch-cli verify` checks the rest.
 */
function stepsWithLatecomers({ first_step, players, moves }: GameRecord): Steps {
  const owners = new Map<number, PlayerId>();
  const answered = new Set<number>();
  const due = moves.map((move) => {
    if (move.type === 'rolled' || move.type === 'scored') owners.set(move.step, move.player);
    const isNew = move.step >= first_step && !answered.has(move.step);
    answered.add(move.step);
    return isNew ? move.step : Number.NaN;
  });
  const last = moves.reduce((highest, { step }) => Math.max(highest, step), first_step);
  return { due, owners, end: last + players.length + 1, isPartial: true };
}

/** Hands a game's steps out again, as docs/fairness.md says that the server must. */
export function stepsIn(record: GameRecord): Steps {
  if (record.players.some(({ dealt_in }) => dealt_in)) return stepsWithLatecomers(record);
  if (record.rules.turn_order === 'together') return stepsTogether(record);
  const { first_step, moves } = record;
  return { due: moves.map((_, index) => first_step + index), owners: new Map(), end: first_step + moves.length };
}
