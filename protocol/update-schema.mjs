// @ts-check
// Usage: node update-schema.mjs WRITER [--check]
// Puts the definitions that the program WRITER prints into schema.json. With --check it fails if they differ.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const [writer = '', flag] = process.argv.slice(2);
const file = new URL('schema.json', import.meta.url);
const schema = JSON.parse(readFileSync(file, 'utf8'));
/** @type {Record<string, unknown>} */
const definitions = JSON.parse(execFileSync(writer, { encoding: 'utf8' }));
const stale = Object.keys(definitions).filter(
  (name) => JSON.stringify(schema.$defs[name]) !== JSON.stringify(definitions[name]),
);

if (stale.length > 0 && flag === '--check') {
  console.error(`These definitions of schema.json are stale: ${stale.join(', ')}. Run ./run schema.`);
  process.exit(1);
}
if (stale.length > 0) {
  Object.assign(schema.$defs, definitions);
  writeFileSync(file, JSON.stringify(schema));
}
