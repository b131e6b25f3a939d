// @ts-check
// Reads and checks the catalogues: one JSON file for each language, whose texts are in ICU MessageFormat.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from '@messageformat/parser';

/**
 * @typedef {import('@messageformat/parser').Token} Token
 * @typedef {{ text: string } | { name: string, isNumber: boolean, cases?: Map<string, Part[]> }} Part
 *   Text, or a placeholder. One with `cases` is a plural.
 * @typedef {Part[]} Message
 * @typedef {{ [key: string]: Message | Group }} Group
 */

const FOLDER = fileURLToPath(new URL('../../../protocol/words/', import.meta.url));

/** The groups that only C++ reads. It reads `fields` too, and the page reads all but these. */
export const SERVER_GROUPS = ['notify', 'csv'];

/**
 * @param {Token[]} tokens
 * @param {string} counted The placeholder that `#` stands for.
 * @returns {Part[]}
 */
function partsOf(tokens, counted = '') {
  return tokens.map((token) => {
    if (token.type === 'content') return { text: token.value };
    if (token.type === 'octothorpe') return { name: counted, isNumber: true };
    const name = token.arg;
    if (token.type === 'argument') return { name, isNumber: false };
    if (token.type === 'function' && token.key === 'number' && !token.param) return { name, isNumber: true };
    if (token.type !== 'plural' || token.pluralOffset) {
      throw new Error(`write {${name}}, {${name}, number} or {${name}, plural, …}; Pasch knows no other form`);
    }
    const cases = new Map(token.cases.map(({ key, tokens }) => [key, partsOf(tokens, name)]));
    if (!cases.has('other')) throw new Error(`the plural of {${name}} lacks the case "other"`);
    return { name, isNumber: true, cases };
  });
}

/**
 * @param {Part[]} parts
 * @returns {Part[]} these, and those within their plurals
 */
export function allParts(parts) {
  return parts.flatMap((part) => [part, ...('text' in part ? [] : allParts([...(part.cases?.values() ?? [])].flat()))]);
}

/**
 * In the order of the alphabet, which no rewording changes.
 * @param {Message} message
 */
export function placeholdersOf(message) {
  const uses = allParts(message).flatMap((part) => ('text' in part ? [] : [part]));
  const names = [...new Set(uses.map(({ name }) => name))].sort();
  return names.map((name) => ({ name, isNumber: uses.some((use) => use.name === name && use.isNumber) }));
}

/**
 * @param {Group} group
 * @returns {[key: string, message: Message][]} with keys such as `turn.throw`
 */
export function messagesOf(group, prefix = '') {
  return Object.entries(group).flatMap(([key, entry]) =>
    Array.isArray(entry) ? [[prefix + key, entry]] : messagesOf(entry, `${prefix}${key}.`),
  );
}

/** @param {Message} message */
export const textOf = (message) => message.map((part) => ('text' in part ? part.text : '')).join('');

/**
 * @param {unknown} text
 * @param {string} language
 * @param {Message | undefined} english
 */
function readMessage(text, language, english) {
  if (typeof text !== 'string' || text === '') throw new Error('is missing');
  const message = partsOf(parse(text, { cardinal: new Intl.PluralRules(language).resolvedOptions().pluralCategories }));
  const [found, wanted] = [message, english ?? message].map((each) =>
    placeholdersOf(each)
      .map(({ name, isNumber }) => (isNumber ? `{${name}, number}` : `{${name}}`))
      .join(' '),
  );
  if (found !== wanted) throw new Error(`has the placeholders ${found || '(none)'}, and English ${wanted || '(none)'}`);
  return message;
}

/**
 * The result has the keys of `english`, in its order. English itself is read without one.
 * @param {unknown} json
 * @param {string} language
 * @param {Group | undefined} english
 * @param {(key: string, fault: string) => void} report
 */
function readGroup(json, language, english, report) {
  const entries = new Map(Object.entries(json instanceof Object ? json : {}));
  /** @type {Group} */
  const group = {};
  for (const key of english ? Object.keys(english) : entries.keys()) {
    const [entry, model] = [entries.get(key), english?.[key]];
    if (!Array.isArray(model) && (model ?? entry) instanceof Object) {
      group[key] = readGroup(entry, language, model, (inner, fault) => report(`${key}.${inner}`, fault));
      continue;
    }
    try {
      group[key] = readMessage(entry, language, /** @type {Message | undefined} */ (model));
    } catch (error) {
      report(key, /** @type {Error} */ (error).message);
    }
  }
  for (const key of entries.keys()) if (english && !Object.hasOwn(english, key)) report(key, 'is not in English');
  return group;
}

/**
 * The score sheet writes its labels without quotes, and guards players' names against these two separators only.
 * @param {Group} catalogue
 * @param {(key: string, fault: string) => void} report
 */
function checkCsv(catalogue, report) {
  const texts = new Map(messagesOf(catalogue).map(([key, message]) => [key, textOf(message)]));
  const separator = texts.get('csv.separator') ?? ',';
  if (separator !== ',' && separator !== ';') return report('csv.separator', 'is neither a comma nor a semicolon');
  for (const [key, text] of texts) {
    const isLabel = /^(csv|fields)\./.test(key) && key !== 'csv.separator';
    if (isLabel && new RegExp(`["\r\n${separator}]`).test(text)) {
      report(key, `goes into the CSV, and so cannot hold "${separator}", a quote or a line break`);
    }
  }
}

/**
 * @param {string} file
 * @param {Group | undefined} english
 * @param {string[]} faults Gets a line for each.
 */
function readCatalogue(file, english, faults) {
  const language = basename(file, '.json');
  /** @type {(key: string, fault: string) => void} */
  const report = (key, fault) => void faults.push(`${file}: ${key}: ${fault}`);
  try {
    if (!/^[a-z]{2,3}$/.test(language) || Intl.PluralRules.supportedLocalesOf(language).length === 0) {
      throw new Error('is not named by the code of a language without a region, as fr.json is');
    }
    const { about: _forReaders, ...texts } = JSON.parse(readFileSync(file, 'utf8'));
    const catalogue = readGroup(texts, language, english, report);
    checkCsv(catalogue, report);
    return catalogue;
  } catch (error) {
    faults.push(`${file}: ${/** @type {Error} */ (error).message}`);
    return {};
  }
}

/**
 * Throws an error that names every fault. Translations are read only if English is sound.
 * @returns {{ english: Group, byLanguage: Map<string, Group> }} the languages in the order of their codes
 */
export function readCatalogues(folder = FOLDER) {
  /** @type {string[]} */
  const faults = [];
  const english = readCatalogue(join(folder, 'en.json'), undefined, faults);
  const files = faults.length > 0 ? [] : readdirSync(folder).filter((file) => file.endsWith('.json'));
  const byLanguage = new Map(
    files.sort().map((file) => [basename(file, '.json'), readCatalogue(join(folder, file), english, faults)]),
  );
  if (faults.length > 0) throw new Error(`The catalogues have faults:\n${faults.join('\n')}`);
  return { english, byLanguage };
}
