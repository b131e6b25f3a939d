/** Each face's pips, as places on a three by three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** Face 0 is a die that has not been thrown. */
export function DieFace({ face }: { face: number }) {
  return (
    <svg class="face" viewBox="0 0 100 100" aria-hidden="true">
      {PIPS[face]?.map((place) => (
        <circle key={place} cx={26 + (place % 3) * 24} cy={26 + Math.floor(place / 3) * 24} r={face === 1 ? 12 : 9.5} />
      ))}
    </svg>
  );
}
