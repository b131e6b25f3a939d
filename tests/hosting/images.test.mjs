// `./run images` writes its archives by hand, so they are compared with what podman makes of the Dockerfile.
import assert from 'node:assert/strict';
import { cpSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { run, timed } from './support/commands.mjs';
import { Debian } from './support/debian.mjs';
import { assemble, FINAL_STAGE } from './support/dockerfile.mjs';
import { archiveFor, IMAGES, loadImage } from './support/images.mjs';

const PROCESSORS = { amd64: 'x86-64', arm64: 'ARM aarch64' };

const builder = new Debian('build');

/** All that decides how a container runs. */
async function essentials({ folder, image }) {
  const { Labels, ...settings } = image.Config;
  const files = await run(['find', folder, '-mindepth', '1', '-printf', '%P %y %m %U:%G\n']);
  return { settings, healthCheck: image.Healthcheck, files: files.split('\n').sort() };
}

test('./run images works in a clean clone, and adds no architecture to the system', async (t) => {
  await builder.clone('/src');
  await timed(t, './run images', () => builder.shell('cd /src && ./run images'));
  assert.equal(await builder.shell('dpkg --print-foreign-architectures'), '');
  cpSync(builder.path('/src/build/images'), IMAGES, { recursive: true });
});

for (const [architecture, processor] of Object.entries(PROCESSORS)) {
  test(`the ${architecture} image equals the Dockerfile's, with a program for that processor`, async (t) => {
    t.diagnostic(`the archive has ${(statSync(archiveFor(architecture)).size / 1e6).toFixed(1)} MB`);
    const built = await assemble('final', FINAL_STAGE, { options: ['--build-context', `build=${builder.folder}`] });
    const loaded = await loadImage(architecture);
    assert.equal(loaded.image.Architecture, architecture);
    assert.deepEqual(await essentials(loaded), await essentials(built));
    const kind = await run(['file', join(loaded.folder, 'usr/bin/pasch-server')]);
    assert.match(kind, new RegExp(`${processor}.*static-pie linked`));
  });
}
