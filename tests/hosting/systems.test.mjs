// What ./run says on systems that are not at hand. It is shown their /etc/os-release, or their answers to a command.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderFor } from '../support/operator.mjs';
import { REPOSITORY } from './support/commands.mjs';

const FEDORA = 'ID=fedora\nVERSION_ID=42\nVERSION_CODENAME=""';
const UBUNTU_22 = 'ID=ubuntu\nVERSION_CODENAME=jammy\nUBUNTU_CODENAME=jammy';
const UBUNTU_24 = 'ID=ubuntu\nVERSION_CODENAME=noble\nUBUNTU_CODENAME=noble';
const MINT_22 = 'ID=linuxmint\nVERSION_CODENAME=wilma\nUBUNTU_CODENAME=noble';

// Nothing is installed or built: the first attempt is reported, and ends the run.
const INERT = {
  'dpkg-query': 'exit 1',
  'apt-get': 'echo "apt-get $*" >&2; exit 1',
  cmake: 'echo "cmake $*" >&2; exit 1',
};

/** Returns what `./run build` says. `programs` are shell scripts that take the place of the real ones. */
function buildOn(t, release, { programs, env } = {}) {
  const folder = folderFor(t);
  writeFileSync(join(folder, 'os-release'), `${release}\n`);
  for (const [name, script] of Object.entries({ ...INERT, ...programs })) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const script = 'mount --bind "$0/os-release" /etc/os-release && exec ./run build';
  const options = { cwd: REPOSITORY, env: { PATH: `${folder}:${process.env.PATH}`, ...env }, encoding: 'utf8' };
  return spawnSync('unshare', ['--mount', 'sh', '-c', script, folder], options).stderr;
}

test('Ubuntu 24.04 and its offspring are asked for their own Boost', (t) => {
  for (const release of [UBUNTU_24, MINT_22]) assert.match(buildOn(t, release), /apt-get install .*boost-url1\.83-dev/);
});

test('an unknown system gets advice before anything is installed or built', (t) => {
  for (const release of [FEDORA, UBUNTU_22]) {
    const said = buildOn(t, release);
    assert.match(said, /docker compose up -d.*PASCH_OWN_PACKAGES=1\n$/s);
    assert.doesNotMatch(said, /apt-get|cmake/);
  }
});

test('with its own packages, an unknown system goes straight to CMake', (t) => {
  assert.match(buildOn(t, FEDORA, { env: { PASCH_OWN_PACKAGES: '1' } }), /^cmake --preset release/);
});

test('a 32-bit system and macOS are told why not', (t) => {
  assert.match(buildOn(t, UBUNTU_24, { programs: { getconf: 'echo 32' } }), /^run: Pasch needs a 64-bit system.*\n$/);
  assert.match(buildOn(t, '', { programs: { uname: 'echo Darwin' } }), /^run: Pasch needs Linux.*docker compose.*\n$/);
});
