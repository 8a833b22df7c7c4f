import { readFileSync } from 'node:fs';
import { loreOf } from '../../src/catalog/kind-lore';
import { BUILT_IN_PROVIDERS } from '../../src/catalog/providers';
import { cloudFileOf } from '../../src/catalog/stored/cloud';

/** Every kind of data/cloud, in its legacy group. */
export const CLOUD_KINDS = BUILT_IN_PROVIDERS.filter(({ family }) => family).flatMap((provider) =>
  readFileSync(cloudFileOf(provider), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(([group, kind]) => ({ provider, group, kind, type: `${group}/${kind}`, lore: loreOf({ group, kind }) })),
);

/** Parameters that have this value at a dotted path. */
export const nested = (field: string, value): any =>
  field.split('.').reduceRight((inner, step) => ({ [step]: inner }), value);
