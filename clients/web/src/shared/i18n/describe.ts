// Events and house rules in words, for the log, toasts and screen readers.
import type { Happening } from '../../room/client/events';
import { isSolo, isTogether, knockerOf, nameOf, standingOf } from '../../room/view';
import {
  changesInForce,
  factorsOf,
  fieldsWithPoints,
  isBonusOutOfReach,
  ordersOf,
  type PaceName,
  paceNameOf,
} from '../../rules/house-rules';
import {
  DEFAULT_RULES,
  type Field,
  type Handicap,
  type PlayerId,
  type RedField,
  type Rules,
  type Scored,
  type View,
} from '../protocol';
import { cellName, duration, list, markedName, optionName } from './format';
import type { Strings } from './languages';
import { isolate } from './names';

/** More recipients than this can only be everyone. */
const NAMED_RECIPIENTS = 3;
export const GIFT_THROWS = 2;

/** One entry for each bonus throw that the event gives at once. Where all throw together, `to` is only a pick. */
export function recipientsOf({ event, view }: Happening): PlayerId[] {
  if (event.type === 'nudged') return [];
  if (event.type === 'corrected') return event.to;
  return (!isTogether(view) && 'to' in event && event.to) || [];
}

export function describeGift(t: Strings, happening: Happening): string {
  const { event, view } = happening;
  if (event.type === 'round_closed') {
    const gifts = event.gifts.map(({ player, to }) =>
      to === 'all'
        ? t.events.gaveEach({ name: nameOf(view, player), to: t.events.allOthers, n: GIFT_THROWS })
        : sayGift(t, view, player, to),
    );
    return gifts.join(' ');
  }
  const throws = recipientsOf(happening);
  if (throws.length === 0 || !('player' in event)) return '';
  // A leaver can settle the open gift of someone else, whom the event does not name.
  return sayGift(t, view, event.type === 'left' ? null : event.player, throws);
}

function sayGift(t: Strings, view: View, giver: PlayerId | null, throws: PlayerId[]): string {
  const names = [...new Set(throws)].map((player) => nameOf(view, player));
  const to = names.length > NAMED_RECIPIENTS ? t.events.allOthers : list(t, names);
  const each = throws.length / names.length;
  if (!giver) return (names.length === 1 ? t.events.got : t.events.gotEach)({ to, n: each });
  return (names.length === 1 ? t.events.gave : t.events.gaveEach)({ name: nameOf(view, giver), to, n: each });
}

/** Empty without one. */
export function describeHandicap(t: Strings, handicap: Handicap | null | undefined): string {
  if (!handicap) return '';
  const { points, bonus_throws, hints } = handicap;
  const parts = [
    points > 0 && t.points({ n: points }),
    bonus_throws > 0 && t.bonusThrows({ n: bonus_throws }),
    hints && t.handicap.hints,
  ];
  return `${t.handicap.title}: ${parts.filter(Boolean).join(', ')}`;
}

