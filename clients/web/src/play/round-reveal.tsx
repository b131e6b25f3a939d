import { Faces } from '../coach/move-words';
import { useRoom } from '../room/context';
import { nameOf } from '../room/view';
import { strings } from '../shared/browser/settings';
import { GIFT_THROWS } from '../shared/i18n/describe';
import { cellName, list } from '../shared/i18n/format';
import type { PlayerId, RoundClosed, Turn } from '../shared/protocol';
import { classes } from '../shared/ui/classes';
import { Confetti } from '../shared/ui/confetti';
import { IconButton } from '../shared/ui/controls';
import { Icon } from '../shared/ui/icon';

type Gift = RoundClosed['gifts'][number];

function throwsFor(player: PlayerId, { player: giver, to }: Gift): number {
  if (to === 'all') return giver === player ? 0 : GIFT_THROWS;
  return to.filter((recipient) => recipient === player).length;
}

function Row({ turn: { player, dice, entry }, gift }: { turn: Turn; gift?: Gift }) {
  const t = strings.value;
  const { local, view } = useRoom();
  if (!entry) return null;
  const names = gift?.to === 'all' ? [] : [...new Set(gift?.to)].map((recipient) => nameOf(view, recipient));
  return (
    <li class={classes('revealed', { double: entry.double, mine: local.isMine(player) })}>
      <b class="name">{nameOf(view, player)}</b>
      <Faces faces={dice} />
      <small class="what">
        {cellName(t, view.room.rules, entry)}
        {entry.double && ' ×2'}
        {gift && `, ${gift.to === 'all' ? t.round.forAll : t.round.forSome({ names: list(t, names) })}`}
      </small>
      <b class="points">{entry.points}</b>
    </li>
  );
}

/** What everyone made of the round that has just closed: the best `most`, and always the players at this device. */
export function RoundReveal({ most }: { most: number }) {
  const t = strings.value;
  const { local, view, reveal } = useRoom();
  const round = reveal.round.value;
  if (!round) return null;

  const bestFirst = [...round.turns].sort((a, b) => (b.entry?.points ?? 0) - (a.entry?.points ?? 0));
  const shown = bestFirst.filter(({ player }, rank) => rank < most || local.isMine(player));
  const received = local.mine.value
    .filter((player) => round.turns.some((turn) => turn.player === player) && !view.players[player]?.left)
    .map((player) => ({ player, throws: round.gifts.reduce((sum, gift) => sum + throwsFor(player, gift), 0) }))
    .filter(({ throws }) => throws > 0)
    .map(({ player, throws }) =>
      local.mine.value.length === 1
        ? t.round.youGet({ throws: t.bonusThrows({ n: throws }) })
        : t.events.got({ to: nameOf(view, player), n: throws }),
    );
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/noStaticElementInteractions: it has a button too
    <div class="paper reveal" onClick={() => reveal.dismiss()}>
      {received.length > 0 && <Confetti />}
      <div class="reveal-head">
        <h2>{t.round.over({ n: round.number })}</h2>
        {received.length > 0 && (
          <b class="received">
            <Icon name="gift" /> {received.join(' ')}
          </b>
        )}
        <IconButton icon="close" label={t.close} onClick={() => reveal.dismiss()} />
      </div>
      <ol>
        {shown.map((turn) => (
          <Row key={turn.player} turn={turn} gift={round.gifts.find(({ player }) => player === turn.player)} />
        ))}
      </ol>
      {shown.length < bestFirst.length && <small>{t.players.more({ n: bestFirst.length - shown.length })}</small>}
    </div>
  );
}
