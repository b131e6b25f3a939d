import { GIFT_THROWS } from '../shared/i18n/describe';
import type { GameRecord, PlayerId } from '../shared/protocol';

/** The bonus throws that each player has given away, without those that came back. */
export function throwsGivenIn({ moves, players, rules }: GameRecord): Map<PlayerId, number> {
  const given = new Map<PlayerId, number>();
  const latest = new Map<PlayerId, number>();
  const add = (player: PlayerId, throws: number) => given.set(player, (given.get(player) ?? 0) + throws);
  const isAtOnce = rules.turn_order !== 'together';
  let playing = players.filter(({ dealt_in }) => !dealt_in).length;
  for (const move of moves) {
    if (move.type === 'left') playing -= 1;
    else if (move.type === 'dealt_in') playing += 1;
    else if (move.type === 'taken_back') add(move.player, -(latest.get(move.player) ?? 0));
    else if (move.type === 'corrected') add(move.player, (isAtOnce ? move.to.length : 0) - move.taken.length);
    else if (move.type === 'round_closed')
      for (const { player, to } of move.gifts) add(player, to === 'all' ? GIFT_THROWS * (playing - 1) : to.length);
    else if (isAtOnce && (move.type === 'scored' || move.type === 'gifted')) {
      add(move.player, move.to.length);
      latest.set(move.player, move.to.length);
    }
  }
  return given;
}
