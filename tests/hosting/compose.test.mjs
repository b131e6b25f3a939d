import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { REPOSITORY, run } from './support/commands.mjs';

// Either form of Compose 2 will do, and neither needs an engine for this. Debian 12 has only the retired version 1.
const COMPOSE = spawnSync('docker', ['compose', 'version']).status === 0 ? ['docker', 'compose'] : ['docker-compose'];

async function configuration(file, variables) {
  const { PATH, HOME } = process.env;
  const command = [...COMPOSE, '--env-file', '/dev/null', '--file', file, 'config', '--format', 'json'];
  return JSON.parse(await run(command, { cwd: join(REPOSITORY, 'docker'), env: { PATH, HOME, ...variables } }));
}

test('both compose files are valid, build the Dockerfile, and keep the games in the same volume', async () => {
  for (const file of ['compose.yaml', 'compose.https.yaml']) {
    const variables = { PASCH_DOMAIN: 'pasch.test', PASCH_CREATE_PASSWORD: 'secret' };
    const { services, volumes } = await configuration(file, variables);
    const { build, environment, volumes: mounts } = services.pasch;
    assert.equal(build.context, REPOSITORY);
    assert.ok(existsSync(join(build.context, build.dockerfile)));
    assert.equal(environment.PASCH_CREATE_PASSWORD, 'secret');
    assert.equal(volumes[mounts.find(({ target }) => target === '/data').source].name, 'pasch_data');
  }
});

test('the plain file needs no setting, and can be kept to loopback', async () => {
  const portOf = async (variables) => (await configuration('compose.yaml', variables)).services.pasch.ports[0];
  assert.equal((await portOf({})).published, '8080');
  const { host_ip, published, target } = await portOf({ PASCH_PUBLISH: '127.0.0.1:9000' });
  assert.deepEqual([host_ip, published, target], ['127.0.0.1', '9000', 8080]);
});

test('the HTTPS file asks for the domain, and publishes only Caddy', async () => {
  await assert.rejects(configuration('compose.https.yaml', {}), /put PASCH_DOMAIN=/);
  const { services } = await configuration('compose.https.yaml', { PASCH_DOMAIN: 'pasch.test' });
  assert.equal(services.pasch.ports, undefined);
});