function describeAct(t: Strings, { event, view }: Happening): string {
  const { events } = t;
  const name = 'player' in event ? nameOf(view, event.player) : '';
  switch (event.type) {
    case 'joined':
      if (view.room.takes_latecomers) return t.late.hasCome({ name: isolate(event.name) });
      if (view.room.waiting.includes(event.player))
        return (view.room.own ? events.joinedOwn : events.joinedLate)({ name: isolate(event.name) });
      return events.joined({ name: markedName(t, isolate(event.name), view.players[event.player]?.bot) });
    case 'presence':
      return event.connected ? events.here({ name }) : events.away({ name });
    case 'host_changed':
      return event.player ? events.host({ name }) : '';
    case 'started':
      return isTogether(view) ? events.startedTogether : events.started({ name });
    case 'round_closed':
      return events.roundClosed;
    case 'sitting_out':
      return (event.out ? events.sitsOut : events.playsAgain)({ name });
    case 'knocked':
      return event.name ? events.knocked({ name: knockerOf(view, event.knock) }) : events.screenKnocked;
    case 'admitted':
      return event.player ? events.admitted({ name }) : '';
    case 'owner_changed':
      return (event.owner ? events.owner : events.noOwner)({ name });
    case 'handicap':
      return `${name}: ${describeHandicap(t, view.players[event.player]?.handicap) || t.handicap.none}`;
    case 'hinted':
      return events.hinted({ name });
    case 'paused':
      if (!event.paused) return events.resumed;
      return event.player ? events.paused({ name }) : events.pausedItself;
    case 'nudged': {
      const named = (players: PlayerId[]): string =>
        list(
          t,
          players.map((player) => nameOf(view, player)),
          NAMED_RECIPIENTS,
        );
      const { to, unreached = [] } = event;
      const reached = to.filter((player) => !unreached.includes(player));
      const parts = [
        reached.length > 0 && events.nudged({ name, to: named(reached) }),
        unreached.length > 0 && events.unreached({ names: named(unreached), n: unreached.length }),
      ];
      return parts.filter(Boolean).join(' ');
    }
    case 'stand_in':
      return (event.level ? events.stoodIn : events.stoodDown)({ name });
    case 'configured':
    case 'reordered':
    case 'rematch':
    case 'ended':
      return events[event.type];
    case 'rolled':
      return (event.bonus ? events.bonusRolled : events.rolled)({ name, dice: event.dice.join(', ') });
    case 'scored':
      return events.scored({ name, points: event.points, field: cellName(t, view.room.rules, event) });
    case 'corrected': {
      const cell = (field: Field): string => cellName(t, view.room.rules, { field, column: event.column });
      const { was, points } = event;
      if (event.from === event.field) return events.corrected({ name, was, points, field: cell(event.field) });
      return events.moved({ name, was, points, from: cell(event.from), field: cell(event.field) });
    }
    case 'dealt_in':
      return events.dealtIn({ name });
    case 'own_dice':
      return (event.own ? events.ownDice : events.screenDice)({ name });
    case 'taken_back':
      return events.takenBack({ name, field: cellName(t, view.room.rules, event) });
    case 'left':
      if (!event.removed) return events.left({ name: isolate(event.name) });
      return (event.step === undefined ? events.removed : events.takenOut)({ name: isolate(event.name) });
    case 'chat':
      return `${isolate(event.name)}: ${event.text}`;
    default:
      return '';
  }
}

/** Empty for an event that is not worth a word. */
export function describeEvent(t: Strings, happening: Happening): string {
  const { event, view } = happening;
  const sentences = [
    'by' in event && event.by === 'clock' && t.events.byClock,
    'by' in event && event.by === 'bot' && !view.players[event.player]?.bot && t.events.byStandIn,
    event.type === 'scored' && event.by_host && t.events.byHost,
    describeAct(t, happening),
    event.type === 'scored' && event.double && t.events.double,
    event.type === 'scored' && event.extra && t.events.extra({ points: event.extra }),
    event.type === 'scored' && event.bonus_throws && t.events.spent({ n: event.bonus_throws }),
    describeGift(t, happening),
    event.type === 'corrected' && event.taken.length > 0 && t.events.giftBack({ n: event.taken.length }),
    event.type === 'corrected' && event.spent && t.events.staysSpent,
  ];
  return sentences.filter(Boolean).join(' ');
}

export function describeResult(t: Strings, view: View): string {
  if (isSolo(view)) return t.points({ n: standingOf(view, view.room.seats[0] ?? '').total });
  const winners = view.room.winners.map((player) => nameOf(view, player));
  if (winners.length === 0) return t.result.over;
  const names = list(t, winners, 4);
  return winners.length === 1 ? t.result.wins({ name: names }) : t.result.share({ names });
}

