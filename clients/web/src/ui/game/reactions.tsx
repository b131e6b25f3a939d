import { useSignal } from '@preact/signals';
import { strings } from '../../device/settings';
import { REACTIONS, type Reaction } from '../../protocol';
import { useRoom } from '../context';

/** This keeps within the server's rate. */
const PAUSE_MS = 2000;

export const EMOJI: Record<Reaction, string> = { clap: '👏', wow: '😮', laugh: '😂', cry: '😭', luck: '🍀' };

export function Reactions() {
  const { table, chat } = useRoom();
  const isResting = useSignal(false);

  function react(reaction: Reaction): void {
    if (isResting.value) return;
    isResting.value = table.sendAs(chat.speaker.value, { type: 'react', reaction });
    setTimeout(() => {
      isResting.value = false;
    }, PAUSE_MS);
  }

  return (
    <div class="reactions">
      {REACTIONS.map((reaction) => (
        <button
          key={reaction}
          type="button"
          aria-label={strings.value.reactions[reaction]}
          aria-disabled={isResting.value}
          onClick={() => react(reaction)}
        >
          {EMOJI[reaction]}
        </button>
      ))}
    </div>
  );
}
