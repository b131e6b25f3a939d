import type { ComponentChildren } from 'preact';
import { useFreshEntry } from '../play/sheet/cell';
import { FieldName, isFramed } from '../play/sheet/field-label';
import { columnsInPlay, extraIn, summaryOf, sumsOf } from '../play/sheet/field-summary';
import { ColumnDots } from '../play/sheet/tile';
import { WinChance } from '../play/standings';
import { Avatar } from '../room/avatar';
import { entryOf } from '../room/client/turn-focus';
import { useRoom } from '../room/context';
import { isAway, nameOf } from '../room/view';
import { hasExtraFives, hasUpperSection } from '../rules/house-rules';
import { strings } from '../shared/browser/settings';
import type { Field, PlayerId } from '../shared/protocol';
import { classes } from '../shared/ui/classes';

/** More names are turned on their side. */
const UPRIGHT_NAMES = 9;

function FieldCell({ player, field }: { player: PlayerId; field: Field }) {
  const { state, view } = useRoom();
  const last = useFreshEntry();
  const fresh = state.isTogether.value ? entryOf(view.turns[player]) : last;
  const shown = state.isTogether.value ? { ...view, turn: null } : view;
  const { entries, written, offer } = summaryOf(shown, player, field, columnsInPlay(view, player, fresh));
  const isFresh = fresh?.player === player && fresh.field === field;
  if (offer)
    return <span class={classes('preview', { double: offer.isDouble, zero: offer.points === 0 })}>{offer.points}</span>;
  return (
    <>
      <span class={classes('entry', { fresh: isFresh })}>{written}</span>
      {entries.length > 1 && <ColumnDots entries={entries} />}
    </>
  );
}

/** Every player's column in play, side by side in the order of play. */
export function AllSheets() {
  const t = strings.value;
  const { state, focus, view } = useRoom();
  const fresh = useFreshEntry();
  const { seats, rules, places } = view.room;
  const looksOf = (player: PlayerId): string =>
    classes('', {
      mover: focus.stillThrowing.value.includes(player),
      absent: view.players[player]?.left || isAway(view.players[player]),
    });

  const row = (key: string, label: ComponentChildren, looks: string, cell: (player: PlayerId) => ComponentChildren) => (
    <tr key={key} class={looks}>
      <th scope="row">{label}</th>
      {seats.map((player) => (
        <td key={player} class={looksOf(player)}>
          {cell(player)}
        </td>
      ))}
    </tr>
  );

  function upperSum(player: PlayerId): ComponentChildren {
    const columns = sumsOf(view, player, columnsInPlay(view, player, fresh));
    const hasBonus = columns.some((column) => column.upper_bonus > 0);
    return <span class={hasBonus ? 'earned' : undefined}>{columns.reduce((sum, { upper }) => sum + upper, 0)}</span>;
  }

  const extra = (player: PlayerId): ComponentChildren => extraIn(view.sheets[player]?.columns ?? []) || '–';
  const place = (player: PlayerId): string => (places[player] ? `${places[player]}.` : '–');
  const [column = 0, ...others] = columnsInPlay(view, focus.mover.value ?? seats[0] ?? '', null);
  return (
    <div class="paper sheet all-sheets">
      <table class={classes('', { crowded: seats.length > UPRIGHT_NAMES })} aria-label={t.sheet.area}>
        <thead>
          <tr>
            <th scope="col">
              {rules.columns > 1 && others.length === 0
                ? t.sheet.columnOf({ n: column + 1, total: rules.columns })
                : t.sheet.field}
            </th>
            {seats.map((player) => (
              <th key={player} scope="col" class={looksOf(player)}>
                <Avatar seed={player} name={nameOf(view, player)} bot={view.players[player]?.bot} />
                <span class="name">{nameOf(view, player)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rules.fields.map((field) =>
            row(field, <FieldName rules={rules} field={field} />, isFramed(rules, field) ? 'framed' : '', (player) => (
              <FieldCell player={player} field={field} />
            )),
          )}
          {hasUpperSection(rules) && row('upper', t.sheet.upper, 'sum', upperSum)}
          {hasExtraFives(rules) && row('extra', t.sheet.extra, 'sum', extra)}
          {row('throws', t.sheet.tally, 'sum', (player) => view.players[player]?.bonus_throws || '–')}
          {row('total', t.sheet.total, 'sum total', (player) => view.sheets[player]?.total)}
          {!state.isSolo.value && row('place', t.players.place, 'sum', place)}
          {state.winChances.value && row('chance', t.players.chance, 'sum', (player) => <WinChance player={player} />)}
        </tbody>
      </table>
    </div>
  );
}