function describeFields(t: Strings, { fields }: Rules): string {
  const named = (some: Field[]): string =>
    list(
      t,
      some.map((field) => t.fields[field]),
    );
  const missing = DEFAULT_RULES.fields.filter((field) => !fields.includes(field));
  const added = fields.filter((field) => !DEFAULT_RULES.fields.includes(field));
  if (missing.length > fields.length) return t.changed.only({ fields: named(fields) });
  const phrases = [
    missing.length > 0 && t.changed.without({ fields: named(missing) }),
    added.length > 0 && `+ ${named(added)}`,
  ];
  return phrases.filter(Boolean).join(', ');
}

/** By its name if it has one. Where all throw together, a slow game's clock is that of a round. */
export function describePace(t: Strings, rules: Rules): string {
  const name = paceNameOf(rules);
  const isTogether = rules.turn_order === 'together';
  const rounds: Partial<Record<PaceName, string>> = isTogether ? t.pace.rounds : {};
  if (name) return rounds[name] ?? t.pace.names[name];
  const time = duration(t, rules.turn_seconds);
  if (rules.pace === 'live') return t.changed.clock({ time });
  return isTogether ? t.pace.slowRound({ time }) : t.pace.slowTurn({ time });
}

/** A rule without a phrase of its own is named by its label, and its value unless it is simply on. */
function describeRule(t: Strings, rules: Rules, key: keyof Rules): string {
  if (key === 'points') {
    const isChanged = (field: RedField): boolean => rules.points[field] !== DEFAULT_RULES.points[field];
    const changed = fieldsWithPoints(rules).filter(isChanged);
    return changed.map((field) => `${t.fields[field]} ${rules.points[field]}`).join(', ');
  }
  const phrases: Partial<Record<keyof Rules, string>> = {
    columns: t.changed.columns({ n: rules.columns }),
    column_order: t.rules.choices.column_order[rules.column_order],
    column_factors: t.changed.factors({ factors: `×${factorsOf(rules).join(', ×')}` }),
    field_orders: t.changed.filled({
      orders: ordersOf(rules)
        .map((order) => t.rules.orders[order])
        .join(', '),
    }),
    alike_scores: t.changed.matching,
    full_house_scores: `${t.fields.full_house}: ${t.sheet.allDice}`,
    extra_five_bonus: t.changed.extra({ n: rules.extra_five_bonus }),
    extra_five_paid: t.changed.extraUpper,
    turn_order: t.changed.together,
    fields: describeFields(t, rules),
    double_first_throw: t.changed.noDoubles,
    gift_policy: t.changed.gifts[rules.gift_policy],
    gift_choice: t.rules.choices.gift_choice[rules.gift_choice],
    upper_threshold: t.changed.threshold({ n: rules.upper_threshold }),
    upper_bonus: t.changed.upperBonus({ n: rules.upper_bonus }),
    starting_bonus_throws: t.changed.startingThrows({ n: rules.starting_bonus_throws }),
    pace: describePace(t, rules),
    turn_seconds: rules.pace === 'slow' ? '' : t.changed.clock({ time: duration(t, rules.turn_seconds) }),
    hints: t.changed.hints,
    friendly: t.changed.friendly,
  };
  const label = t.rules.labels[key];
  return phrases[key] ?? (rules[key] === true ? label : `${label}: ${optionName(t, key, String(rules[key]))}`);
}

/** A few words for each rule that is in force and differs from the original. */
export function describeDifferences(t: Strings, rules: Rules): string[] {
  const changes = changesInForce(rules)
    .map((key) => describeRule(t, rules, key))
    .filter(Boolean);
  return isBonusOutOfReach(rules) ? [...changes, t.changed.bonusOutOfReach] : changes;
}

/** An entry by itself, without its gift or who wrote it. */
export function describeEntry(t: Strings, view: Happening['view'], entry: Scored): string {
  return describeEvent(t, { event: { ...entry, to: [], by_host: false }, view });
}
