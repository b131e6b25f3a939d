import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { encode } from 'uqr';
import { copyFrom } from '../browser/export';
import { addresses, isAtPublicAddress, memory, publicAddresses, reach } from '../browser/page';
import { strings } from '../browser/settings';
import { listSeats } from '../seats/seat-list';
import { set } from '../signals';
import { Button } from './controls';
import { Icon } from './icon';

export function QrCode({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const code = encode(text, { border: 3 });
    const squares = code.data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
    return { size: code.size, path: squares.join('') };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={strings.value.invite.qr}>
      <path d={path} />
    </svg>
  );
}

const FEEDBACK_MS = 3000;

/** A text that is there to be copied. `action` is on its button, and `children` are further buttons. */
export function CopyBox(props: { text: string; label: string; action: string; children?: ComponentChildren }) {
  const t = strings.value.invite;
  const box = useRef<HTMLInputElement>(null);
  const outcome = useSignal<'copied' | 'copyByHand' | null>(null);

  async function copy(): Promise<void> {
    outcome.value = box.current && (await copyFrom(box.current)) ? 'copied' : 'copyByHand';
    setTimeout(() => set(outcome, null), FEEDBACK_MS);
  }

  return (
    <div class="share-controls">
      <input
        ref={box}
        readOnly
        value={props.text}
        aria-label={props.label}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <button type="button" class="button" onClick={copy}>
        <Icon name={outcome.value === 'copied' ? 'check' : 'copy'} />
        <span aria-live="polite">{outcome.value ? t[outcome.value] : props.action}</span>
      </button>
      {props.children}
    </div>
  );
}

/** A link to scan, copy or share, with `children` to explain it. */
export function ShareLink({
  url,
  children,
  buttons,
}: {
  url: string;
  children: ComponentChildren;
  buttons?: ComponentChildren;
}) {
  const t = strings.value.invite;

  /** It rejects when the user closes the share sheet, which is no error. */
  const share = (): Promise<void> => navigator.share({ title: 'Pasch', url }).catch(() => {});

  return (
    <div class="share">
      <QrCode text={url} />
      <div class="share-text">{children}</div>
      {reach !== 'anywhere' && url.startsWith(publicAddresses.root) && (
        <p class="hint reach">
          {t.onlyIn[reach]} <a href={addresses.of('check')}>{t.readOn}</a>
        </p>
      )}
      <CopyBox text={url} label={t.link} action={t.copy}>
        {'share' in navigator && <Button icon="share" label={t.share} onClick={share} />}
        {buttons}
      </CopyBox>
    </div>
  );
}

/** The link to all seats of this browser. It is drawn only on request, so that nobody scans it by chance. */
export function PersonalLink({ label }: { label?: string }) {
  const t = strings.value.mine;
  const isOpen = useSignal(false);
  return (
    <details onToggle={({ currentTarget }) => set(isOpen, currentTarget.open)}>
      <summary>{label ?? t.personalLink}</summary>
      {isOpen.value && (
        <ShareLink url={publicAddresses.personal(listSeats(memory))}>
          <p class="hint">{t.personalHint}</p>
        </ShareLink>
      )}
    </details>
  );
}

/** A browser keeps seats for each address apart. This takes them along to the public one, and there to the table `code`. */
export function MoveSeats({ code }: { code?: string }) {
  const t = strings.value.mine;
  const seats = listSeats(memory);
  if (isAtPublicAddress || !seats) return null;
  return (
    <a class="button move-seats" href={publicAddresses.personal(seats, code)}>
      {t.move}
      <small>{t.moveHint({ address: new URL(publicAddresses.root).host })}</small>
    </a>
  );
}
