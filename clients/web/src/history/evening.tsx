import { useRoom } from '../room/context';
import { strings } from '../shared/browser/settings';
import { list } from '../shared/i18n/format';
import type { Strings } from '../shared/i18n/languages';
import { isolate } from '../shared/i18n/names';
import type { EveningPlayer, Room } from '../shared/protocol';

const NAMED_PLAYERS = 6;

/** The best first. It is empty unless the latest game counts for the evening, and is not its first. */
export function eveningOf({ evening, seats, ended_early }: Room): EveningPlayer[] {
  if (!evening || evening.games < 2 || seats.length < 2 || ended_early) return [];
  return Object.values(evening.players).sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
}

export function describeLead(t: Strings, players: EveningPlayer[]): string {
  const leaders = players.filter(({ place }) => place === 1).map(({ name }) => isolate(name));
  return t.evening.leads({ names: list(t, leaders, 3), n: leaders.length });
}

/** What the result leads with. */
export function EveningLead({ players }: { players: EveningPlayer[] }) {
  const t = strings.value;
  const games = useRoom().view.room.evening?.games ?? 0;
  return (
    <>
      <h1 class="centred">{describeLead(t, players)}</h1>
      <ol class="evening" aria-label={t.evening.games({ n: games })}>
        {players.slice(0, NAMED_PLAYERS).map(({ name, wins, points, place }, index) => (
          <li key={index} class={place === 1 ? 'won' : undefined}>
            <span class="name">{isolate(name)}</span>
            <b>{t.evening.wins({ n: wins })}</b>
            <small>{t.points({ n: points })}</small>
          </li>
        ))}
      </ol>
    </>
  );
}
