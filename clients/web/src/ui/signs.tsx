// What a player must not miss. Unlike a notice, a sign stays until it has been seen to.
import { strings } from '../device/settings';
import { useRoom } from './context';
import { WithExtras } from './on-demand';

/** It lies on a dialog's title, so that nothing in the dialog moves. */
export function TurnSign() {
  const { isTurnBehindPanel, open } = useRoom();
  if (!isTurnBehindPanel.value) return null;
  return (
    <button type="button" class="button primary turn-sign" onClick={() => open(null)}>
      {strings.value.turn.toTheDice}
    </button>
  );
}

export function MissedSign() {
  if (useRoom().missed.entries.value.length === 0) return null;
  return <WithExtras isOptional>{({ MissedEntries }) => <MissedEntries />}</WithExtras>;
}
