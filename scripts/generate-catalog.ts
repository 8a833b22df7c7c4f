/**
 * Writes the built-in catalogue, data/<provider>.jsonl.
 *
 *     npx tsx scripts/generate-catalog.ts CRDS EXTERNAL_NAMES
 *
 * CRDS has a folder of CRD files for each provider in src/catalog/providers, from the release named there.
 * EXTERNAL_NAMES is a JSON file that lists, for aws, gcp and azure, the kinds (`ec2/VPC`) whose controller defaults
 * the external name to metadata.name (`nameIsExternalName`) and those for which it does not (`providerSetsExternalName`).
 * For any other provider, the `naming` in its lore says so.
 */
import { readdirSync, readFileSync, writeFileSync } from 'fs';
import { join } from 'path';
import { loadAll } from 'js-yaml';
import { dataFileOf } from '../src/catalog/built-in';
import { KindDefinition, readDefinition } from '../src/catalog/definitions';
import { GroupKind, groupKindKey, Naming } from '../src/catalog/facts';
import { loreOf } from '../src/catalog/lore/kind-lore';
import { ProviderLore } from '../src/catalog/lore/lore';
import { BUILT_IN_PROVIDERS } from '../src/catalog/providers';
import { readFacts } from '../src/catalog/read-facts';
import { writeGroupLines } from '../src/catalog/stored/group-lines';
import { storeFacts } from '../src/catalog/stored-facts';

interface NamingLists {
  readonly version?: string;
  readonly nameIsExternalName: readonly string[];
  readonly providerSetsExternalName: readonly string[];
}

const NO_LISTS: NamingLists = { nameIsExternalName: [], providerSetsExternalName: [] };

/** The text of a provider's data file. */
export function generateCatalog(provider: ProviderLore, crds: string, externalNames: string): string {
  const lists: NamingLists = JSON.parse(readFileSync(externalNames, 'utf8'))[provider.name] ?? NO_LISTS;
  if (lists.version !== undefined && lists.version !== provider.version) {
    throw new Error(
      `${externalNames} describes ${provider.name} ${lists.version}, but src/catalog/providers names ${provider.version}`,
    );
  }
  const folder = join(crds, provider.name);
  const definitions = readdirSync(folder).flatMap((file) =>
    loadAll(readFileSync(join(folder, file), 'utf8')).flatMap(readDefinition),
  );
  const defined = new Set(definitions.map(groupKindKey));
  const exists = (kind: GroupKind): boolean => defined.has(groupKindKey(kind));

  return writeGroupLines(
    definitions.map((definition) => [
      definition.group,
      definition.kind,
      storeFacts(readFacts(definition, loreOf(definition).naming ?? namingOf(definition, lists), exists)),
    ]),
  );
}

function namingOf({ group, kind }: KindDefinition, lists: NamingLists): Naming {
  const name = `${group.split('.')[0]}/${kind}`;
  if (lists.nameIsExternalName.includes(name)) {
    return 'name';
  }
  return lists.providerSetsExternalName.includes(name) ? 'provider' : 'unknown';
}

if (require.main === module) {
  const [crds, externalNames] = process.argv.slice(2);
  if (!externalNames) {
    console.error('usage: tsx scripts/generate-catalog.ts CRDS EXTERNAL_NAMES');
    process.exit(2);
  }
  for (const provider of BUILT_IN_PROVIDERS) {
    writeFileSync(dataFileOf(provider), generateCatalog(provider, crds, externalNames));
  }
}
