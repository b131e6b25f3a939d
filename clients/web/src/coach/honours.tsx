import { strings } from '../shared/browser/settings';
import { decimal, list, signedDecimal } from '../shared/i18n/format';
import type { GameRecord, GameReview } from '../shared/protocol';
import { Icon, type IconName } from '../shared/ui/icon';
import { luckiestOf, partsOf, type Reviewed } from './review-figures';

const NAMED_PLAYERS = 4;

function Honour(props: { icon: IconName; title: string; holders: Reviewed[]; merit: string }) {
  const { icon, title, holders, merit } = props;
  const names = holders.map(({ label }) => label);
  return (
    <p class="honour">
      <small>
        <Icon name={icon} /> {title}
      </small>
      <b>{list(strings.value, names, 3)}</b>
      <small>{merit}</small>
    </p>
  );
}

function whyNotCounted(record: GameRecord, { id, own_dice, ledger }: Reviewed): string {
  const t = strings.value;
  if (own_dice) return t.players.ownDice;
  const hints = record.hints[id] ?? 0;
  if (hints > 0) return t.hints({ n: hints });
  if (partsOf(ledger).unplayed !== 0) return t.review.unfinished;
  return record.stand_ins.includes(id) ? t.club.stoodIn : t.review.clockPlayed;
}

export function Honours({ record, review, players }: { record: GameRecord; review: GameReview; players: Reviewed[] }) {
  const t = strings.value;
  if (players.length < 2) return null;
  const best = players.filter(({ id }) => review.best_play.includes(id));
  const luckiest = luckiestOf(record, review);
  const notCounted = players
    .filter(({ bot, ledger }) => !bot && !ledger.unaided)
    .map((player) => `${player.name} (${whyNotCounted(record, player)})`);
  return (
    <div class="honours">
      {best[0] && (
        <Honour
          icon="bulb"
          title={t.review.bestPlay}
          holders={best}
          merit={t.review.fewestLost({ points: decimal(t, best[0].ledger.own_mistakes) })}
        />
      )}
      {luckiest && (
        <Honour
          icon="crown"
          title={t.review.luckiest}
          holders={players.filter(({ id }) => luckiest.players.includes(id))}
          merit={t.review.byLuck({ points: signedDecimal(t, luckiest.luck) })}
        />
      )}
      {notCounted.length > 0 && (
        <p class="hint">{t.review.notCounted({ names: list(t, notCounted, NAMED_PLAYERS) })}</p>
      )}
    </div>
  );
}
