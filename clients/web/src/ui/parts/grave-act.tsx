import { useRoom } from '../context';

/** A button for something that is hard to undo: it asks first. */
export function GraveAct({ label, question, action }: { label: string; question: string; action(): void }) {
  const { open } = useRoom();
  return (
    <button type="button" class="button grave" onClick={() => open({ kind: 'confirm', label, question, action })}>
      {label}
    </button>
  );
}
