import type { ComponentChildren } from 'preact';
import { strings } from '../../device/settings';
import { type Column, type Field, LOWER_FIELDS, type PlayerId, UPPER_FIELDS } from '../../protocol';
import { nameOf } from '../../state/view';
import { useRoom, useView } from '../context';
import { Avatar } from '../parts/avatar';
import { classes } from '../parts/classes';
import { Cell } from './cell';
import { FieldLabel, isFramed } from './field-label';
import { Tally } from './tally';

/** Narrower columns show only a bar for the way to the upper bonus. */
const COLUMNS_WITH_GOAL = 4;

interface Owned {
  player: PlayerId;
  columns: Column[];
}

/** One block of the sheet. The blocks are separate tables, so that a narrow sheet can lay them side by side. */
function Block(props: Owned & { name: 'upper' | 'lower' | 'total'; fields: Field[]; children?: ComponentChildren }) {
  const { player, columns, name, fields } = props;
  const t = strings.value.sheet;
  const { room, turn } = useView();
  const isActive = (column: number): boolean =>
    room.rules.column_order === 'one_by_one' && turn?.player === player && turn.columns.includes(column);
  return (
    <table class={`block ${name}`} aria-label={t[name]}>
      <thead>
        <tr>
          <th scope="col">
            <span class="unseen">{t.field}</span>
          </th>
          {columns.map((_, column) => (
            <th key={column} scope="col" class={isActive(column) ? 'active' : undefined}>
              <span class="unseen">{t.column(column + 1)}</span>
              <span class="number" aria-hidden="true">
                {column + 1}
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {fields.map((field) => (
          <tr key={field} class={isFramed(room.rules, field) ? 'framed' : undefined}>
            <FieldLabel rules={room.rules} field={field} />
            {columns.map((_, column) => (
              <td key={column}>
                <Cell player={player} place={{ field, column }} />
              </td>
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
          {props.label}
          {props.hint && <small>{props.hint}</small>}
        </span>
      </th>
      {props.columns.map((column, index) => (
        <td key={index}>{props.show(column)}</td>
      ))}
    </tr>
  );
}

function UpperSums({ columns }: { columns: Column[] }) {
  const t = strings.value.sheet;
  const { upper_threshold, upper_bonus } = useView().room.rules;
  const progress = ({ upper }: Column) => (
    <>
      {upper}
      {columns.length <= COLUMNS_WITH_GOAL && <span class="goal">/{upper_threshold}</span>}
      <span class="progress" style={{ '--share': Math.min(1, upper / upper_threshold) }} />
    </>
  );
  return (
    <>
      <SumRow label={t.sum} columns={columns} show={progress} />
      <SumRow
        label={t.bonus}
        hint={t.bonusHint(upper_bonus, upper_threshold)}
        columns={columns}
        show={(column) => (column.upper_bonus > 0 ? <b class="earned">+{column.upper_bonus}</b> : '–')}
      />
    </>
  );
}

function SheetHead({ player, offersMine }: { player: PlayerId; offersMine: boolean }) {
  const t = strings.value.sheet;
  const { table, shown } = useRoom();
  const view = useView();
  const name = nameOf(view, player);
  const mine = shown.seated.value;
  const showMine = (): void => {
    shown.requested.value = mine;
  };
  return (
    <div class="sheet-head">
      <Avatar seed={player} name={name} />
      <h2 class="name">{name}</h2>
      {offersMine && mine && !table.isMine(player) && (
        <button type="button" class="text-button" onClick={showMine}>
          {t.mine}
        </button>
      )}
      {view.turn && <Tally count={view.players[player]?.bonus_throws ?? 0} />}
    </div>
  );
}

export function Sheet({ player, offersMine }: { player: PlayerId; offersMine: boolean }) {
  const t = strings.value.sheet;
  const view = useView();
  const sheet = view.sheets[player];
  if (!sheet) return null;
  const { columns } = sheet;
  const inPlay = (field: Field): boolean => view.room.rules.fields.includes(field);
  const [upper, lower] = [UPPER_FIELDS.filter(inPlay), LOWER_FIELDS.filter(inPlay)];
  const isNarrow = columns.length === 1 && upper.length > 0 && lower.length > 0;
  return (
    <article
      class={classes('paper sheet', { narrow: isNarrow })}
      data-columns={columns.length}
      style={{ '--columns': columns.length }}
      aria-label={t.of(nameOf(view, player))}
    >
      <SheetHead player={player} offersMine={offersMine} />
      <div class="blocks">
        {upper.length > 0 && (
          <Block name="upper" player={player} columns={columns} fields={upper}>
            <UpperSums columns={columns} />
          </Block>
        )}
        {lower.length > 0 && <Block name="lower" player={player} columns={columns} fields={lower} />}
        <Block name="total" player={player} columns={columns} fields={[]}>
          <SumRow
            label={t.total}
            hint={columns.length > 1 ? strings.value.points(sheet.total) : undefined}
            columns={columns}
            show={({ total }) => total}
          />
        </Block>
      </div>
    </article>
  );
}
