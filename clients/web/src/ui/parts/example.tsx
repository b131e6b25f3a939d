import type { Field } from '../../protocol';
import { DieFace } from './die-face';

/** For people to look at, never to score by. */
export const EXAMPLES: Partial<Record<Field, number[]>> = {
  pair: [4, 4],
  two_pairs: [2, 2, 5, 5],
  three_of_a_kind: [3, 3, 3],
  four_of_a_kind: [6, 6, 6, 6],
  full_house: [3, 3, 3, 5, 5],
  small_straight: [2, 3, 4, 5],
  large_straight: [1, 2, 3, 4, 5],
  five_of_a_kind: [4, 4, 4, 4, 4],
  chance: [1, 6, 3, 5, 2],
};

/** Dice that fit a field of the lower section. */
export function Example({ field }: { field: Field }) {
  return (
    <span class="example" aria-hidden="true">
      {EXAMPLES[field]?.map((face, position) => (
        <DieFace key={position} face={face} />
      ))}
    </span>
  );
}
