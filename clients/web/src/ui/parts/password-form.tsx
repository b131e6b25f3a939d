import { useLayoutEffect, useRef } from 'preact/hooks';
import { allStrings } from '../all-strings';

export function PasswordForm({ onType, onSubmit }: { onType(password: string): void; onSubmit(): void }) {
  const t = allStrings.value.password;
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);

  function submit(event: Event): void {
    event.preventDefault();
    box.current?.select();
    onSubmit();
  }

  return (
    <form class="stack" onSubmit={submit}>
      <label for="password">{t.label}</label>
      <div class="input-row">
        <input
          id="password"
          ref={box}
          type="password"
          autocomplete="current-password"
          aria-describedby="password-hint"
          onInput={({ currentTarget }) => onType(currentTarget.value)}
        />
        <button type="submit" class="button">
          {t.unlock}
        </button>
      </div>
      <p id="password-hint" class="hint">
        {t.hint}
      </p>
    </form>
  );
}
