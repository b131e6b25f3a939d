// The page's own TypeScript, bundled for Node.js. That this import works shows that none of it needs a DOM.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('../../../clients/web/src/', import.meta.url));
const MODULES = [
  'chat/chat',
  'club/door',
  'coach/review-figures',
  'daily/comparison',
  'fairness/audit',
  'fairness/dice-notes',
  'fairness/dice-recorder',
  'fairness/fair-dice',
  'history/evenings',
  'history/record-views',
  'notices/looking',
  'notices/obstacles',
  'notices/subscriptions',
  'operator/words',
  'play/missed',
  'play/clatter',
  'play/moments',
  'play/shake',
  'play/spotlight',
  'play/tumble',
  'play/sheet/field-summary',
  'play/sheet/shown-sheets',
  'play/turn-input',
  'play/twist',
  'room/client/room-client',
  'rules/draft',
  'history/chart',
  'room/restore-news',
  'room/view',
  'rules/house-rules',
  'shared/i18n/describe',
  'shared/i18n/format',
  'shared/i18n/languages',
  'shared/i18n/names',
  'shared/i18n/reasons',
  'shared/net/addresses',
  'shared/net/connection',
  'shared/protocol',
  'shared/seats/memory',
  'shared/seats/seat-list',
  'share/generosity',
  'solo/feats',
  'start/my-tables',
];

const EXPORTS = [
  ...MODULES.map((path) => `export * from './${path}';`),
  ...['de', 'en'].map((language) => `export { default as ${language} } from '../generated/words/${language}';`),
];

const { buildSync } = createRequire(SOURCE)('esbuild');
const { outputFiles } = buildSync({
  stdin: { contents: [...EXPORTS, "export { signal } from '@preact/signals';"].join('\n'), resolveDir: SOURCE },
  bundle: true,
  format: 'esm',
  write: false,
});

export const client = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString('base64')}`
);
