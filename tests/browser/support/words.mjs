// The page's words, for tests that run in every language.
import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../../../protocol/words/', import.meta.url);

/** Each catalogue by its language. */
export const WORDS = Object.fromEntries(
  readdirSync(FOLDER)
    .filter((file) => file.endsWith('.json'))
    .map((file) => [file.replace('.json', ''), JSON.parse(readFileSync(new URL(file, FOLDER)))]),
);

/** Runs in the page. It lengthens the words themselves, which is harder on a layout than more words are. */
function lengthen(entry) {
  if (typeof entry === 'function') return (values) => lengthen(entry(values));
  if (typeof entry === 'object')
    return Object.fromEntries(Object.entries(entry).map(([key, inner]) => [key, lengthen(inner)]));
  return entry.replace(/\p{L}{2,}/gu, (word) => word + word.slice(-Math.round(0.4 * word.length)).toLowerCase());
}

/** For `prepare`: gives an English page a made-up language whose every word is 40 % longer. */
export function withLongerWords(page) {
  return page.route(/\/assets\/en-\w+\.js$/, (route) => {
    const body = `import words from '${route.request().url()}?plain'; export default (${lengthen})(words);`;
    return route.fulfill({ contentType: 'text/javascript', body });
  });
}
