import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { GiftPicker } from '../play/tray/gift-picker';
import { turnFor } from '../room/client/turn-focus';
import { useRoom } from '../room/context';
import { strings } from '../shared/browser/settings';
import type { Command, Field } from '../shared/protocol';
import { set } from '../shared/signals';
import { classes } from '../shared/ui/classes';
import { Button, Choice, Toggle } from '../shared/ui/controls';
import { Select } from '../shared/ui/select';
import {
  mayBeFiveAlike,
  otherFields,
  type PadCell,
  recipientsToPick,
  type Value,
  valuesFor,
  writtenAt,
} from './writing';

type Correction = Extract<Command, { type: 'correct' }>;

/** More bonus throws than this get their key once the last has been chosen. */
const BONUS_KEYS = 5;

function BonusThrows({ stock, spent, onChange }: { stock: number; spent: number; onChange(spent: number): void }) {
  const most = Math.min(stock, Math.max(BONUS_KEYS, spent + 1));
  const options = Array.from({ length: most + 1 }, (_, count): [number, number] => [count, count]);
  return <Choice label={strings.value.pad.spent} options={options} value={spent} onChange={onChange} />;
}

function ValueKey(props: { value: Value; isWritten: boolean; disabled: boolean; onPick(): void }) {
  const t = strings.value;
  const { points, isDouble } = props.value;
  return (
    <button
      type="button"
      class={classes('button value', { double: isDouble, strike: points === 0 })}
      data-quick
      aria-current={props.isWritten}
      aria-label={isDouble ? `${points}, ${t.sheet.double}` : undefined}
      disabled={props.disabled}
      onClick={props.onPick}
    >
      {points === 0 ? t.pad.strike : points}
    </button>
  );
}

/** Asks before a correction leaves bonus throws spent that it should have taken back. Returns what sends one. */
function useCorrecting({ player }: PadCell): (correction: Correction) => void {
  const { events, server, open } = useRoom();
  const latest = useRef<Correction | null>(null);
  useLayoutEffect(
    () =>
      events.on({
        problem(problem) {
          const [t, correction] = [strings.value, latest.current];
          if (problem !== 'gift_spent' || !correction) return;
          const action = (): boolean => server.sendFor(player, { ...correction, anyway: true });
          open({ kind: 'confirm', label: t.pad.correctAnyway, question: t.problems.gift_spent, action });
        },
      }),
    [player],
  );
  return (correction) => {
    latest.current = correction;
    server.sendFor(player, correction);
  };
}

/**
 * The second tap of an entry, or a correction. It stays open until the sheet shows the change, so that an entry which
 * another phone has overtaken is not lost unseen.
 */
export function EntryPicker({ cell }: { cell: PadCell }) {
  const t = strings.value;
  const { server, view, open } = useRoom();
  const { player, column } = cell;
  const present = writtenAt(view, cell);
  const earlier = useRef(present).current;
  const field = useSignal<Field>(cell.field);
  const spent = useSignal(earlier?.bonus_throws ?? 0);
  const isFiveAlike = useSignal((earlier?.extra ?? 0) > 0);
  const needsGift = useSignal<Correction | null>(null);
  const correct = useCorrecting(cell);
  const hasChanged = JSON.stringify(present) !== JSON.stringify(earlier);
  useLayoutEffect(() => void (hasChanged && open(null)), [hasChanged]);

  const target = { ...cell, field: field.value };
  const offersFive = mayBeFiveAlike(view, target);
  const five_alike = offersFive && isFiveAlike.value;
  const stock = (view.players[player]?.bonus_throws ?? 0) + (earlier?.bonus_throws ?? 0);
  const fields = earlier ? [cell.field, ...otherFields(view, cell)] : [];
  const recipients = recipientsToPick(view, player);
  const isWritten = ({ points, isDouble }: Value): boolean =>
    field.value === cell.field && points === earlier?.points && (isDouble ?? earlier.double) === earlier.double;

  function pick(value: Value): void {
    const { points, isDouble } = value;
    const said = { field: field.value, column, points, double: isDouble, five_alike, bonus_throws: spent.value };
    const correction: Correction = { type: 'correct', from: cell.field, ...said };
    if (!earlier) server.sendFor(player, { type: 'write', step: turnFor(view, player)?.step ?? 0, ...said });
    else if (isWritten(value) && spent.value === earlier.bonus_throws && five_alike === earlier.extra > 0) open(null);
    else if (isDouble && !earlier.double && recipients.length > 0) needsGift.value = correction;
    else correct(correction);
  }

  const double = needsGift.value;
  if (double) {
    return (
      <GiftPicker recipients={recipients} onGive={(to) => correct({ ...double, to })}>
        <Button label={t.back} onClick={() => set(needsGift, null)} />
      </GiftPicker>
    );
  }
  return (
    <>
      {fields.length > 1 && (
        <Select
          label={t.sheet.field}
          options={fields.map((each) => [each, t.fields[each]])}
          value={field.value}
          onChange={(chosen) => set(field, chosen)}
        />
      )}
      {stock > 0 && <BonusThrows stock={stock} spent={spent.value} onChange={(count) => set(spent, count)} />}
      {offersFive && <Toggle label={t.pad.fiveAlike} value={five_alike} onChange={(is) => set(isFiveAlike, is)} />}
      <fieldset class="values" aria-label={t.pad.points} aria-busy={server.pending.value !== null}>
        {valuesFor(view, target, five_alike).map((value) => (
          <ValueKey
            key={`${value.points} ${value.isDouble}`}
            value={value}
            isWritten={isWritten(value)}
            disabled={value.isDouble === true && spent.value > 0}
            onPick={() => pick(value)}
          />
        ))}
      </fieldset>
      {!five_alike && view.room.values?.doubles[field.value] && <p class="hint">{t.twist.why}</p>}
    </>
  );
}
