import { useRoom } from '../../room/context';
import { nameOf } from '../../room/view';
import { factorsOf, hasUpperSection } from '../../rules/house-rules';
import { strings } from '../../shared/browser/settings';
import { cellName, columnMarks } from '../../shared/i18n/format';
import { type Column, type Field, type PlayerId, type Rules, UPPER_FIELDS } from '../../shared/protocol';
import { Button, IconButton } from '../../shared/ui/controls';
import { offerAt } from '../offers';
import type { Cell } from '../turn-input';
import { useFreshEntry } from './cell';
import { columnsInPlay, summaryOf, sumsOf, upperBonusIn } from './field-summary';
import { SheetHead } from './sheet-head';
import { Tile } from './tile';
import { UpperProgress, upperBonusHint } from './upper-bonus';

/** More columns leave no room for a word on each button, or for each upper sum in figures. */
const COLUMNS_WITH_WORDS = 3;

function withMarks(rules: Rules, column: number, name: string | number): string {
  return [name, columnMarks(rules, column)].filter(Boolean).join(' · ');
}

function UpperSum({ rules, columns }: { rules: Rules; columns: Column[] }) {
  const t = strings.value.sheet;
  const only = columns.length === 1 ? columns[0] : undefined;
  const earned = upperBonusIn(columns);
  return (
    <div class="tile sum">
      <span class="label">
        <span>
          {t.bonus}
          {earned > 0 ? <small class="earned">+{earned}</small> : <small>{upperBonusHint(rules)}</small>}
        </span>
      </span>
      <span class="upper-sums">
        {only && (
          <b>
            {only.upper}
            <span class="goal">/{rules.upper_threshold}</span>
          </b>
        )}
        {!only && columns.length <= COLUMNS_WITH_WORDS && (
          <small>{columns.map(({ upper }) => upper).join(' · ')}</small>
        )}
        {columns.map((column, index) => (
          <UpperProgress key={index} rules={rules} column={column} />
        ))}
      </span>
    </div>
  );
}

/**
 * The second choice, where a field is open in several columns. Each shows what may decide: what the entry would count
 * there if the columns have factors, and else its upper sum.
 */
function ColumnChoice({ player, picked, choices }: { player: PlayerId; picked: Cell; choices: number[] }) {
  const t = strings.value;
  const { view, input, open } = useRoom();
  const { rules } = view.room;

  function note({ upper }: Column, column: number): string {
    const offer = choices.includes(column) && offerAt(view.turn, { ...picked, column });
    const factors = factorsOf(rules);
    if (offer && (offer.extra > 0 || new Set(factors).size > 1))
      return `+${(offer.points + offer.extra) * (factors[column] ?? 1)}`;
    return hasUpperSection(rules) ? `${upper}/${rules.upper_threshold}` : '';
  }

  return (
    <fieldset class="sheet-head column-choice" aria-label={t.rules.labels.columns}>
      {view.sheets[player]?.columns.map((sums, column) => (
        <button
          key={column}
          type="button"
          data-column={column}
          disabled={!choices.includes(column)}
          aria-pressed={column === picked.column}
          onClick={() => input.tap({ ...picked, column })}
        >
          <span class="unseen">{cellName(t, rules, { ...picked, column })}</span>
          <span aria-hidden="true">
            {withMarks(
              rules,
              column,
              rules.columns <= COLUMNS_WITH_WORDS ? t.sheet.column({ n: column + 1 }) : column + 1,
            )}
          </span>
          <small aria-hidden="true">{note(sums, column)}</small>
        </button>
      ))}
      <IconButton icon="grid" label={t.sheet.whole} onClick={() => open({ kind: 'sheet', player })} />
    </fieldset>
  );
}

function BoardHead({ player, columns }: { player: PlayerId; columns: number[] }) {
  const t = strings.value.sheet;
  const { focus, view, input, open } = useRoom();
  const { rules } = view.room;
  const picked = focus.mover.value === player ? input.picked.value : null;
  const choices = (picked && summaryOf(view, player, picked.field, columns).offer?.columns) ?? [];
  if (picked && choices.length > 1) return <ColumnChoice player={player} picked={picked} choices={choices} />;
  const [column = 0] = columns;
  const label =
    columns.length === 1 ? withMarks(rules, column, t.columnOf({ n: column + 1, total: rules.columns })) : t.whole;
  return (
    <SheetHead player={player} offersMine>
      {rules.columns > 1 && (
        <Button
          class="text-button whole-sheet"
          icon="grid"
          label={label}
          aria-label={columns.length === 1 ? `${label}: ${t.whole}` : label}
          onClick={() => open({ kind: 'sheet', player })}
        />
      )}
    </SheetHead>
  );
}

/** The column in play, with every field in view on a small screen. */
export function Board({ player }: { player: PlayerId }) {
  const { view } = useRoom();
  const { rules } = view.room;
  const columns = columnsInPlay(view, player, useFreshEntry());
  const sums = sumsOf(view, player, columns);
  const isUpper = (field: Field): boolean => UPPER_FIELDS.includes(field);
  const tile = (field: Field) => <Tile key={field} player={player} field={field} columns={columns} />;
  const count = rules.fields.length + (hasUpperSection(rules) ? 1 : 0);
  return (
    <article class="paper sheet board" aria-label={strings.value.sheet.of({ name: nameOf(view, player) })}>
      <BoardHead player={player} columns={columns} />
      <div class="tiles" style={{ '--half': Math.ceil(count / 2), '--third': Math.ceil(count / 3) }}>
        {rules.fields.filter(isUpper).map(tile)}
        {hasUpperSection(rules) && <UpperSum rules={rules} columns={sums} />}
        {rules.fields.filter((field) => !isUpper(field)).map(tile)}
      </div>
    </article>
  );
}
