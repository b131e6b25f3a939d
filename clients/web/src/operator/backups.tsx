import { carryOut, type Overview } from './desk';
import { Button, Form, timeOf } from './forms';

const MEGABYTE = 1 << 20;

function restore(code: string, from: string): void {
  if (!confirm(`Put ${code} back as it was in that backup? It loses all that it has got since.`)) return;
  carryOut({ action: 'restore_room', code, from, force: true }, { text: `${code} is restored.` });
}

export function Backups({ backups, backup_failure }: Overview) {
  const [latest] = backups;
  return (
    <section class="paper card">
      <h2>Backups</h2>
      {backup_failure && <p class="complaint">Backups are failing: {backup_failure}</p>}
      <div class="desk-row">
        <p class="grow">{latest ? `The latest is from ${timeOf(latest.made_at)}.` : 'There is none yet.'}</p>
        <Button label="Back up now" onClick={() => carryOut({ action: 'back_up' }, { text: 'The backup is made.' })} />
      </div>
      {latest && (
        <details>
          <summary>Restore one table</summary>
          <Form onSend={(value) => restore(value('code'), value('from'))}>
            <input name="code" required aria-label="Its code" placeholder="Its code" autocomplete="off" />
            <select name="from" aria-label="Backup">
              {backups.map(({ name, made_at, bytes }) => (
                <option key={name} value={name}>
                  {timeOf(made_at)}, {(bytes / MEGABYTE).toFixed(1)} MB
                </option>
              ))}
            </select>
            <Button label="Restore" />
          </Form>
        </details>
      )}
    </section>
  );
}
