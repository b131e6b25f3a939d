// A bare TCP connection to a test's server, for what no HTTP or WebSocket client would send.
import { once } from 'node:events';
import net from 'node:net';
import { eventually, withinPatience } from './wait.mjs';

export class Tcp {
  /** Everything received so far. */
  text = '';

  /** `from` is a source address such as 127.0.0.2. */
  static async connect(server, from) {
    const tcp = new Tcp(net.connect({ host: '127.0.0.1', port: server.port, localAddress: from }));
    await withinPatience(once(tcp.socket, 'connect'), () => 'a TCP connection');
    return tcp;
  }

  constructor(socket) {
    this.socket = socket;
    socket.on('error', () => {}); // A `close` follows.
    socket.setEncoding('latin1').on('data', (text) => {
      this.text += text;
    });
  }

  /** The status of each HTTP response so far. */
  get statuses() {
    return [...this.text.matchAll(/HTTP\/1\.[01] (\d{3}) /g)].map(([, status]) => Number(status));
  }

  closed() {
    return eventually(() => this.socket.destroyed, 'the server to close a TCP connection');
  }
}
