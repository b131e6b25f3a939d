// Checks values against protocol/schema.json, both as published and with unknown members forbidden.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';

const text = readFileSync(new URL('../../protocol/schema.json', import.meta.url), 'utf8');

/** Closes every object, so that the server cannot gain a member that the schema lacks. */
function close(_key, node) {
  if (node?.type !== 'object') return node;
  if (node.properties) return { ...node, additionalProperties: false };
  // Ajv then reports on the one branch that `type` or `kind` selects, not on all of them.
  if (node.oneOf) return { ...node, discriminator: { propertyName: node.oneOf[0].properties?.kind ? 'kind' : 'type' } };
  return node;
}

export const schema = JSON.parse(text);

// Every test file compiles the schema anew, so a quick compilation matters more than quick checks.
const ajv = new Ajv({ discriminator: true, strictTypes: true, inlineRefs: false, code: { optimize: false } });
ajv.addSchema(schema, 'published');
ajv.addSchema(JSON.parse(text, close), 'closed');

/** Why `value` is not a `definition` of the `published` or the `closed` schema, or null if it is one. */
export function schemaFault(variant, definition, value) {
  const validate = ajv.getSchema(`${variant}#/$defs/${definition}`);
  return validate(value) ? null : JSON.stringify(validate.errors);
}

export function assertConforms(definition, value) {
  for (const variant of ['closed', 'published']) {
    const fault = schemaFault(variant, definition, value);
    if (fault) assert.fail(`${JSON.stringify(value)} is no ${definition}: ${fault}`);
  }
}

// Compiled now, because doing so at the first message would hold up a test while the server's clocks run.
const isServerMessage = ajv.getSchema('closed#/$defs/server_message');

export function assertServerMessage(message) {
  if (!isServerMessage(message)) assertConforms('server_message', message);
}
