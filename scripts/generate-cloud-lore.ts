/**
 * Writes data/cloud/<family>.jsonl from the tables that docs/catalog.md describes.
 *
 *     npx tsx scripts/generate-cloud-lore.ts TABLES
 */
import { readFileSync, writeFileSync } from 'fs';
import { join } from 'path';
import { GroupKind } from '../src/catalog/facts';
import { providerOf } from '../src/catalog/groups';
import { CloudLore, IdentityLore, Refusal, Rival } from '../src/catalog/lore/cloud-lore';
import { keyIn } from '../src/catalog/lore/kind-lore';
import { ProviderLore } from '../src/catalog/lore/lore';
import { BUILT_IN_PROVIDERS } from '../src/catalog/providers';
import { cloudFileOf } from '../src/catalog/stored/cloud';
import { writeGroupLines } from '../src/catalog/stored/group-lines';

/** A rule of two-writers.json. Its `other` is `GROUP/Kind`. */
type WritersRule = (Rival | { readonly type: 'singleton'; readonly other: string }) & { readonly joinRef?: string };

function kindOf(type: string): GroupKind {
  const [group, kind] = type.split('/');
  return { group, kind };
}

/** The text of a family's file. */
export function generateCloudLore(family: ProviderLore, folder: string): string {
  const table = <T>(name: string): Record<string, T | undefined> =>
    JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8'));
  const terraformNames = table<string | null>('terraform-names');
  const always = table<string[]>('replace-only');
  const sometimes = table<Record<string, Refusal>>('replace-only-notes');
  const deleteSettings = table<CloudLore['deleteSettings']>('delete-settings');
  const identities = table<IdentityLore>('identity');
  const writers = table<WritersRule[]>('two-writers');

  const loreOfType = (type: string): CloudLore => {
    const refusals = [
      ...(always[type] ?? []).map((field) => [field, 'always']),
      ...Object.entries(sometimes[type] ?? {}),
    ];
    // What is said of a block whose own fields are listed is only about whether the block is there.
    const isBlock = (field: string): boolean => refusals.some(([other]) => other.startsWith(`${field}.`));
    const replaceOnly = refusals.sort().map(([field, refusal]) => [field, isBlock(field) ? 'count' : refusal]);
    const rules = writers[type] ?? [];
    // A singleton's rule repeats the kind's key, and the CRD already says which reference fills `join`.
    const rivals = rules
      .filter((rule) => rule.type !== 'singleton')
      .map((rule) => ({ ...rule, other: keyIn(family, kindOf(rule.other)), joinRef: undefined }) as unknown as Rival);
    return {
      terraform: terraformNames[type] ?? undefined,
      replaceOnly: refusals.length ? Object.fromEntries(replaceOnly) : undefined,
      deleteSettings: deleteSettings[type],
      identity: { ...identities[type], ...(rivals.length < rules.length && { singleton: true }) },
      rivals: rivals.length ? rivals : undefined,
    };
  };

  const types = Object.keys(identities).filter((type) => providerOf(kindOf(type).group) === family);
  return writeGroupLines(types.map((type) => [kindOf(type).group, kindOf(type).kind, loreOfType(type)]));
}

if (require.main === module) {
  const [folder] = process.argv.slice(2);
  if (!folder) {
    console.error('usage: tsx scripts/generate-cloud-lore.ts TABLES');
    process.exit(2);
  }
  for (const provider of BUILT_IN_PROVIDERS.filter(({ family }) => family)) {
    writeFileSync(cloudFileOf(provider), generateCloudLore(provider, folder));
  }
}
