// Draws a result as a square picture, which a chat's preview shows whole.

export interface Placed {
  place: number;
  name: string;
  figure: string;
}

export interface Story {
  title: string;
  caption: string;
  /** The best first. */
  places: Placed[];
  /** Up to three. */
  facts: { label: string; text: string }[];
}

const SIZE = 1080;
const MARGIN = 56;
const INK = { felt: '#14523c', lit: '#1f6d4f', paper: '#fdf7e8', text: '#2e2519', muted: '#d3e6d6', gold: '#ffc94d' };
const STEP_COLOURS = [INK.gold, '#dfe3e6', '#dfa571'];
const OTHERS_SHOWN = 9;
const OTHERS_ROW = 52;
const FACT_ROW = 92;

interface Lettering {
  size: number;
  colour: string;
  width: number;
  align?: CanvasTextAlign;
}

class Painter {
  constructor(
    readonly context: CanvasRenderingContext2D,
    private readonly family: string,
  ) {}

  /** Text that is too wide shrinks by up to a third, and is then cut. */
  write(text: string, x: number, y: number, { size, colour, width, align = 'center' }: Lettering): void {
    const { context } = this;
    const setSize = (px: number): string => (context.font = `600 ${px}px ${this.family}`);
    setSize(size);
    setSize(size * Math.max(0.66, Math.min(1, (0.98 * width) / context.measureText(text).width)));
    const signs = [...text];
    let shown = text;
    while (context.measureText(shown).width > width && signs.pop()) shown = `${signs.join('').trimEnd()}…`;
    Object.assign(context, { fillStyle: colour, textAlign: align, textBaseline: 'middle' });
    context.fillText(shown, x, y);
  }

  box(x: number, y: number, width: number, height: number, colour: string): void {
    const { context } = this;
    const radius = 22;
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 2 * radius, lineJoin: 'round' });
    const inner = [x + radius, y + radius, width - 2 * radius, height - 2 * radius] as const;
    context.strokeRect(...inner);
    context.fillRect(...inner);
  }

  die(x: number, y: number, size: number): void {
    this.box(x, y, size, size, INK.paper);
    this.context.fillStyle = INK.text;
    for (const [across = 0, down = 0] of [
      [-1, -1],
      [1, -1],
      [0, 0],
      [-1, 1],
      [1, 1],
    ]) {
      this.context.beginPath();
      this.context.arc(x + size * (0.5 + across / 4), y + size * (0.5 + down / 4), size / 11, 0, 2 * Math.PI);
      this.context.fill();
    }
  }
}

/** The winner stands in the middle. Equal places get equal steps. */
function paintPodium(painter: Painter, places: Placed[], top: number, bottom: number): void {
  const [first, second, third] = places;
  const steps = [second, first, third].flatMap((placed) => placed ?? []);
  const width = Math.min(440, (SIZE - 2 * MARGIN) / steps.length);
  for (const [index, { place, name, figure }] of steps.entries()) {
    const left = (SIZE - width * steps.length) / 2 + index * width;
    const rank = Math.min(place, STEP_COLOURS.length) - 1;
    const height = Math.max(130, (bottom - top - 76) * (1 - 0.2 * rank));
    const [middle, inner] = [left + width / 2, width - 36];
    painter.box(left + 8, bottom - height, width - 16, height, STEP_COLOURS[rank] ?? INK.gold);
    painter.write(name, middle, bottom - height - 38, { size: 56, colour: INK.paper, width: inner + 16 });
    painter.write(`${place}.`, middle, bottom - height + 34, { size: 38, colour: INK.text, width: inner });
    painter.write(figure, middle, bottom - height / 2 + 24, { size: 84, colour: INK.text, width: inner });
  }
}

function paintOthers(painter: Painter, others: Placed[], top: number): void {
  const width = (SIZE - 2 * MARGIN) / 3;
  for (const [index, { place, name, figure }] of others.entries()) {
    const [left, y] = [MARGIN + (index % 3) * width + 12, top + (Math.floor(index / 3) + 0.5) * OTHERS_ROW];
    painter.write(`${place}. ${name}`, left, y, { size: 34, colour: INK.paper, width: width - 124, align: 'left' });
    painter.write(figure, left + width - 28, y, { size: 34, colour: INK.gold, width: 88, align: 'right' });
  }
}

export async function paint(canvas: HTMLCanvasElement, { title, caption, places, facts }: Story): Promise<void> {
  const family = getComputedStyle(document.body).fontFamily;
  await document.fonts.load(`600 40px ${family}`, JSON.stringify({ title, caption, places, facts })).catch(() => []);
  const context = Object.assign(canvas, { width: SIZE, height: SIZE }).getContext('2d');
  if (!context) return;
  const painter = new Painter(context, family);
  const felt = context.createRadialGradient(SIZE / 2, SIZE / 3, 0, SIZE / 2, SIZE / 3, SIZE * 0.8);
  felt.addColorStop(0, INK.lit);
  felt.addColorStop(1, INK.felt);
  context.fillStyle = felt;
  context.fillRect(0, 0, SIZE, SIZE);

  const width = SIZE - 2 * MARGIN;
  painter.die(MARGIN, 40, 64);
  painter.write('Pasch', MARGIN + 80, 74, { size: 46, colour: INK.paper, width: 160, align: 'left' });
  painter.write(caption, SIZE - MARGIN, 74, { size: 36, colour: INK.muted, width: width - 260, align: 'right' });
  painter.write(title, SIZE / 2, 176, { size: 84, colour: INK.gold, width });

  const others = places.slice(3, 3 + OTHERS_SHOWN);
  const factsTop = SIZE - 36 - facts.length * FACT_ROW;
  const othersTop = factsTop - 14 - Math.ceil(others.length / 3) * OTHERS_ROW;
  paintPodium(painter, places, 236, othersTop - 12);
  paintOthers(painter, others, othersTop);
  for (const [index, { label, text }] of facts.entries()) {
    const top = factsTop + index * FACT_ROW;
    painter.box(MARGIN, top, width, FACT_ROW - 8, INK.paper);
    painter.write(label, SIZE / 2, top + 21, { size: 26, colour: INK.lit, width: width - 40 });
    painter.write(text, SIZE / 2, top + 57, { size: 40, colour: INK.text, width: width - 40 });
  }
}
