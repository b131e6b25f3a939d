// The two lines above the dice: whose turn it is, and what to do or what just happened.

import type { RoomClient } from '../../room/client/room-client';
import { chaseOf, missedTurnsOf, nameOf, nextAfter, waitsForAbsent } from '../../room/view';
import { describeEntry } from '../../shared/i18n/describe';
import { cellName, list, markedName } from '../../shared/i18n/format';
import type { Strings } from '../../shared/i18n/languages';
import type { Turn, View } from '../../shared/protocol';
import { areFiveAlike, bestDouble, dueField, extraOnOffer, isJoker, offerAt } from '../offers';
import type { Cell, TurnInput } from '../turn-input';

/** Whom a round that is played together is waiting for. */
export function roundHeadline(t: Strings, client: RoomClient, view: View): string {
  const names = client.focus.stillThrowing.value.map((player) => nameOf(view, player));
  return names.length > 0 ? t.turn.waitsFor({ names: list(t, names, 2) }) : t.turn.allDone;
}

export function headline(t: Strings, client: RoomClient, view: View): string {
  const mover = view.turn?.player ?? '';
  const name = markedName(t, nameOf(view, mover), view.players[mover]?.bot);
  if (client.focus.isMyTurn.value)
    return view.turn?.late ? t.late.toCatchUp({ n: missedTurnsOf(view, mover) }) : t.turn.yours({ name });
  if (view.turn?.awaits === 'round')
    return client.local.isMine(mover) ? roundHeadline(t, client, view) : t.turn.isDone({ name });
  if (view.players[mover]?.stand_in) return t.bots.playsFor({ name });
  if (waitsForAbsent(view))
    return client.state.isSlow.value ? t.turn.waitsFor({ names: name }) : t.turn.absent({ name });
  if (view.turn?.awaits === 'gift') return t.turn.choosesGift({ name });
  return (view.turn?.values ? t.pad.throwsOwn : t.turn.theirs)({ name });
}

export function lastMove(t: Strings, client: RoomClient, view: View): string {
  const event = client.focus.lastEntry.value;
  return event ? describeEntry(t, view, event) : '';
}

function stakes(t: Strings, view: View, { player }: Turn): string {
  const chase = chaseOf(view);
  if (!chase) return '';
  const name = nameOf(view, player);
  if (chase.needed <= 0) return t.turn.leads({ name, n: 1 - chase.needed });
  return (chase.isDecisive ? t.turn.needsToWin : t.turn.needsToLead)({ name, n: chase.needed });
}

function absentMoverNote(t: Strings, client: RoomClient, view: View): string {
  if (
    client.state.isSlow.value ||
    !waitsForAbsent(view) ||
    client.roles.isHost.value ||
    client.local.mine.value.length === 0
  )
    return '';
  const { host } = view.room;
  return view.players[host ?? '']?.connected ? t.turn.hostCanHelp({ host: nameOf(view, host) }) : t.turn.hostIsAway;
}

/** Says when this device plays again. It is empty unless that is next, or only in the next game. */
export function nextTurnNote(t: Strings, client: RoomClient, view: View, { player }: Turn): string {
  if (client.focus.isMyTurn.value) return '';
  if (client.state.isTogether.value && client.local.isMine(player))
    return client.focus.stillThrowing.value.length > 0 ? t.turn.watch : '';
  const next = nextAfter(view, player);
  if (client.local.isMine(next))
    return client.local.mine.value.length > 1 ? t.turn.isNext({ name: nameOf(view, next) }) : t.turn.youAreNext;
  const me = client.focus.me.value ?? '';
  const { waiting, own, owners } = view.room;
  if (!waiting.includes(me) && !view.players[me]?.left) return '';
  return own && owners[0] && !owners.includes(me)
    ? t.join.waitsForOwner({ name: nameOf(view, owners[0]) })
    : view.room.takes_latecomers && waiting.includes(me)
      ? t.late.mayJoin
      : t.join.waiting;
}

/** For everyone who is not deciding what to do with thrown dice. */
export function news(t: Strings, client: RoomClient, view: View, turn: Turn): string {
  if (turn.late && client.focus.isMyTurn.value) return t.late.how;
  if (view.room.daily && turn.step === 0) return t.daily.progress.open;
  const begin = client.focus.isMyTurn.value ? t.turn.begin : '';
  return absentMoverNote(t, client, view) || stakes(t, view, turn) || lastMove(t, client, view) || begin;
}

function confirmation(t: Strings, view: View, turn: Turn, picked: Cell): string {
  const { points = 0, extra = 0, isDouble = false } = offerAt(turn, picked) ?? {};
  const cell = cellName(t, view.room.rules, picked);
  const losesDouble = turn.doubles.length > 0 && !isDouble;
  const question = (losesDouble ? t.turn.confirmWithoutDouble : t.turn.confirm)({ field: cell, points });
  return extra > 0 ? `${question} ${t.sheet.extraOf({ points: extra })}` : question;
}

/** What the mover can do with the dice that lie there. */
export function advice(t: Strings, input: TurnInput, view: View, turn: Turn): string {
  if (input.picked.value) return confirmation(t, view, turn, input.picked.value);
  const double = bestDouble(turn);
  if (double) return t.turn.double({ field: t.fields[double], points: turn.options[double] ?? 0 });
  const extra = extraOnOffer(turn);
  if (extra > 0) return t.turn.extra({ points: extra });
  if (isJoker(view, turn)) return t.turn.joker;
  if (areFiveAlike(turn.dice) && turn.options.five_of_a_kind) return t.moments.fiveAlike;
  const due = dueField(turn);
  if (due) return `${t.turn.due({ field: t.fields[due] })} ${stakes(t, view, turn)}`;
  if (turn.throws_left === 0 && input.bonusThrows.value === 0) return t.turn.mustFill;
  if (input.holdsAll.value) return t.turn.holdsAll;
  return stakes(t, view, turn) || (turn.throws_left > 0 ? t.turn.holdOrFill : t.turn.fillOrBonus);
}
