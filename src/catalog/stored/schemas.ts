import { existsSync, readFileSync } from 'fs';
import { join } from 'path';
import { VersionDefinition } from '../definitions';
import { GroupKind, groupKindKey } from '../facts';
import { legacyGroupOf, providerOf } from '../groups';
import { ProviderLore } from '../lore/lore';
import { PACKAGE_ROOT } from '../package-root';
import { Schema } from '../schema';

/** A release whose schemas are built in. */
export type Release = Pick<ProviderLore, 'name' | 'repository' | 'version'>;

export const CROSSPLANE_RELEASE: Release = {
  name: 'crossplane',
  repository: 'crossplane/crossplane',
  version: 'v2.3.4',
};
const CROSSPLANE_GROUP = /^(apiextensions|ops|pkg|protection)\.crossplane\.io$/;

/** One file for each API group and its namespaced twin, as Brotli-compressed JSON. */
export const SCHEMA_FOLDER = join(PACKAGE_ROOT, 'data', 'schemas');

/** A schema in which each schema below it is replaced by its position in `StoredSchemas.nodes`. */
export interface StoredNode extends Schema {
  readonly properties?: Readonly<Record<string, number>>;
}

/** The contents of a file. Versions and generations repeat most of their schemas, so each part is stored once. */
export interface StoredSchemas {
  readonly nodes: readonly StoredNode[];
  /** By `groupKindKey`. */
  readonly kinds: Readonly<Record<string, readonly (Omit<VersionDefinition, 'schema'> & { schema: number })[]>>;
}

/** The keywords, besides `properties`, whose value is a schema. */
export const SCHEMA_KEYWORDS = ['items', 'additionalProperties'] as const;

/** The release that the built-in schemas of a group come from. */
export function releaseOf(group: string): Release | undefined {
  return CROSSPLANE_GROUP.test(group) ? CROSSPLANE_RELEASE : providerOf(group);
}

/** `provider-upjet-aws v2.6.0`. */
export function releaseName({ repository, version }: Release): string {
  return `${repository.slice(repository.indexOf('/') + 1)} ${version}`;
}

export function schemaFileOf(group: string): string {
  return join(SCHEMA_FOLDER, `${legacyGroupOf(group)}.json.br`);
}

const readers = new Map<string, (key: string) => VersionDefinition[] | undefined>();
const versionsByKind = new Map<string, readonly VersionDefinition[] | undefined>();

/** The served versions of a built-in kind, the storage version first. A group's file is read on first use. */
export function builtInVersions(kind: GroupKind): readonly VersionDefinition[] | undefined {
  // The group becomes part of a path.
  if (!releaseOf(kind.group) || !/^[a-z0-9.]+$/.test(kind.group)) {
    return undefined;
  }
  const key = groupKindKey(kind);
  if (!versionsByKind.has(key)) {
    const file = schemaFileOf(kind.group);
    const read = readers.get(file) ?? readerOf(file);
    readers.set(file, read);
    versionsByKind.set(key, read(key));
  }
  return versionsByKind.get(key);
}

function readerOf(file: string): (key: string) => VersionDefinition[] | undefined {
  if (!existsSync(file)) {
    return () => undefined;
  }
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most commands need no schema
  const { brotliDecompressSync } = require('node:zlib') as typeof import('node:zlib');
  const { nodes, kinds }: StoredSchemas = JSON.parse(brotliDecompressSync(readFileSync(file)).toString());
  const restored: Schema[] = [];
  const restore = (position: number): Schema => {
    if (!restored[position]) {
      const node = nodes[position];
      const schema: Record<string, unknown> = { ...node };
      for (const keyword of SCHEMA_KEYWORDS) {
        if (typeof node[keyword] === 'number') {
          schema[keyword] = restore(node[keyword]);
        }
      }
      if (node.properties) {
        schema.properties = Object.fromEntries(
          Object.entries(node.properties).map(([name, at]) => [name, restore(at)]),
        );
      }
      restored[position] = schema;
    }
    return restored[position];
  };
  return (key) => kinds[key]?.map((version) => ({ ...version, schema: restore(version.schema) }));
}
