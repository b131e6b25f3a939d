import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { strings } from '../shared/browser/settings';
import type { Page } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button } from '../shared/ui/controls';
import { Placeholder, useResource } from './loading';

interface PagesProps<Key extends string, Item> {
  path: string;
  member: Key;
  from?: number;
  /** How many items the earlier pages had. */
  before?: number;
  row(item: Item): ComponentChildren;
}

/** One page of a list, and on request those after it. */
function Pages<Key extends string, Item>(props: PagesProps<Key, Item>) {
  const { path, from } = props;
  const address = from === undefined ? path : `${path}${path.includes('?') ? '&' : '?'}from=${from}`;
  const { data: page, ...pending } = useResource<Page<Key, Item>>(address);
  return page ? <Rows {...props} page={page} /> : <Placeholder {...pending} />;
}

/** The same, for a page that has been loaded. */
export function Rows<Key extends string, Item>({ page, ...props }: PagesProps<Key, Item> & { page: Page<Key, Item> }) {
  const { member, from, before = 0 } = props;
  const wantsMore = useSignal(false);
  const element = useRef<HTMLOListElement>(null);
  // The button that asked for this page has gone, so the keyboard goes on from here.
  useEffect(() => {
    if (from !== undefined) element.current?.focus({ preventScroll: true });
  }, [from]);
  const items: Item[] = page[member];
  const askForMore = (): void => set(wantsMore, true);
  return (
    <>
      <ol ref={element} class="paged-rows" start={before + 1} tabIndex={-1}>
        {items.map((item, index) => (
          <li key={index}>{props.row(item)}</li>
        ))}
      </ol>
      {page.next !== null && wantsMore.value && <Pages {...props} from={page.next} before={before + items.length} />}
      {page.next !== null && !wantsMore.value && <Button label={strings.value.club.more} onClick={askForMore} />}
    </>
  );
}
