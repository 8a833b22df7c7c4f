import { readFileSync } from 'node:fs';
import { namespacedGroupOf } from '../../src/catalog/groups';
import { loreOf } from '../../src/catalog/lore/kind-lore';
import { BUILT_IN_PROVIDERS } from '../../src/catalog/providers';
import { cloudFileOf } from '../../src/catalog/stored/cloud';
import { builtInVersions } from '../../src/catalog/stored/schemas';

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

/** The schemas of forProvider in every version of both generations. */
export function parameterSchemasOf({ group, kind }): any[] {
  return [namespacedGroupOf(group), group].flatMap((each) =>
    (builtInVersions({ group: each, kind }) ?? []).map(
      ({ schema }: any) => schema.properties.spec.properties.forProvider,
    ),
  );
}

export const schemaAt = (schema, field: string) =>
  field.split('.').reduce((parent, step) => (parent?.items ?? parent)?.properties?.[step], schema);
