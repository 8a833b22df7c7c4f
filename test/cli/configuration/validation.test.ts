import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { SCHEMA_FILE } from '../../../src/cli/configuration/validation';
import { GUARDS } from '../../../src/model/keys';
import { SEVERITIES } from '../../../src/rules/rule';
import { ROOT } from '../../scratch';
import { HARMLESS } from '../fixtures';
import { folderWith } from '../run-cli';

const schema = JSON.parse(readFileSync(SCHEMA_FILE, 'utf8'));

test('the schema is valid JSON Schema, with no misspelled keyword', () => {
  const ajv = new Ajv({ strict: true, allowUnionTypes: true, keywords: ['patternErrorMessage'] });
  expect(ajv.compile(schema)({ version: 1 })).toBe(true);
});

test('the schema offers the guards and severities that there are', () => {
  expect(schema.properties.assumeGuardrails.items.enum).toEqual(GUARDS);
  expect(schema.properties.severities.additionalProperties.enum).toEqual([...SEVERITIES, 'off', false]);
});

test('every setting has a description for editors to show', () => {
  expect(Object.keys(schema.properties).filter((key) => !schema.properties[key].description)).toEqual([]);
});

test('the command loads ajv only if there is a configuration file', () => {
  const loadsAjv = (files) => {
    const probe = "process.on('exit', () => console.log(Object.keys(require.cache).some((id) => /ajv.dist/.test(id))))";
    const cwd = folderWith({ 'a.yaml': HARMLESS, 'probe.cjs': probe, ...files });
    const args = ['--require', './probe.cjs', join(ROOT, 'lib/cli/bin.js'), 'check', 'a.yaml'];
    return execFileSync(process.execPath, args, { cwd, encoding: 'utf8' }).endsWith('true\n');
  };
  expect([loadsAjv({}), loadsAjv({ 'cdk8s-crossplane.yaml': 'version: 1' })]).toEqual([false, true]);
});
