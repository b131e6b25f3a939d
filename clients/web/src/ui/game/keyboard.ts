import { useLayoutEffect } from 'preact/hooks';
import { strings } from '../../device/settings';
import type { Hand } from '../../state/hand';

const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const openCells = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('button.cell')];

function focusFields(): void {
  const cells = openCells();
  (cells.find((cell) => cell.classList.contains('double')) ?? cells[0])?.focus();
}

/** Moves to the nearest open cell in that direction, preferring the same row or column. */
function moveFocus(from: HTMLElement, [rows, columns]: [number, number]): void {
  const candidates = openCells().map((cell) => {
    const down = Number(cell.dataset.row) - Number(from.dataset.row);
    const right = Number(cell.dataset.column) - Number(from.dataset.column);
    return { cell, ahead: down * rows + right * columns, aside: Math.abs(down * columns + right * rows) };
  });
  const [nearest] = candidates.filter(({ ahead }) => ahead > 0).sort((a, b) => a.aside - b.aside || a.ahead - b.ahead);
  nearest?.cell.focus();
}

function actionFor(key: string, target: HTMLElement, hand: Hand): (() => void) | undefined {
  const arrow = ARROWS[key];
  if (arrow) return target.matches('button.cell') ? () => moveFocus(target, arrow) : undefined;
  if (/^[1-5]$/.test(key)) return () => hand.toggleHold(Number(key) - 1);
  const { keys } = strings.value.help;
  return {
    [keys.throw]: () => hand.throwDice(),
    [keys.bonus]: () => hand.spendBonusThrow(),
    [keys.takeBack]: () => hand.takeBack(),
    [keys.fields]: focusFields,
    [keys.hint]: () => document.querySelector<HTMLElement>('.ask-hint')?.click(),
    ESCAPE: () => hand.unpick(),
  }[key.toUpperCase()];
}

export function useShortcuts(hand: Hand): void {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const { target, key } = event;
      if (!(target instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.closest('input:not([type=radio]):not([type=checkbox]), dialog')) return;
      const action = actionFor(key, target, hand);
      // A key that is held down must not confirm its own pick, or throw twice.
      const isRepeat = event.repeat && !(key in ARROWS);
      if (action || (isRepeat && key === 'Enter')) event.preventDefault();
      if (!isRepeat) action?.();
    }
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [hand]);
}
