// The archives that the `images` proof makes.
import { join } from 'node:path';
import { podman, WORK } from './commands.mjs';

export const IMAGES = join(WORK, 'images');

export const archiveFor = (architecture) => join(IMAGES, `pasch-image-${architecture}.tar`);

/** Has podman load an archive. Returns the folder with its files, and its configuration. */
export async function loadImage(architecture) {
  await podman('load', '--input', archiveFor(architecture));
  const [image] = JSON.parse(await podman('image', 'inspect', 'pasch:latest'));
  return { folder: await podman('image', 'mount', image.Id), image };
}
