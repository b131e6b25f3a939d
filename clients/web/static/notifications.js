// Phones show notifications only through a service worker. This one caches nothing: it brings the
// table to the front when its notification is tapped.
self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(showTable(event.notification.data));
});

/** @param {string} url */
async function showTable(url) {
  const windows = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const table = windows.find((candidate) => candidate.url === url);
  await (table ? table.focus() : self.clients.openWindow(url));
}
