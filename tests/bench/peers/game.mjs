// The game that both peers host: the default rules of docs/rules.md with six columns, filled in any order.
// State is plain data, changed in place. An illegal move throws before it has changed anything.

export const PLAYERS = 4;
export const COLUMNS = 6;

const THROWS = 3;
const UPPER_THRESHOLD = 65;
const UPPER_BONUS = 35;
const GIFT = 2;
const POSITIONS = [0, 1, 2, 3, 4];
const UPPER = ['ones', 'twos', 'threes', 'fours', 'fives', 'sixes'];
const RED = ['full_house', 'small_straight', 'large_straight', 'five_of_a_kind'];

export const FIELDS = [...UPPER, 'pair', 'two_pairs', 'three_of_a_kind', 'four_of_a_kind', ...RED, 'chance'];

export class IllegalMove extends Error {}

function demand(condition, rule) {
  if (!condition) throw new IllegalMove(rule);
}

/** What the dice are worth in each field. */
function pointsFor(dice, firstThrow) {
  const counts = [0, 0, 0, 0, 0, 0];
  let sum = 0;
  for (const die of dice) {
    counts[die - 1] += 1;
    sum += die;
  }
  let most = 0;
  let pairs = 0;
  let run = 0;
  let longestRun = 0;
  for (const count of counts) {
    most = Math.max(most, count);
    if (count >= 2) pairs += 1;
    run = count > 0 ? run + 1 : 0;
    longestRun = Math.max(longestRun, run);
  }
  const factor = firstThrow ? 2 : 1;
  return {
    ones: counts[0],
    twos: counts[1] * 2,
    threes: counts[2] * 3,
    fours: counts[3] * 4,
    fives: counts[4] * 5,
    sixes: counts[5] * 6,
    pair: most >= 2 ? sum : 0,
    two_pairs: pairs === 2 ? sum : 0,
    three_of_a_kind: most >= 3 ? sum : 0,
    four_of_a_kind: most >= 4 ? sum : 0,
    full_house: most === 3 && pairs === 2 ? 25 * factor : 0,
    small_straight: longestRun >= 4 ? 30 * factor : 0,
    large_straight: longestRun === 5 ? 40 * factor : 0,
    five_of_a_kind: most === 5 ? 50 * factor : 0,
    chance: sum,
  };
}

function newColumn() {
  return { fields: {}, upper: 0, upperBonus: 0, lower: 0, total: 0 };
}

function newTurn(step, seat, sheet) {
  const columns = [];
  sheet.columns.forEach((column, index) => {
    if (Object.keys(column.fields).length < FIELDS.length) columns.push(index);
  });
  return { step, seat, dice: [], held: [], throws: 0, columns, options: {}, doubles: [] };
}

export function newGame(starter) {
  const sheets = Array.from({ length: PLAYERS }, () => ({
    columns: Array.from({ length: COLUMNS }, newColumn),
    total: 0,
    bonusThrows: 0,
  }));
  return { sheets, turn: newTurn(0, starter, sheets[starter]), winners: [] };
}

export function isOver(game) {
  return game.winners.length > 0;
}

function demandTurn(game, seat, step) {
  demand(!isOver(game), 'the game is over');
  demand(step === game.turn.step, 'stale step');
  demand(seat === game.turn.seat, 'not your turn');
}

/** `throwDice(n)` supplies n faces from the host's own source of randomness. */
export function roll(game, seat, { step, held = [], bonus = false }, throwDice) {
  demandTurn(game, seat, step);
  const { turn } = game;
  const sheet = game.sheets[seat];
  demand(Array.isArray(held), 'held is a list');
  const thrown = POSITIONS.filter((position) => !held.includes(position));
  demand(thrown.length + held.length === POSITIONS.length, 'held lists distinct positions');
  demand(thrown.length > 0, 'at least one die is thrown');
  demand(turn.throws > 0 || held.length === 0, 'the first throw is of all dice');
  demand(bonus === turn.throws >= THROWS, 'bonus marks a fourth or later throw');
  demand(!bonus || sheet.bonusThrows > 0, 'no bonus throw is left');

  if (bonus) sheet.bonusThrows -= 1;
  const dice = [...turn.dice];
  throwDice(thrown.length).forEach((face, index) => {
    dice[thrown[index]] = face;
  });
  const firstThrow = turn.throws === 0;
  const points = pointsFor(dice, firstThrow);
  const lastColumn = sheet.columns[COLUMNS - 1].fields; // Usually settles whether a field is open.
  const options = {};
  for (const field of FIELDS) {
    const open = !(field in lastColumn) || sheet.columns.some((column) => !(field in column.fields));
    if (open) options[field] = points[field];
  }
  turn.step += 1;
  turn.throws += 1;
  turn.dice = dice;
  turn.held = held;
  turn.options = options;
  turn.doubles = firstThrow ? RED.filter((field) => options[field] > 0) : [];
}

export function score(game, seat, { step, field, column: index = 0 }) {
  demandTurn(game, seat, step);
  const { turn, sheets } = game;
  const sheet = sheets[seat];
  demand(turn.throws > 0, 'throw first');
  demand(FIELDS.includes(field) && turn.columns.includes(index), 'no such field');
  const column = sheet.columns[index];
  demand(!(field in column.fields), 'the field is filled');

  const points = turn.options[field];
  column.fields[field] = points;
  column[UPPER.includes(field) ? 'upper' : 'lower'] += points;
  column.upperBonus = column.upper >= UPPER_THRESHOLD ? UPPER_BONUS : 0;
  const total = column.upper + column.upperBonus + column.lower;
  sheet.total += total - column.total;
  column.total = total;
  if (turn.doubles.includes(field)) {
    sheets.forEach((opponent, other) => {
      if (other !== seat) opponent.bonusThrows += GIFT;
    });
  }

  const next = (seat + 1) % PLAYERS;
  game.turn = newTurn(step + 1, next, sheets[next]);
  if (game.turn.columns.length === 0) {
    const best = Math.max(...sheets.map((each) => each.total));
    game.winners = sheets.flatMap((each, winner) => (each.total === best ? [winner] : []));
  }
}
