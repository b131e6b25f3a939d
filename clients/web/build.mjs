// @ts-check
// Usage: node build.mjs OUT_DIR
// Empties OUT_DIR and fills it with the files that the server embeds.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import subsetFont from 'subset-font';
import { allParts, messagesOf, readCatalogues, textOf } from './words/catalogues.mjs';

/** @typedef {Map<string, Uint8Array | string>} Files Contents by path within OUT_DIR. */

const here = dirname(fileURLToPath(import.meta.url));
/** Not the pages, in which the server fills in its own address. */
const COMPRESSIBLE = /\.(js|css|svg|txt|webmanifest)$/;
/** Televisions of 2021 have Chromium 76. */
const BROWSERS = ['es2020', 'safari14.1', 'chrome76', 'firefox78'];
const BUNDLED_PACKAGES = [
  'preact',
  '@preact/signals',
  'uqr',
  '@noble/hashes',
  '@fontsource/fredoka',
  '@fontsource/nunito',
];

/** @param {string} path */
const read = (path) => readFileSync(join(here, path));

/** @param {Uint8Array | string} contents */
const hashOf = (contents) => createHash('sha256').update(contents).digest('hex').slice(0, 8);

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));

/** The signs of all languages, in capitals too, and those that the page's code puts between words and figures. */
function basicSigns() {
  const messages = [...readCatalogues().byLanguage.values()].flatMap((catalogue) => messagesOf(catalogue));
  const text = textOf(allParts(messages.flatMap(([, message]) => message)));
  return `${ASCII}·×−${text}${text.toUpperCase()}`;
}

/**
 * Cuts a font that is named with `?basic` down to the signs of the page's own words; see theme.css.
 * @type {import('esbuild').Plugin}
 */
const basicFonts = {
  name: 'basic-fonts',
  setup(bundler) {
    bundler.onLoad({ filter: /\.woff2$/ }, async ({ path, suffix }) => {
      if (suffix !== '?basic') return undefined;
      const signs = basicSigns();
      const contents = await subsetFont(readFileSync(path), signs, { targetFormat: 'woff2', noLayoutClosure: true });
      return { contents, loader: 'file' };
    });
  },
};

/**
 * A browser remembers that an `import()` has failed, and never fetches that address again. So a failure tries another.
 * @param {string} script
 */
function withFreshRetries(script) {
  return script.replace(/\bimport\(("\.\/[\w-]+\.js")\)/g, 'import($1).catch(()=>import($1+"?"+Date.now()))');
}

/**
 * Adds the scripts, the style sheets and the fonts that they use. What is imported on demand is split off.
 * @param {Files} files
 * @param {Record<string, string>} entryPoints
 * @returns {Promise<{ paths: Record<string, string>, preloads: string[] }>} the hashed path of each entry point, and
 *   those of the scripts that the first one needs at once
 */
async function addBundle(files, entryPoints) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: here,
    entryPoints,
    entryNames: '[name]-[hash]',
    assetNames: '[name]-[hash]',
    outdir: 'assets',
    loader: { '.woff2': 'file' },
    plugins: [basicFonts],
    target: BROWSERS,
    // All of these have class fields. Lowering them would cost a request for the helper that does it.
    supported: { 'class-field': true, 'class-static-field': true },
    charset: 'utf8',
    format: 'esm',
    splitting: true,
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
  });
  /** @type {Record<string, string>} */
  const paths = {};
  for (const { path, contents, text } of outputFiles) {
    const name = basename(path);
    files.set(`assets/${name}`, name.endsWith('.js') ? withFreshRetries(text) : contents);
    paths[name.replace(/-\w+\./, '.')] = `assets/${name}`;
  }
  const imports = metafile.outputs[paths['app.js'] ?? '']?.imports ?? [];
  return { paths, preloads: imports.filter(({ kind }) => kind === 'import-statement').map(({ path }) => path) };
}

