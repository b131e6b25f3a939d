import { useSignal } from '@preact/signals';
import { addresses, memory } from '../../device/page';
import { listSeats } from '../../state/seat-list';
import { allStrings } from '../all-strings';
import { ShareLink } from './share-link';

/** The link to all seats of this browser. It is drawn only on request, so that nobody scans it by chance. */
export function PersonalLink() {
  const t = allStrings.value.mine;
  const isOpen = useSignal(false);
  return (
    <details
      onToggle={({ currentTarget }) => {
        isOpen.value = currentTarget.open;
      }}
    >
      <summary>{t.personalLink}</summary>
      {isOpen.value && (
        <ShareLink url={addresses.personal(listSeats(memory))}>
          <p class="hint">{t.personalHint}</p>
        </ShareLink>
      )}
    </details>
  );
}
