// @ts-check
// Usage: node generate.mjs
// Writes the folder `generated` from protocol/schema.json: the types of the messages, and what the rules' rows say. The build,
// the type check and the tests each run this first, so it is never stale and never committed.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { compile } from 'json-schema-to-typescript';

/**
 * @typedef {object} RuleSchema
 * @property {unknown} [default]
 * @property {string[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {RuleSchema} [items]
 * @property {RuleSchema[]} [anyOf]
 * @property {Record<string, RuleSchema>} [properties]
 */

const HEADING = '// Generated from protocol/schema.json by generate.mjs.\n';
const text = readFileSync(new URL('../../protocol/schema.json', import.meta.url), 'utf8');

/**
 * Says in TypeScript what the generator cannot read from the schema, and drops what it would turn into noise.
 * @param {string} key
 * @param {Record<string, { $ref?: string, type?: string }> | null} node
 */
function forGenerator(key, node) {
  if (key === 'all_rules') return { tsType: 'Required<SomeRules>' };
  if (node?.propertyNames?.$ref?.endsWith('/field')) {
    const { $ref, type } = node.additionalProperties ?? {};
    const named = $ref?.replace(/.*\/(.)/, (_, first) => first.toUpperCase());
    return { tsType: `Partial<Record<Field, ${named ?? (type === 'array' ? 'number[]' : 'number')}>>` };
  }
  // A reference with a description would become a further type.
  return node?.$ref ? { $ref: node.$ref } : node;
}

/**
 * Of a number; for one that may also be 0, of the others; for the points or a list, of each.
 * @param {RuleSchema | undefined} rule
 * @returns {[number, number] | undefined}
 */
function rangeOf(rule) {
  if (rule?.minimum !== undefined && rule.maximum !== undefined) return [rule.minimum, rule.maximum];
  return rule && rangeOf([rule.items, ...(rule.anyOf ?? []), ...Object.values(rule.properties ?? {})].pop());
}

function values() {
  const { $defs } = JSON.parse(text);
  /** @type {[string, RuleSchema][]} */
  const rules = Object.entries($defs.some_rules.properties);
  /** @param {(rule: RuleSchema) => unknown} pick */
  const byRule = (pick) => Object.fromEntries(rules.map(([key, rule]) => [key, pick(rule)]));
  const constants = [
    ['BOT_LEVELS: BotLevel[]', $defs.bot_level.enum],
    ['REACTIONS: Reaction[]', $defs.reaction.enum],
    ["FIELD_ROWS: { id: Field; section: 'upper' | 'lower'; example: string }[]", $defs.field_rows.const],
    ['DEFAULT_RULES: AllRules', byRule((rule) => rule.default)],
    ['RULE_RANGES: { [Key in keyof AllRules]?: [min: number, max: number] }', byRule(rangeOf)],
    ['RULE_CHOICES: { [Key in keyof AllRules]?: AllRules[Key][] }', byRule((rule) => rule.enum)],
    ['RULE_NEEDS: { [Key in keyof AllRules]?: Field[] }', $defs.rule_needs.const],
    [`PRESETS: Record<'${Object.keys($defs.presets.const).join("' | '")}', SomeRules>`, $defs.presets.const],
  ];
  return [
    `${HEADING}import type { AllRules, BotLevel, Field, Reaction, SomeRules } from './types';`,
    ...constants.map(([declaration, value]) => `export const ${declaration} = ${JSON.stringify(value)};`),
  ].join('\n\n');
}

const options = { bannerComment: HEADING, additionalProperties: false, ignoreMinAndMaxItems: true };
const schema = JSON.parse(text, forGenerator);
// The generator writes only what the root refers to.
schema.anyOf = Object.keys(schema.$defs).map((name) => ({ $ref: `#/$defs/${name}` }));
const types = await compile(schema, 'Message', options);
const folder = new URL('generated/', import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL('types.ts', folder), types);
writeFileSync(new URL('values.ts', folder), values());
