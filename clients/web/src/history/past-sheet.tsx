import type { ComponentChildren } from 'preact';
import { InkedEntry } from '../pad/filled-cell';
import { writtenAt } from '../pad/writing';
import { PaperSheet } from '../play/sheet/blocks';
import type { Cell } from '../play/turn-input';
import { nameOf } from '../room/view';
import { RuleChanges } from '../rules/summary';
import { strings } from '../shared/browser/settings';
import { describeHandicap, describeResult } from '../shared/i18n/describe';
import { markedName } from '../shared/i18n/format';
import type { GameRecord, Placing, PlayerId, View } from '../shared/protocol';
import { wasRestored } from './record';
import { byTotal, viewAfter } from './record-views';

/** What a reader should know about one player's result; empty for most. */
export function marksOf({
  stand_in,
  hints,
  handicap,
  own_dice,
}: Pick<Placing, 'stand_in' | 'hints' | 'handicap' | 'own_dice'>): string {
  const t = strings.value;
  const marks = [
    own_dice && t.players.ownDice,
    stand_in && t.club.stoodIn,
    hints > 0 && t.hints({ n: hints }),
    describeHandicap(t, handicap),
  ];
  return marks.filter(Boolean).join(', ');
}

/** A sheet of a past game, with `cell` in each cell and `children` as its head. */
export function PastPaperSheet(props: {
  view: View;
  player: PlayerId;
  name: string;
  cell(place: Cell): ComponentChildren;
  children?: ComponentChildren;
}) {
  const { view, player, ...rest } = props;
  const { rules } = view.room;
  const [sheet, headStart] = [view.sheets[player], view.players[player]?.handicap?.points];
  if (!sheet) return null;
  return (
    <PaperSheet
      isPast
      rules={rules}
      sheet={sheet}
      headStart={headStart}
      isAbreast={rules.columns === 1}
      activeColumns={[]}
      {...rest}
    />
  );
}

/** `fresh` is the entry to point out. */
export function PastSheet(props: { view: View; player: PlayerId; fresh?: Cell; marks?: string }) {
  const { view, player, fresh, marks } = props;
  const t = strings.value;
  const name = markedName(t, nameOf(view, player), view.players[player]?.bot);

  function cell({ field, column }: Cell) {
    const entry = view.sheets[player]?.columns[column]?.fields[field];
    if (entry === undefined) return <span class="unseen">{t.sheet.open}</span>;
    const isFresh = fresh?.field === field && fresh.column === column;
    return <InkedEntry points={entry} isFresh={isFresh} written={writtenAt(view, { player, field, column })} />;
  }

  return (
    <PastPaperSheet view={view} player={player} name={name} cell={cell}>
      <div class="sheet-head">
        <h3 class="name">{name}</h3>
        {view.players[player]?.left && <small>{t.players.left}</small>}
        {marks && <small>{marks}</small>}
      </div>
    </PastPaperSheet>
  );
}

/** Every sheet as the game ended, the best first. */
export function FinalSheets({ record }: { record: GameRecord }) {
  const view = viewAfter(record);
  return (
    <>
      <h3 class="outcome">{describeResult(strings.value, view)}</h3>
      {record.ended_early && <p class="hint">{strings.value.podium.early}</p>}
      {wasRestored(record) && <p class="hint">{strings.value.podium.restored}</p>}
      <RuleChanges rules={record.rules} />
      <div class="final-sheets">
        {byTotal(view).map((player) => (
          <PastSheet
            key={player}
            view={view}
            player={player}
            marks={marksOf({
              own_dice: view.players[player]?.own_dice,
              stand_in: record.stand_ins.includes(player),
              hints: record.hints[player] ?? 0,
              handicap: view.players[player]?.handicap ?? null,
            })}
          />
        ))}
      </div>
    </>
  );
}
