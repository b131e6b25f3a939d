import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { FieldName, isFramed } from '../play/sheet/field-label';
import { useRoom } from '../room/context';
import { nameOf } from '../room/view';
import { hasExtraFives, hasUpperSection } from '../rules/house-rules';
import { media } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { cellName, columnMarks, columnName } from '../shared/i18n/format';
import { type Column, type Field, type PlayerId, UPPER_FIELDS } from '../shared/protocol';
import { set } from '../shared/signals';
import { classes } from '../shared/ui/classes';
import { Icon } from '../shared/ui/icon';
import { FilledCell } from './filled-cell';
import { isWritable, type PadCell } from './writing';

const LABEL_EM = 8.5;
const CELL_EM = 2.75;

function Cell({ cell }: { cell: PadCell }) {
  const t = strings.value;
  const { state, roles, view, open } = useRoom();
  const { player, field, column } = cell;
  const points = view.sheets[player]?.columns[column]?.fields[field];
  const last = state.lastEntry.value;
  const isFresh = last?.player === player && last.field === field && last.column === column;
  if (points !== undefined) return <FilledCell cell={cell} points={points} isFresh={isFresh} />;
  if (!roles.writesFor(player) || !isWritable(view, cell)) return <span class="unseen">{t.sheet.open}</span>;
  return (
    <button
      type="button"
      class="pad-cell open"
      aria-label={`${nameOf(view, player)}, ${cellName(t, view.room.rules, cell)}`}
      data-quick
      data-field={field}
      data-column={column}
      onClick={() => open({ kind: 'entry', ...cell })}
    />
  );
}

function Head({ player }: { player: PlayerId }) {
  const { view } = useRoom();
  const throws = view.players[player]?.bonus_throws ?? 0;
  return (
    <>
      <span class="name">{nameOf(view, player)}</span>
      <b>{view.sheets[player]?.total}</b>
      {throws > 0 && (
        <small role="img" aria-label={strings.value.bonusThrows({ n: throws })}>
          <Icon name="gift" />
          {throws}
        </small>
      )}
    </>
  );
}

/** All columns where they fit. Else one leaf at a time, which follows the mover until another is chosen. */
function useColumns(): { shown: number[]; chooser: ComponentChildren } {
  const t = strings.value;
  const { view } = useRoom();
  const { seats, rules } = view.room;
  const width = LABEL_EM + seats.length * rules.columns * CELL_EM;
  const fitsAll = useMemo(() => media(`(min-width: ${width}em)`), [width]).value;
  const chosen = useSignal<number | null>(null);
  const [due = 0, ...others] = view.turn?.columns ?? [];
  useLayoutEffect(() => void (others.length === 0 && set(chosen, null)), [view.turn?.player, due]);
  const all = Array.from({ length: rules.columns }, (_, column) => column);
  if (fitsAll || all.length === 1) return { shown: all, chooser: <span class="unseen">{t.sheet.field}</span> };
  const column = chosen.value ?? due;
  const chooser = (
    <select
      aria-label={t.rules.labels.columns}
      value={column}
      onChange={({ currentTarget }) => set(chosen, Number(currentTarget.value))}
    >
      {all.map((each) => (
        <option key={each} value={each}>
          {columnName(t, rules, each)}
        </option>
      ))}
    </select>
  );
  return { shown: [column], chooser };
}

/** Everyone's sheet side by side, as on a paper pad. */
export function PadSheets() {
  const t = strings.value;
  const { focus, view } = useRoom();
  const { seats, rules } = view.room;
  const { shown, chooser } = useColumns();
  const element = useRef<HTMLElement>(null);
  const movers = focus.stillThrowing.value;
  useLayoutEffect(() => {
    element.current?.querySelector('thead .mover')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [movers[0]]);

  const looksOf = (player: PlayerId, column = shown[0]): string =>
    classes('', { mover: movers.includes(player), first: column === shown[0] });
  type Content = (player: PlayerId, column: number, sums: Column) => ComponentChildren;
  const row = (key: string, looks: string, label: ComponentChildren, content: Content) => (
    <tr key={key} class={looks}>
      <th scope="row">{label}</th>
      {seats.flatMap((player) =>
        shown.map((column) => {
          const sums = view.sheets[player]?.columns[column];
          return (
            <td key={`${player} ${column}`} class={looksOf(player, column)}>
              {sums && content(player, column, sums)}
            </td>
          );
        }),
      )}
    </tr>
  );
  const fieldRow = (field: Field) =>
    row(field, isFramed(rules, field) ? 'framed' : '', <FieldName rules={rules} field={field} />, (player, column) => (
      <Cell cell={{ player, field, column }} />
    ));
  const isUpper = (field: Field): boolean => UPPER_FIELDS.includes(field);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={element} class="paper pad-sheets" aria-label={t.sheet.area} tabIndex={0}>
      <table style={{ '--cells': seats.length * shown.length, '--fields': rules.fields.length }}>
        <thead>
          <tr>
            <th scope="col">{chooser}</th>
            {seats.map((player) => (
              <th key={player} scope="col" colSpan={shown.length} class={looksOf(player)}>
                <Head player={player} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.length > 1 &&
            row('columns', 'sum', t.editor.groups.columns, (_, column) => columnMarks(rules, column) || column + 1)}
          {rules.fields.filter(isUpper).map(fieldRow)}
          {hasUpperSection(rules) &&
            row('upper', 'sum', t.sheet.bonus, (_player, _column, { upper, upper_bonus }) =>
              upper_bonus > 0 ? <b class="earned">+{upper_bonus}</b> : `${upper}/${rules.upper_threshold}`,
            )}
          {rules.fields.filter((field) => !isUpper(field)).map(fieldRow)}
          {hasExtraFives(rules) && row('extra', 'sum', t.sheet.extra, (_player, _column, { extra }) => extra || '–')}
        </tbody>
      </table>
    </section>
  );
}
