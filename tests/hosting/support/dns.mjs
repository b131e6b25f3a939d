// A name server on loopback. It needs root, because resolv.conf cannot name another port than 53.
import dgram from 'node:dgram';
import { once } from 'node:events';
import packet from 'dns-packet';

const ADDRESS = '127.0.53.53';

/** It says that `known` is 127.0.0.1, and never answers for any other name. `asked` has the names that came. */
export async function startNameServer(t, known) {
  const asked = new Set();
  const socket = dgram.createSocket('udp4', (query, { port, address }) => {
    const { id, questions } = packet.decode(query);
    const [{ name, type }] = questions;
    asked.add(name);
    if (name !== known) return;
    const answers = type === 'A' ? [{ name, type, data: '127.0.0.1' }] : [];
    const flags = packet.RECURSION_AVAILABLE;
    socket.send(packet.encode({ type: 'response', id, flags, questions, answers }), port, address);
  });
  await once(socket.bind(53, ADDRESS), 'listening');
  t.after(() => socket.close());
  return { address: ADDRESS, asked };
}
