// What there is to tell of a game or a season.
import { luckiestOf, turningPointOf } from '../coach/review-figures';
import { describeLead, eveningOf } from '../history/evening';
import { recordsOf } from '../history/league-records';
import { entrantName } from '../history/league-row';
import { byTotal, roundAt, viewAfter } from '../history/record-views';
import { nameOf } from '../room/view';
import { dateOf } from '../shared/i18n/dates';
import { describeEntry, describeResult } from '../shared/i18n/describe';
import { list, signedDecimal } from '../shared/i18n/format';
import type { Strings } from '../shared/i18n/languages';
import { isolate } from '../shared/i18n/names';
import type { GameRecord, GameReview, PlayerId, Room, Standing } from '../shared/protocol';
import { throwsGivenIn } from './generosity';
import type { Story } from './picture';

type Fact = Story['facts'][number];

/** The highest figure, if it is above 0, and who has it. */
function mostOf(figures: [PlayerId, number][]): { most: number; players: PlayerId[] } | null {
  const most = Math.max(0, ...figures.map(([, figure]) => figure));
  return most > 0 ? { most, players: figures.filter(([, figure]) => figure === most).map(([player]) => player) } : null;
}

function factsOf(t: Strings, record: GameRecord, review: GameReview | undefined): Fact[] {
  const view = viewAfter(record);
  const named = (players: PlayerId[]): string =>
    list(
      t,
      players.map((player) => nameOf(view, player)),
      2,
    );
  const point = review && turningPointOf(record, review);
  const luckiest = review && luckiestOf(record, review);
  const generous = mostOf([...throwsGivenIn(record)]);
  return [
    point && {
      label: t.review.turningPoint({ round: roundAt(record, point.entry.player, point.entry.step) }),
      text: describeEntry(t, view, point.entry),
    },
    luckiest && {
      label: t.share.luckiest,
      text: `${named(luckiest.players)} · ${t.review.byLuck({ points: signedDecimal(t, luckiest.luck) })}`,
    },
    generous && {
      label: t.share.generous,
      text: `${named(generous.players)} · ${t.bonusThrows({ n: generous.most })}`,
    },
  ].flatMap((fact) => fact || []);
}

/** Without a review it has no turning point and no luck. */
export function storyOfGame(t: Strings, room: Room, record: GameRecord, review: GameReview | undefined): Story {
  const view = viewAfter(record);
  const totalOf = (player: PlayerId): number => view.sheets[player]?.total ?? 0;
  const ranked = byTotal(view).filter((player) => !view.players[player]?.left);
  const isTonight = room.game === record.game && room.phase === 'finished';
  const evening = isTonight ? eveningOf(room) : [];
  const where = [room.name && isolate(room.name), dateOf(record.ended_at)].filter(Boolean).join(' · ');
  return {
    title: describeResult(t, view),
    caption: evening.length > 0 ? describeLead(t, evening) : where,
    places: ranked.map((player) => ({
      place: ranked.findIndex((other) => totalOf(other) === totalOf(player)) + 1,
      name: nameOf(view, player),
      figure: `${totalOf(player)}`,
    })),
    facts: factsOf(t, record, review),
  };
}

/** `season` is a year, or empty for all time. */
export function storyOfSeason(t: Strings, room: Room, season: string, players: Standing[]): Story {
  return {
    title: season ? `${t.club.season} ${season}` : `${t.club.league} · ${t.club.allTime}`,
    caption: `${room.name ? isolate(room.name) : dateOf(Date.now())} · ${t.club.changed}`,
    places: players.map((each) => ({
      place: each.place,
      name: entrantName(each),
      figure: `${Math.round(each.rating)}`,
    })),
    facts: recordsOf(t, players)
      .slice(0, 3)
      .map(({ label, best, holders }) => ({ label, text: `${holders} · ${best}` })),
  };
}

const PLACES_IN_TEXT = 3;

export function inOneLine({ title, places, facts }: Story): string {
  const podium = places.slice(0, PLACES_IN_TEXT).map(({ place, name, figure }) => `${place}. ${name} ${figure}`);
  const told = facts.map(({ label, text }) => `${label.replace(/\s*:$/, '')}: ${text}`);
  return [`🎲 ${title}`, podium.join(', '), ...told].join(' | ');
}
