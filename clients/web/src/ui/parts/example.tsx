import { FIELD_ROWS, type Field, type Rules } from '../../protocol';
import { DieFace } from './die-face';

const LOW_AND_HIGH: Partial<Record<Field, string>> = { small_straight: '12345', large_straight: '23456' };

/** The faces of dice that fit a field of the lower section. They are for people to look at, never to score by. */
export function exampleOf({ straights }: Rules, field: Field): string | undefined {
  return (straights === 'low_high' && LOW_AND_HIGH[field]) || FIELD_ROWS.find(({ id }) => id === field)?.example;
}

export function Example({ dice }: { dice: string }) {
  return (
    <span class="example" aria-hidden="true">
      {[...dice].map((face, position) => (
        <DieFace key={position} face={Number(face)} />
      ))}
    </span>
  );
}
