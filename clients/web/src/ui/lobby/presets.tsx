import type { ComponentChildren } from 'preact';
import { strings } from '../../device/settings';
import { changeToPreset, PRESET_NAMES, presetOf, savedNameOf } from '../../state/house-rules';
import { useRoom, useView } from '../context';
import { Choice } from '../parts/inputs';

/** Keeps a table's own names apart from the presets'. */
const SAVED = 'saved:';

function option(value: string, name: string, line: string): [string, ComponentChildren] {
  return [
    value,
    <>
      <b>{name}</b>
      <small>{line}</small>
    </>,
  ];
}

/** The presets, and after them the rules that this table has saved. */
export function Presets() {
  const t = strings.value.rules;
  const { draft } = useRoom();
  const { room } = useView();
  const rules = draft.rules.value;
  const saved = room.saved_rules;
  const savedName = savedNameOf(rules, room);

  function choose(value: string | undefined): void {
    const preset = PRESET_NAMES.find((name) => name === value);
    const change = preset ? changeToPreset(rules, preset) : saved.find(({ name }) => SAVED + name === value)?.rules;
    if (change) draft.change(change);
  }

  return (
    <div class="presets">
      <Choice
        stacked
        label={t.preset}
        options={[
          ...PRESET_NAMES.map((preset) => option(preset, t.presets[preset], t.presetHints[preset])),
          ...saved.map(({ name }) => option(SAVED + name, name, t.saved)),
        ]}
        value={savedName === undefined ? presetOf(rules) : SAVED + savedName}
        onChange={choose}
      />
    </div>
  );
}
