// Compares a game's record with its seeds, and with what this browser saw and sent.

import { sealsOf, throwsOf } from '../history/record';
import type { GameRecord, PlayerId, Rolled } from '../shared/protocol';
import { type DiceNotes, type GameNotes, holdNote, join } from './dice-notes';
import { commitmentTo, drawStarter, facesFor, isSeed } from './fair-dice';
import { notesBySeal, type SealedNotes, stepsBefore } from './sealed-notes';
import { type Steps, stepsIn } from './steps';

interface Fault {
  kind: 'commitment' | 'seed' | 'starter' | 'dice' | 'nonce' | 'hold' | 'steps' | 'record';
  /** Where it first shows. */
  step?: number;
}

export interface Audit {
  /**
   * `unwitnessed`: nothing is wrong, but a server could have made the whole record up afterwards.
   * `unconfirmed`: nothing is wrong that this browser can tell, but see the member of that name.
   */
  verdict: 'fair' | 'unconfirmed' | 'unwitnessed' | 'unfair';
  faults: Fault[];
  throws: number;
  seen: number;
  /** Throws with a nonce from this browser. */
  own: number;
  /** Throws that this browser asked for, and the clock or a stand-in made instead. */
  overtaken: number;
  /** Throws that this browser asked for in vain. Another device may have made them, or the server. */
  unconfirmed: number;
  /** How often each face fell, held dice not counted again. */
  histogram: number[];
}

function stepsOf(throws: Rolled[]): number[] {
  return throws.map(({ step }) => step);
}

function firstOf(kind: Fault['kind'], steps: number[]): Fault[] {
  return steps.length > 0 ? [{ kind, step: Math.min(...steps) }] : [];
}

/** Whether the record has other seals than these notes, or puts a throw that they tell of under an earlier one. */
function isResealed(record: GameRecord, { seal, notes }: SealedNotes): boolean {
  const seals = sealsOf(record);
  const claimed = String(seals.slice(0, seal + 1).map(({ commitment }) => commitment));
  const earlier = stepsBefore(record, seals[seal]?.move ?? 0);
  return (
    notes.commitments.some((commitment) => String([...notes.replaced, commitment]) !== claimed) ||
    Object.keys({ ...notes.sent, ...notes.throws }).some((step) => earlier.has(Number(step)))
  );
}

function sealFaults(record: GameRecord, sealed: SealedNotes[]): Fault[] {
  const { seed } = record;
  const players = record.players.filter(({ dealt_in }) => !dealt_in);
  const faults: Fault[] = sealed.some((each) => isResealed(record, each)) ? [{ kind: 'commitment' }] : [];
  const hasWrongSeed = sealsOf(record).some((recorded, index) => {
    const seen = sealed.filter(({ seal }) => seal === index).map(({ notes }) => notes);
    const [commitment = recorded.commitment] = seen.flatMap(({ commitments }) => commitments);
    const revealed = [recorded.seed, ...seen.flatMap(({ seeds }) => seeds)];
    return revealed.some((each) => !isSeed(each) || commitmentTo(each) !== commitment);
  });
  if (hasWrongSeed) faults.push({ kind: 'seed' });
  else if (record.game === 1 && players[drawStarter(seed, players.length)]?.id !== record.starter) {
    faults.push({ kind: 'starter' });
  }
  return faults;
}

function underivedSteps(record: GameRecord): number[] {
  const latestFirst = sealsOf(record).reverse();
  if (!latestFirst.every(({ seed }) => isSeed(seed))) return [];
  const lying = new Map<PlayerId, number[]>();
  const isUnderived = ({ step, player, nonce, held, dice }: Rolled, index: number): boolean => {
    const { seed } = latestFirst.find(({ move }) => move <= index) ?? record;
    const before = lying.get(player) ?? [];
    lying.set(player, dice);
    const due = facesFor(seed, step, nonce).map((face, position) =>
      held.includes(position) ? before[position] : face,
    );
    return String(due) !== String(dice);
  };
  return record.moves
    .filter((move, index) => move.type === 'rolled' && isUnderived(move, index))
    .map(({ step }) => step);
}

/** The dice depend on the step, so a server that could skip steps could choose among throws. */
function missingSteps({ first_step, moves }: GameRecord, { due, end }: Steps, { sent }: DiceNotes): number[] {
  const skipped = due.filter((step, index) => moves[index]?.step !== step);
  const askedFor = Object.keys(sent).map(Number);
  return [...skipped, ...askedFor.filter((step) => step < first_step || step >= end)];
}

