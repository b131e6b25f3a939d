import type { ComponentChildren } from 'preact';
import { hasExtraFives } from '../../rules/house-rules';
import { strings } from '../../shared/browser/settings';
import { columnMarks, columnName } from '../../shared/i18n/format';
import { type Column, type Field, LOWER_FIELDS, type Rules, type Sheet, UPPER_FIELDS } from '../../shared/protocol';
import { classes } from '../../shared/ui/classes';
import type { Cell } from '../turn-input';
import { FieldLabel, isFramed } from './field-label';
import { UpperProgress, upperBonusHint } from './upper-bonus';

/** Narrower columns show only a bar for the way to the upper bonus. */
const COLUMNS_WITH_GOAL = 4;

interface Content {
  rules: Rules;
  sheet: Sheet;
  activeColumns: number[];
  cell(place: Cell): ComponentChildren;
}

/** One block of the sheet. The blocks are separate tables, so that they can lie side by side. */
function Block(props: Content & { name: 'upper' | 'lower' | 'total'; fields: Field[]; children?: ComponentChildren }) {
  const { rules, name, fields } = props;
  const { columns } = props.sheet;
  const t = strings.value.sheet;
  return (
    <table class={`block ${name}`} aria-label={t[name]}>
      <thead>
        <tr>
          <th scope="col">
            <span class="unseen">{t.field}</span>
          </th>
          {columns.map((_, column) => (
            <th key={column} scope="col" class={props.activeColumns.includes(column) ? 'active' : undefined}>
              <span class="unseen">{columnName(strings.value, rules, column)}</span>
              <span class="number" aria-hidden="true">
                {columnMarks(rules, column) || column + 1}
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {fields.map((field) => (
          <tr key={field} class={isFramed(rules, field) ? 'framed' : undefined}>
            <FieldLabel rules={rules} field={field} />
            {columns.map((_, column) => (
              <td key={column}>{props.cell({ field, column })}</td>
            ))}
          </tr>
        ))}
        {props.children}
      </tbody>
    </table>
  );
}

function SumRow(props: { label: string; hint?: string; columns: Column[]; show(column: Column): ComponentChildren }) {
  return (
    <tr class="sum">
      <th scope="row">
        <span class="label">
          <span>
            {props.label}
            {props.hint && <small>{props.hint}</small>}
          </span>
        </span>
      </th>
      {props.columns.map((column, index) => (
        <td key={index}>{props.show(column)}</td>
      ))}
    </tr>
  );
}

function Earned({ points }: { points: number }) {
  return points > 0 ? <b class="earned">+{points}</b> : '–';
}

function UpperSums({ rules, columns }: { rules: Rules; columns: Column[] }) {
  const t = strings.value.sheet;
  const progress = (column: Column) => (
    <>
      {column.upper}
      {columns.length <= COLUMNS_WITH_GOAL && <span class="goal">/{rules.upper_threshold}</span>}
      <UpperProgress rules={rules} column={column} />
    </>
  );
  return (
    <>
      <SumRow label={t.sum} columns={columns} show={progress} />
      <SumRow
        label={t.bonus}
        hint={upperBonusHint(rules)}
        columns={columns}
        show={(column) => <Earned points={column.upper_bonus} />}
      />
    </>
  );
}

interface PaperSheetProps extends Content {
  name: string;
  /** The two sections lie side by side. */
  isAbreast: boolean;
  isPast?: boolean;
  /** The points of the player's handicap. */
  headStart: number | undefined;
  /** Its head. */
  children?: ComponentChildren;
}

/** A whole sheet as on paper, in a running game or a past one. */
export function PaperSheet({ name, isAbreast, isPast, headStart, children, ...content }: PaperSheetProps) {
  const t = strings.value.sheet;
  const { rules, sheet } = content;
  const { columns } = sheet;
  const inPlay = (field: Field): boolean => rules.fields.includes(field);
  const [upper, lower] = [UPPER_FIELDS.filter(inPlay), LOWER_FIELDS.filter(inPlay)];
  const isColumnsTotal = columns.length === 1 && columns[0]?.total === sheet.total;
  const withHeadStart = headStart ? t.withHeadStart({ total: sheet.total, points: headStart }) : undefined;
  return (
    <article
      class={classes('paper sheet', {
        'past-sheet': isPast,
        abreast: isAbreast && upper.length > 0 && lower.length > 0,
      })}
      data-columns={columns.length}
      style={{ '--columns': columns.length }}
      aria-label={t.of({ name })}
    >
      {children}
      <div class="blocks">
        {upper.length > 0 && (
          <Block name="upper" {...content} fields={upper}>
            <UpperSums rules={rules} columns={columns} />
          </Block>
        )}
        {lower.length > 0 && (
          <Block name="lower" {...content} fields={lower}>
            {hasExtraFives(rules) && (
              <SumRow label={t.extra} columns={columns} show={({ extra = 0 }) => <Earned points={extra} />} />
            )}
          </Block>
        )}
        <Block name="total" {...content} fields={[]}>
          <SumRow
            label={t.total}
            hint={isColumnsTotal ? undefined : (withHeadStart ?? strings.value.points({ n: sheet.total }))}
            columns={columns}
            show={({ total }) => total}
          />
        </Block>
      </div>
    </article>
  );
}
