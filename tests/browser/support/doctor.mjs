/** A `prepare` that passes a page's messages through `toServer` and `toPage`. Where those return null, the socket breaks. */
export function doctor({ toServer = (message) => message, toPage = (message) => message }) {
  return (page) =>
    page.routeWebSocket(/\/ws\//, (pageSide) => {
      const serverSide = pageSide.connectToServer();
      let isBroken = false;
      const relay = (change, to) => (text) => {
        if (isBroken) return;
        const message = change(JSON.parse(text));
        isBroken = message === null;
        if (isBroken) void Promise.all([pageSide.close(), serverSide.close()]);
        else to.send(JSON.stringify(message));
      };
      pageSide.onMessage(relay(toServer, serverSide));
      serverSide.onMessage(relay(toPage, pageSide));
    });
}
