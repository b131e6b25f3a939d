import { strings } from '../../device/settings';
import { hasDoubles, presetOf, savedNameOf } from '../../state/house-rules';
import { nameOf } from '../../state/view';
import { useRoom } from '../context';
import { Icon } from '../parts/icon';
import { RuleChanges } from '../parts/rule-changes';

/** The rules for everyone but the host. */
export function RulesSummary() {
  const t = strings.value;
  const { view, open } = useRoom();
  const { rules, host } = view.room;
  const savedName = savedNameOf(rules, view.room);
  const preset = savedName === undefined && presetOf(rules);
  return (
    <div class="stack">
      {savedName && <b class="name">{savedName}</b>}
      {preset && (
        <p>
          <b>{t.rules.presets[preset]}:</b> {t.rules.presetHints[preset]}
        </p>
      )}
      <RuleChanges rules={rules} />
      <p class="hint">
        {rules.pace === 'slow' && `${t.pace.slowHint} `}
        {rules.turn_order === 'together' && `${t.rules.together} `}
        {hasDoubles(rules) && `${t.rules.doubles} ${t.rules.giftLines[rules.gift_policy]} `}
        {host && t.rules.hostDecides(nameOf(view, host))}
      </p>
      <button type="button" class="button" onClick={() => open({ kind: 'help' })}>
        <Icon name="help" />
        {t.lobby.learn}
      </button>
    </div>
  );
}
