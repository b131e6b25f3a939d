// pasch-cli play, through a proxy that adds TLS.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import net from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import tls from 'node:tls';
import { folderFor, play } from '../support/cli.mjs';
import { startFastServer } from '../support/server.mjs';

/** Its certificate is self-signed, for `name`, such as `DNS:localhost`. */
async function startTlsProxy(t, server, name) {
  const folder = folderFor(t);
  const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test'.split(' ');
  const files = ['-keyout', key, '-out', certificate];
  execFileSync('openssl', [...request, '-addext', `subjectAltName=${name}`, ...files], { stdio: 'pipe' });

  const seen = { names: [], bytes: 0 };
  const proxy = tls.createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (outside) => {
    const inside = net.connect(server.port, '127.0.0.1');
    seen.names.push(outside.servername);
    outside.on('data', ({ length }) => {
      seen.bytes += length;
    });
    outside.on('error', () => inside.destroy()).pipe(inside);
    inside.on('error', () => outside.destroy()).pipe(outside);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => proxy.close());
  return { port: proxy.address().port, certificate, seen };
}

test('a trusted certificate lets a room be made and joined', async (t) => {
  const server = await startFastServer(t);
  const { port, certificate, seen } = await startTlsProxy(t, server, 'DNS:localhost,IP:127.0.0.1');
  const made = await play(t, [`https://localhost:${port}`, '--ca-file', certificate, '-n', 'Ada']).end('say Hello');
  const [, code] = /Invite link: https:\/\/localhost:\d+\/r\/(\w{8})/.exec(made.output);
  assert.deepEqual(seen.names, ['localhost', 'localhost']);

  const joined = await play(t, [`wss://127.0.0.1:${port}/r/${code}`], { SSL_CERT_FILE: certificate }).end();
  assert.match(joined.output, /<Ada> Hello/);
  assert.deepEqual([made.status, joined.status], [0, 0]);
});

test('nothing is sent to a server whose certificate is unknown, or for another name', async (t) => {
  const server = await startFastServer(t);
  const code = await server.createRoom();
  const unknown = await startTlsProxy(t, server, 'DNS:localhost');
  const other = await startTlsProxy(t, server, 'DNS:example.org');
  for (const [address, flags, reason] of [
    [`localhost:${unknown.port}`, [], /not trusted: self.signed/],
    [`localhost:${unknown.port}`, ['--ca-file', other.certificate], /not trusted: self.signed/],
    [`localhost:${other.port}`, ['--ca-file', other.certificate], /not trusted: hostname mismatch/],
    [`127.0.0.1:${other.port}`, ['--ca-file', other.certificate], /not trusted: IP address mismatch/],
  ]) {
    for (const link of [`https://${address}`, `wss://${address}/r/${code}`]) {
      const { status, output } = await play(t, [link, ...flags]).end();
      assert.match(output, reason);
      assert.equal(status, 1);
    }
  }
  assert.equal(unknown.seen.bytes + other.seen.bytes, 0);
});
