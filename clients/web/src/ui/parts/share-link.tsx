import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { copyFrom } from '../../device/clipboard';
import { addresses } from '../../device/page';
import { strings } from '../../device/settings';
import { Icon } from './icon';
import { QrCode } from './qr-code';

const FEEDBACK_MS = 3000;

/** A link to scan, copy or share, with `children` to explain it. */
export function ShareLink({ url, children }: { url: string; children: ComponentChildren }) {
  const t = strings.value.invite;
  const box = useRef<HTMLInputElement>(null);
  const state = useSignal<'copy' | 'copied' | 'copyByHand'>('copy');

  async function copy(): Promise<void> {
    state.value = box.current && (await copyFrom(box.current)) ? 'copied' : 'copyByHand';
    setTimeout(() => {
      state.value = 'copy';
    }, FEEDBACK_MS);
  }

  /** It rejects when the user closes the share sheet, which needs no answer. */
  const share = (): Promise<void> => navigator.share({ title: 'Pasch', url }).catch(() => {});

  return (
    <div class="share">
      <QrCode text={url} />
      <div class="share-text">{children}</div>
      {addresses.isLoopback && <p class="hint callout">{t.localOnly}</p>}
      <div class="share-controls">
        <input
          ref={box}
          readOnly
          value={url}
          aria-label={t.link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />

        <button type="button" class="button" onClick={copy}>
          <Icon name={state.value === 'copied' ? 'check' : 'copy'} />
          <span aria-live="polite">{t[state.value]}</span>
        </button>
        {'share' in navigator && (
          <button type="button" class="button" onClick={share}>
            <Icon name="share" />
            {t.share}
          </button>
        )}
      </div>
    </div>
  );
}
