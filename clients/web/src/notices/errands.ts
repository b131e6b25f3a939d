/** What the page asks of the service worker. `isTurn` says that a notice calls to a turn, or that only those go. */
export type Errand = { room: string; isTurn: boolean } & ({ act: 'show'; title: string } | { act: 'close' });
