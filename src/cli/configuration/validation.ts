import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ErrorObject } from 'ajv';
import { Setting } from './setting';
import { PACKAGE_ROOT } from '../../catalog/package-root';
import { TYPE_NAMES } from '../../rules/schema/validation/values';
import { likelyMeant } from '../../rules/wording';
import { createAjv, pathOfPointer } from '../validator';

export const SCHEMA_FILE = join(PACKAGE_ROOT, 'data', 'configuration.schema.json');
const FORMAT_VERSION = 1;

/** Refuses a configuration that does not fit the schema, with its first fault. */
export function validateConfiguration(root: Setting): void {
  const accepts = createAjv().compile(JSON.parse(readFileSync(SCHEMA_FILE, 'utf8')));
  if (accepts(root.value ?? {})) {
    return;
  }
  // Another version explains any unknown key, and a misspelled key explains a missing one.
  const errors = accepts.errors!;
  const error =
    errors.find(({ instancePath }) => instancePath === '/version') ??
    errors.find(({ keyword }) => keyword === 'additionalProperties') ??
    errors[0];
  refuse(
    pathOfPointer(root.value, error.instancePath).reduce((setting, step) => setting.at(step), root),
    error,
  );
}

function refuse(setting: Setting, { keyword, params, parentSchema, message }: ErrorObject): never {
  const { name, value } = setting;
  if (keyword === 'additionalProperties') {
    const key: string = params.additionalProperty;
    setting.at(key).fail(`unknown key ${JSON.stringify(key)}; ${advice(key, Object.keys(parentSchema!.properties))}`);
  }
  if (keyword === 'required') {
    refuseMissing(setting.at(params.missingProperty));
  }
  if (value === null || (typeof value === 'string' && !value.trim())) {
    refuseMissing(setting);
  }
  if (name === 'version') {
    setting.fail(`this release reads version ${FORMAT_VERSION} of the configuration, not ${JSON.stringify(value)}`);
  }
  if (keyword === 'enum') {
    const choices = (params.allowedValues as unknown[]).filter((choice) => typeof choice === 'string');
    setting.fail(`${name} cannot be ${JSON.stringify(value)}; ${advice(String(value), choices)}`);
  }
  if (keyword === 'type') {
    const types: string[] = [params.type].flat().filter((type) => type !== 'null');
    const wanted = types.map((type) => TYPE_NAMES[type]).join(' or ');
    setting.fail(`${name} must be ${wanted === TYPE_NAMES.string ? 'text; put it in quotes' : wanted}`);
  }
  // Editors read `patternErrorMessage` too.
  if (keyword === 'pattern' && parentSchema!.patternErrorMessage) {
    setting.fail(`${JSON.stringify(value)} ${parentSchema!.patternErrorMessage}`);
  }
  setting.fail(`${name} ${message!.replace('NOT', 'not')}`);
}

function refuseMissing(setting: Setting): never {
  setting.fail(
    setting.name === 'version'
      ? `the configuration has no format version; add the line "version: ${FORMAT_VERSION}"`
      : `${setting.name} is required`,
  );
}

function advice(word: string, choices: readonly string[]): string {
  const meant = likelyMeant(word, choices);
  return meant ? `did you mean ${meant}?` : `choose from ${choices.join(', ')}`;
}
