// Back closes the open dialog, through one extra entry in the browser's history. A dialog that is closed in another
// way leaves the entry to the next, since taking it away would race with whatever navigation follows.

let closeDialog: (() => void) | null = null;
let isOnExtraEntry = history.state?.isForDialog === true;

addEventListener('popstate', () => {
  // A seat link that is opened in this tab goes forwards.
  const hasLeftExtraEntry = isOnExtraEntry && location.hash === '';
  isOnExtraEntry = history.state?.isForDialog === true;
  if (!hasLeftExtraEntry) return;
  if (closeDialog) closeDialog();
  else history.back();
});

/** Lets Back call `close`, until the returned function is called. */
export function catchBack(close: () => void): () => void {
  closeDialog = close;
  if (!isOnExtraEntry) history.pushState({ ...history.state, isForDialog: true }, '');
  isOnExtraEntry = true;
  return () => {
    if (closeDialog === close) closeDialog = null;
  };
}
