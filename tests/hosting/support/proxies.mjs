// Real nginx and Caddy on loopback, with the files in docker/. Only addresses are changed in those.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOST } from '../../browser/support/browser.mjs';
import { folderFor } from '../../support/operator.mjs';
import { eventually } from '../../support/wait.mjs';
import { REPOSITORY } from './commands.mjs';
import { freePort, isListening } from './ports.mjs';

/** The file `docker/NAME`, with each key of `addresses` replaced by its value. */
export function shipped(name, addresses) {
  let text = readFileSync(join(REPOSITORY, 'docker', name), 'utf8');
  for (const [written, used] of Object.entries(addresses)) {
    assert.ok(text.includes(written), `${name} has no ${written}`);
    text = text.replaceAll(written, used);
  }
  return text;
}

/** Starts a program that ends with the test, and waits until it listens. */
async function launch(t, [command, ...args], port, env) {
  const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'], env: { ...process.env, ...env } });
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  const closed = once(child, 'close');
  t.after(() => child.kill() && closed);
  await eventually(() => {
    assert.equal(child.exitCode, null, log);
    return isListening(port);
  });
}

/** `httpBlock(port)` gives the inside of the `http` block, which also has a default site. Returns `{ port, origin }`. */
export async function startNginx(t, httpBlock) {
  const folder = folderFor(t);
  const port = await freePort();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  const configuration = `
    daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${temporary.join(' ')}
      server { listen 127.0.0.1:${port} default_server; server_name _; return 418; }
      ${httpBlock(port)} }`;
  writeFileSync(join(folder, 'nginx.conf'), configuration);
  await launch(t, ['nginx', '-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], port);
  return { port, origin: `http://${HOST}:${port}` };
}

/** Serves `sites`, which find their address in PASCH_DOMAIN, with Caddy's own CA. Returns `{ port, origin, ca }`. */
export async function startCaddy(t, sites) {
  const folder = folderFor(t);
  const port = await freePort();
  const options = [
    'admin off',
    'default_bind 127.0.0.1',
    'auto_https disable_redirects',
    'local_certs',
    'skip_install_trust',
  ];
  const file = join(folder, 'Caddyfile');
  writeFileSync(file, `{\n${options.join('\n')}\n}\n${sites}`);
  const env = { XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder, PASCH_DOMAIN: `${HOST}:${port}` };
  await launch(t, ['caddy', 'run', '--config', file], port, env);
  await eventually(() => existsSync(join(folder, `caddy/certificates/local/${HOST}/${HOST}.json`)));
  const ca = readFileSync(join(folder, 'caddy/pki/authorities/local/root.crt'));
  return { port, origin: `https://${HOST}:${port}`, ca };
}
