/**
 * Writes the built-in schemas, data/schemas/<group>.json.br.
 *
 *     npx tsx scripts/generate-schemas.ts CRDS
 *
 * CRDS has a folder of CRD files for Crossplane and for each provider, from the releases that docs/catalog.md names.
 */
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'fs';
import { join } from 'path';
import { brotliCompressSync, constants } from 'zlib';
import { loadAll } from 'js-yaml';
import { KindDefinition, readDefinition } from '../src/catalog/definitions';
import { groupKindKey } from '../src/catalog/facts';
import { BUILT_IN_PROVIDERS } from '../src/catalog/providers';
import { requiredFieldOf } from '../src/catalog/read-facts';
import { isMapping, listOf, mappingOf } from '../src/catalog/schema';
import {
  CROSSPLANE_RELEASE,
  Release,
  SCHEMA_FOLDER,
  SCHEMA_KEYWORDS,
  schemaFileOf,
} from '../src/catalog/stored/schemas';
import { groupBy } from '../src/model/collections/multimap';

export const RELEASES: readonly Release[] = [...BUILT_IN_PROVIDERS, CROSSPLANE_RELEASE];

/** Only facts are kept. Descriptions, and the messages of CEL rules, are their authors' prose. */
const LEFT_OUT = ['description', 'title', 'example', 'externalDocs', 'x-kubernetes-map-type'];

/** The JSON of each of a release's files, by path. */
export function generateSchemas(release: Release, crds: string): Map<string, string> {
  const folder = join(crds, release.name);
  const definitions = readdirSync(folder)
    .sort()
    .flatMap((file) => loadAll(readFileSync(join(folder, file), 'utf8')).flatMap(readDefinition));
  const byFile = groupBy(definitions, ({ group }) => schemaFileOf(group));
  return new Map([...byFile].map(([file, some]) => [file, storeSchemas(some)]));
}

function storeSchemas(definitions: readonly KindDefinition[]): string {
  const positions = new Map<string, number>();
  const store = (schema: unknown): number => {
    const node = Object.fromEntries(Object.entries(mappingOf(schema)).filter(([key]) => !LEFT_OUT.includes(key)));
    for (const keyword of SCHEMA_KEYWORDS.filter((each) => isMapping(node[each]))) {
      node[keyword] = store(node[keyword]);
    }
    if (isMapping(node.properties)) {
      node.properties = Object.fromEntries(
        Object.entries(node.properties).map(([name, field]) => [name, store(field)]),
      );
    }
    // Required parameters are among the kind's facts already.
    const rules = listOf(node['x-kubernetes-validations'])
      .map(mappingOf)
      .filter((validation) => !requiredFieldOf(validation))
      .map(({ rule, optionalOldSelf }) => ({ rule, optionalOldSelf }));
    const text = JSON.stringify({ ...node, 'x-kubernetes-validations': rules.length ? rules : undefined });
    const position = positions.get(text) ?? positions.size;
    positions.set(text, position);
    return position;
  };
  const kinds = definitions.map((definition) => [
    groupKindKey(definition),
    definition.versions.map((version) => ({ ...version, schema: store(version.schema) })),
  ]);
  return `{"nodes":[${[...positions.keys()].join(',')}],"kinds":${JSON.stringify(Object.fromEntries(kinds))}}`;
}

if (require.main === module) {
  const [crds] = process.argv.slice(2);
  if (!crds) {
    console.error('usage: tsx scripts/generate-schemas.ts CRDS');
    process.exit(2);
  }
  const files = RELEASES.flatMap((release) => [...generateSchemas(release, crds)]);
  rmSync(SCHEMA_FOLDER, { recursive: true, force: true });
  mkdirSync(SCHEMA_FOLDER);
  for (const [file, text] of files) {
    writeFileSync(file, brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
  }
}
