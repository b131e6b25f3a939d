import { FIELD_ROWS, type Field } from '../../protocol';
import { DieFace } from './die-face';

/** For people to look at, never to score by. */
export const EXAMPLES: Partial<Record<Field, number[]>> = Object.fromEntries(
  FIELD_ROWS.filter(({ example }) => example).map(({ id, example }) => [id, [...example].map(Number)]),
);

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
