// @ts-check
// Usage: node words/unused.mjs, after generating the page's sources
// Names each message that no code reads, and fails if there is one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { messagesOf, readCatalogues, SERVER_GROUPS } from './catalogues.mjs';

const ROOT = fileURLToPath(new URL('../../../', import.meta.url));

/**
 * @param {ts.Node} node Within a compiled catalogue.
 * @returns {string} its key, such as `turn.throw`
 */
function keyOf(node) {
  if (ts.isSourceFile(node)) return '';
  const own = ts.isPropertyAssignment(node) ? JSON.parse(node.name.getText()) : '';
  return [keyOf(node.parent), own].filter(Boolean).join('.');
}

/** @param {ts.Symbol | undefined} symbol */
function catalogueKeysOf(symbol) {
  const declarations = symbol?.declarations ?? [];
  return declarations.filter((node) => node.getSourceFile().fileName.endsWith('/generated/words/en.ts')).map(keyOf);
}

/**
 * @param {ts.TypeChecker} checker
 * @param {ts.Node} node
 * @returns {(ts.Symbol | undefined)[]} the members that this piece of code may read
 */
function membersReadBy(checker, node) {
  if (ts.isBindingElement(node)) {
    return [checker.getTypeAtLocation(node.parent).getProperty((node.propertyName ?? node.name).getText())];
  }
  if (ts.isElementAccessExpression(node)) {
    const key = checker.getTypeAtLocation(node.argumentExpression);
    const names = (key.isUnion() ? key.types : [key]).flatMap((type) => (type.isStringLiteral() ? [type.value] : []));
    return names.map((name) => checker.getTypeAtLocation(node.expression).getProperty(name));
  }
  return ts.isPropertyAccessExpression(node) ? [checker.getSymbolAtLocation(node)] : [];
}

/**
 * A group that is handed on under another type, as to `Object.values`, can be followed no further.
 * @param {ts.TypeChecker} checker
 * @param {ts.Node} node
 */
function isHandedOn(checker, node) {
  if (!ts.isPropertyAccessExpression(node)) return false;
  const isDestructured = ts.isVariableDeclaration(node.parent) && !node.parent.type;
  const expected = isDestructured ? undefined : checker.getContextualType(node);
  return expected !== undefined && expected !== checker.getTypeAtLocation(node);
}

/** @param {string[]} keys */
function readByPage(keys) {
  const folder = join(ROOT, 'clients/web');
  const { config } = ts.readConfigFile(join(folder, 'tsconfig.json'), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  /** @type {string[]} */
  const read = [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    for (const key of membersReadBy(checker, node).flatMap(catalogueKeysOf)) {
      read.push(key, ...(isHandedOn(checker, node) ? keys.filter((inner) => inner.startsWith(`${key}.`)) : []));
    }
    ts.forEachChild(node, visit);
  };
  for (const file of program.getSourceFiles()) if (fileNames.includes(file.fileName)) visit(file);
  return read;
}

/**
 * A message counts as read if a file that takes its group from `words_in` uses a member of its name.
 * @param {string[]} keys
 */
function readByCpp(keys) {
  const files = ['protocol', 'server'].flatMap((folder) => ts.sys.readDirectory(join(ROOT, folder), ['.cpp']));
  const readers = files.map((file) => readFileSync(file, 'utf8')).filter((text) => text.includes('words_in('));
  return keys.filter((key) => {
    const [group = '', name] = key.split('.');
    const isReadIn = (/** @type {string} */ text) => text.includes(`).${group}`) && text.match(`[.:]${name}\\b`);
    return SERVER_GROUPS.includes(group) && readers.some(isReadIn);
  });
}

const keys = messagesOf(readCatalogues().english).map(([key]) => key);
const read = new Set(['ownName', ...readByPage(keys), ...readByCpp(keys)]);
for (const key of keys.filter((each) => !read.has(each))) {
  console.error(`protocol/words/en.json: ${key}: is unused`);
  process.exitCode = 1;
}
