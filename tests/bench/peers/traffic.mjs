// Counts the bytes that this process receives. Every client library ends in a TCP socket, so they are counted there,
// the same way for all.
import diagnostics from 'node:diagnostics_channel';

const sockets = new Set();
let bytesOfClosedSockets = 0;
diagnostics.subscribe('net.client.socket', ({ socket }) => {
  sockets.add(socket);
  socket.once('close', () => {
    sockets.delete(socket);
    bytesOfClosedSockets += socket.bytesRead;
  });
});

/** The total over all connections made since this module was loaded. */
export function bytesReceived() {
  let bytes = bytesOfClosedSockets;
  for (const socket of sockets) bytes += socket.bytesRead;
  return bytes;
}