/**
 * @param {Files} files
 * @returns {Record<string, string>} the hashed path of each icon
 */
function addIcons(files) {
  /** @type {Record<string, string>} */
  const paths = {};
  for (const icon of readdirSync(join(here, 'static/icons'))) {
    const contents = read(`static/icons/${icon}`);
    const { name, ext } = parse(icon);
    const path = `assets/${name}-${hashOf(contents)}${ext}`;
    files.set(path, contents);
    paths[icon] = path;
  }
  return paths;
}

/**
 * Replaces each `{{name}}` in a static file by that file's address, relative to `root`. `{{/name}}` is relative to
 * the site's address, which the server fills in.
 * @param {string} template
 * @param {string} root
 * @param {Record<string, string>} paths
 */
function fill(template, root, paths) {
  return read(`static/${template}`)
    .toString()
    .replace(/\{\{(\/?)(.*?)\}\}/g, (_, slash, name) => {
      if (paths[name] === undefined) throw new Error(`${template} names the unknown file ${name}`);
      return (slash ? '%SITE%/' : root) + paths[name];
    });
}

/** @param {string} icon */
async function serviceWorker(icon) {
  const { outputFiles } = await build({
    absWorkingDir: here,
    entryPoints: ['src/notices/service-worker.ts'],
    define: { ICON: JSON.stringify(icon) },
    target: BROWSERS,
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}

function licenses() {
  return BUNDLED_PACKAGES.map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`)}`).join('\n\n');
}

/**
 * Refuses to empty a folder that holds anything but an earlier build.
 * @param {string} outDir
 */
function empty(outDir) {
  const entries = existsSync(outDir) ? readdirSync(outDir) : [];
  if (entries.length > 0 && !entries.includes('assets')) {
    throw new Error(`${outDir} is neither empty nor an earlier build`);
  }
  rmSync(outDir, { recursive: true, force: true });
  mkdirSync(join(outDir, 'assets'), { recursive: true });
}

/** @param {string} outDir */
async function main(outDir) {
  /** @type {Files} */
  const files = new Map();
  const bundle = await addBundle(files, { app: 'src/main.tsx', style: 'src/styles.css' });
  // Apart, so that sharing code with it splits the players' script no further.
  const operator = await addBundle(files, {
    operator: 'src/operator/main.tsx',
    'operator-style': 'src/operator/operator.css',
  });
  const icons = addIcons(files);
  const paths = {
    ...bundle.paths,
    ...operator.paths,
    ...icons,
    root: '',
    manifest: 'manifest.webmanifest',
  };
  // An open page compares its own with this after each reconnect; see upgrade.ts.
  const version = hashOf(Object.values(bundle.paths).join());
  files.set('version.txt', version);
  for (const [name, root] of Object.entries({ 'index.html': './', 'room.html': '../' })) {
    const preloads = bundle.preloads.map((path) => `<link rel="modulepreload" href="${root}${path}">`);
    const page = fill('page.html', root, paths).replace('%VERSION%', version);
    files.set(name, page.replace('<!-- preloads -->', preloads.join('')));
  }
  files.set('admin.html', fill('admin.html', './', paths));
  files.set('manifest.webmanifest', fill('manifest.webmanifest', './', paths));
  files.set('notifications.js', await serviceWorker(icons['icon-192.png'] ?? ''));
  files.set('licenses.txt', licenses());

  empty(outDir);
  for (const [path, contents] of files) {
    const file = join(outDir, path);
    writeFileSync(file, contents);
    if (COMPRESSIBLE.test(path)) {
      writeFileSync(`${file}.gz`, gzipSync(contents, { level: 9 }));
      writeFileSync(`${file}.br`, brotliCompressSync(contents));
    }
  }
}

const [outDir] = process.argv.slice(2);
if (outDir === undefined) {
  console.error('Usage: node build.mjs OUT_DIR');
  process.exit(2);
}
await main(resolve(outDir));
