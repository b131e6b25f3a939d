// Holds a game's record against its seed, and against what this browser saw and sent.
import type { PlayerId, Rolled } from '../protocol';
import { holdNote, type Testimony } from '../state/dice-notes';
import { type GameRecord, throwsOf } from './documents';
import { commitmentTo, drawStarter, facesFor, isSeed } from './fair-dice';
import { type Steps, stepsIn } from './steps';

export interface Fault {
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

function sealFaults(record: GameRecord, { commitments, seeds }: Testimony): Fault[] {
  const { seed, players } = record;
  const [sealed = record.commitment] = commitments;
  const faults: Fault[] = [];
  if ([...commitments, record.commitment].some((other) => other !== sealed)) faults.push({ kind: 'commitment' });
  if ([...seeds, seed].some((other) => !isSeed(other) || commitmentTo(other) !== sealed)) faults.push({ kind: 'seed' });
  else if (record.game === 1 && players[drawStarter(seed, players.length)]?.id !== record.starter) {
    faults.push({ kind: 'starter' });
  }
  return faults;
}

function underivedSteps(seed: string, throws: Rolled[]): number[] {
  if (!isSeed(seed)) return [];
  const lying = new Map<PlayerId, number[]>();
  const isUnderived = ({ step, player, nonce, held, dice }: Rolled): boolean => {
    const before = lying.get(player) ?? [];
    lying.set(player, dice);
    const due = facesFor(seed, step, nonce).map((face, position) =>
      held.includes(position) ? before[position] : face,
    );
    return String(due) !== String(dice);
  };
  return stepsOf(throws.filter(isUnderived));
}

/** The dice depend on the step, so a server that could skip steps could choose among throws. */
function missingSteps({ first_step, moves }: GameRecord, { due, end }: Steps, { sent }: Testimony): number[] {
  const skipped = due.filter((step, index) => moves[index]?.step !== step);
  const askedFor = Object.keys(sent).map(Number);
  return [...skipped, ...askedFor.filter((step) => step < first_step || step >= end)];
}

/** For each step at which this browser found dice on the table, the throw that put them there. */
function throwsFound(throws: Rolled[], { owners }: Steps, { found }: Testimony): Map<number, Rolled | undefined> {
  const latestFirst = [...throws].reverse();
  const lyingAt = (step: number): Rolled | undefined =>
    latestFirst.find((thrown) => thrown.step < step && thrown.player === (owners.get(step) ?? thrown.player));
  return new Map(Object.keys(found).map((step) => [Number(step), lyingAt(Number(step))]));
}

/** The steps at which this browser saw something else than the record says. */
function contradictedSteps(throws: Rolled[], found: Map<number, Rolled | undefined>, testimony: Testimony): number[] {
  const byStep = new Map(throws.map((thrown) => [thrown.step, thrown]));
  const misreported = Object.entries(testimony.throws).filter(([step, [faces, nonce]]) => {
    const recorded = byStep.get(Number(step));
    return recorded?.dice.join('') !== faces || recorded.nonce !== nonce;
  });
  const misplaced = Object.entries(testimony.found).filter(
    ([step, faces]) => found.get(Number(step))?.dice.join('') !== faces,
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

export function audit(record: GameRecord, testimony: Testimony): Audit {
  const throws = throwsOf(record);
  const steps = stepsIn(record);
  const found = throwsFound(throws, steps, testimony);
  const asked = throws.filter(({ step }) => step in testimony.sent);
  const altered = asked.filter(({ step, nonce }) => nonce !== testimony.sent[step]);
  // A stand-in throws only for someone who is away, and so never before their eyes.
  const mayOvertake = ({ by, step }: Rolled): boolean =>
    by === 'clock' ? record.rules.turn_seconds > 0 : by === 'bot' && !(step in testimony.throws);
  const overtaken = altered.filter(mayOvertake);
  const mayBeLost = ({ by, step }: Rolled): boolean =>
    by === 'player' && (!(step in testimony.throws) || testimony.unanswered.includes(step));
  const unconfirmed = altered.filter(mayBeLost);
  const replaced = altered.filter((thrown) => !mayOvertake(thrown) && !mayBeLost(thrown));
  const own = asked.filter((thrown) => !altered.includes(thrown));
  const heldOtherwise = own.filter(({ step, held }) => !testimony.holds.includes(holdNote(step, held)));
  const faults = [
    ...sealFaults(record, testimony),
    ...firstOf('dice', underivedSteps(record.seed, throws)),
    ...firstOf('nonce', stepsOf(replaced)),
    ...firstOf('hold', stepsOf(heldOtherwise)),
    ...firstOf('steps', missingSteps(record, steps, testimony)),
    ...firstOf('record', contradictedSteps(throws, found, testimony)),
  ];
  const foundLying = new Set(found.values());
  const seen = throws.filter((thrown) => thrown.step in testimony.throws || foundLying.has(thrown)).length;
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