/** For each step at which this browser found dice on the table, the throw that put them there. */
function throwsFound(
  throws: Rolled[],
  { owners, isPartial }: Steps,
  { found }: DiceNotes,
): Map<number, Rolled | undefined> {
  const latestFirst = [...throws].reverse();
  const lyingAt = (step: number): Rolled | undefined =>
    latestFirst.find((thrown) => thrown.step < step && thrown.player === (owners.get(step) ?? thrown.player));
  const steps = Object.keys(found)
    .map(Number)
    .filter((step) => !isPartial || owners.has(step));
  return new Map(steps.map((step) => [step, lyingAt(step)]));
}

/** The steps at which this browser saw something else than the record says. */
function contradictedSteps(throws: Rolled[], found: Map<number, Rolled | undefined>, notes: DiceNotes): number[] {
  const byStep = new Map(throws.map((thrown) => [thrown.step, thrown]));
  const misreported = Object.entries(notes.throws).filter(([step, [faces, nonce]]) => {
    const recorded = byStep.get(Number(step));
    return recorded?.dice.join('') !== faces || recorded.nonce !== nonce;
  });
  const misplaced = Object.entries(notes.found).filter(
    ([step, faces]) => found.has(Number(step)) && found.get(Number(step))?.dice.join('') !== faces,
  );
  return [...misreported, ...misplaced].map(([step]) => Number(step));
}

function histogramOf(throws: Rolled[]): number[] {
  const fallen = throws.flatMap(({ dice, held }) => dice.filter((_, position) => !held.includes(position)));
  return [1, 2, 3, 4, 5, 6].map((face) => fallen.filter((other) => other === face).length);
}

function verdictOn(faults: Fault[], unconfirmed: number, seen: number): Audit['verdict'] {
  if (faults.length > 0) return 'unfair';
  if (unconfirmed > 0) return 'unconfirmed';
  return seen > 0 ? 'fair' : 'unwitnessed';
}

export function audit(record: GameRecord, gameNotes: GameNotes): Audit {
  const sealed = notesBySeal(record, gameNotes);
  const notes = sealed.map((each) => each.notes).reduce(join);
  const throws = throwsOf(record);
  const steps = stepsIn(record);
  const found = throwsFound(throws, steps, notes);
  const asked = throws.filter(({ step }) => step in notes.sent);
  const altered = asked.filter(({ step, nonce }) => nonce !== notes.sent[step]);
  // A stand-in throws only for someone who is away, so this browser cannot have seen that throw.
  const mayOvertake = ({ by, step }: Rolled): boolean =>
    by === 'clock' ? record.rules.turn_seconds > 0 : by === 'bot' && !(step in notes.throws);
  const overtaken = altered.filter(mayOvertake);
  const mayBeLost = ({ by, step }: Rolled): boolean =>
    by === 'player' && (!(step in notes.throws) || notes.unanswered.includes(step));
  const unconfirmed = altered.filter(mayBeLost);
  const replaced = altered.filter((thrown) => !mayOvertake(thrown) && !mayBeLost(thrown));
  const own = asked.filter((thrown) => !altered.includes(thrown));
  const heldOtherwise = own.filter(({ step, held }) => !notes.holds.includes(holdNote(step, held)));
  const faults = [
    ...sealFaults(record, sealed),
    ...firstOf('dice', underivedSteps(record)),
    ...firstOf('nonce', stepsOf(replaced)),
    ...firstOf('hold', stepsOf(heldOtherwise)),
    ...firstOf('steps', missingSteps(record, steps, notes)),
    ...firstOf('record', contradictedSteps(throws, found, notes)),
  ];
  const foundLying = new Set(found.values());
  const seen = throws.filter((thrown) => thrown.step in notes.throws || foundLying.has(thrown)).length;
  return {
    verdict: verdictOn(faults, unconfirmed.length, seen),
    faults,
    throws: throws.length,
    seen,
    own: own.length,
    overtaken: overtaken.length,
    unconfirmed: unconfirmed.length,
    histogram: histogramOf(throws),
  };
}

/**
 * The counts within which all six faces of fair dice stay in about 19 games of 20: 2.64 standard deviations leave
 * a sixth of that risk to each face. It is null where the dice are too few for the normal approximation.
 */
export function usualRange(dice: number): [low: number, high: number] | null {
  const reach = 2.64 * Math.sqrt((dice * 5) / 36);
  return dice < 60 ? null : [Math.round(dice / 6 - reach), Math.round(dice / 6 + reach)];
}
