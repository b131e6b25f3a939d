// A control that takes the place of the one just pressed gets no press that was meant for the old one. This holds for
// every control of the page, whatever made it appear: a move, a dialog, a fold, or focus that moved by itself.
// And a burst of presses on one button is one press, however long it lasts.

const CONTROLS = 'button, a[href], input, select, summary, .toasts';
/** Each of their presses counts: they hold a choice, which the next press changes, or step through something. */
const REPEATING = 'label, input, select, [aria-pressed], [data-repeats]';
/** A double tap must not close what it has opened, but a second look may. */
const FOLDS = 'summary, [aria-expanded]';
/** What comes after one of these is pressed as soon as it is seen. */
const QUICK = '[data-quick]';
/** Presses that follow each other within this time, on one spot or one key, can be one hurried gesture. */
export const GESTURE_MS = 1000;
/** The time that it takes to notice that a control has changed. */
export const REACTION_TIME_MS = 400;
const SAME_SPOT_PX = 24;
const WATCH_EVERY_MS = 50;
const WATCH_FOR_MS = 10_000;

interface Press {
  control: Element | null;
  /** Null for a key. */
  spot: { x: number; y: number } | null;
  key: string | null;
}

/** A press that counted, and until when another like it is taken for a repeat. */
interface Gesture extends Press {
  control: Element;
  box: DOMRect;
  at: number;
  until: number;
}

let gesture: Gesture | null = null;
let watcher: ReturnType<typeof setInterval> | undefined;
let isStray = false;

function controlAt(target: EventTarget | null): Element | null {
  if (!(target instanceof Element)) return null;
  // A press on a dialog itself is on its backdrop, which closes it.
  return target.matches('dialog') ? target : (target.closest('label') ?? target.closest(CONTROLS));
}

function repeats(earlier: Gesture, { spot, key }: Press): boolean {
  if (performance.now() > earlier.until) return false;
  if (!spot || !earlier.spot) return key === earlier.key;
  const { left, right, top, bottom } = earlier.box;
  const isInOldBox = spot.x >= left && spot.x <= right && spot.y >= top && spot.y <= bottom;
  const isOnNeighbour = earlier.control.isConnected && !isInOldBox;
  return !isOnNeighbour && Math.hypot(spot.x - earlier.spot.x, spot.y - earlier.spot.y) <= SAME_SPOT_PX;
}

/** For as long as the pressed control waits for its answer, the gesture may still go on. */
function watch(watched: Gesture): void {
  const end = performance.now() + WATCH_FOR_MS;
  watcher = setInterval(() => {
    const now = performance.now();
    if (now < end && watched.control.matches('[aria-busy=true]') && watched.control.isConnected) {
      watched.until = Math.max(watched.until, now + REACTION_TIME_MS);
    } else clearInterval(watcher);
  }, WATCH_EVERY_MS);
}

function isStrayAfter(earlier: Gesture, press: Press): boolean {
  const isBlind = performance.now() - earlier.at < REACTION_TIME_MS;
  if (press.control !== earlier.control) return repeats(earlier, press) && (isBlind || !earlier.control.matches(QUICK));
  if (earlier.control.matches(FOLDS)) return isBlind;
  return !earlier.control.matches(REPEATING) && performance.now() <= earlier.until;
}

function judge(press: Press): void {
  const now = performance.now();
  const until = now + GESTURE_MS;
  isStray = gesture !== null && isStrayAfter(gesture, press);
  if (gesture && isStray) {
    gesture.until = until;
    return;
  }
  clearInterval(watcher);
  const { control } = press;
  gesture = control && { ...press, control, box: control.getBoundingClientRect(), at: now, until };
}

function swallowIfStray(event: Event): void {
  if (!isStray || performance.now() > (gesture?.until ?? 0)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A touch is judged when it has become a tap, by its `mousedown`, so that a swipe starts no gesture. */
export function guardTaps(): void {
  const first = { capture: true };
  addEventListener(
    'mousedown',
    (event) => {
      judge({ control: controlAt(event.target), spot: { x: event.clientX, y: event.clientY }, key: null });
      swallowIfStray(event);
    },
    first,
  );
  addEventListener(
    'keydown',
    (event) => {
      const activates = event.key === 'Enter' || event.key === ' ';
      judge({ control: activates ? controlAt(event.target) : null, spot: null, key: activates ? event.key : 'other' });
      swallowIfStray(event);
    },
    first,
  );
  // Typing ends a gesture, since it shows that the user has seen the new control.
  addEventListener('beforeinput', () => judge({ control: null, spot: null, key: 'other' }), first);
  addEventListener(
    'click',
    (event) => {
      swallowIfStray(event);
      isStray = false;
      clearInterval(watcher);
      if (gesture) watch(gesture);
    },
    first,
  );
}
