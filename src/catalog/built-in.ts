import { readFileSync } from 'fs';
import { join } from 'path';
import { GroupKind, PlainFacts } from './facts';
import { providerOf } from './groups';
import { ProviderLore } from './lore';
import { PACKAGE_ROOT } from './package-root';
import { restoreFacts, StoredFacts } from './stored-facts';

/** Where a provider's facts are: one line per kind, `[group, kind, facts]`, sorted. */
export function dataFileOf(provider: ProviderLore): string {
  return join(PACKAGE_ROOT, 'data', `${provider.name}.jsonl`);
}

const fileContents = new Map<ProviderLore, Buffer>();
const kindsByGroup = new Map<string, ReadonlyMap<string, StoredFacts>>();

/** The built-in facts of a kind. */
export function builtInFacts(kind: GroupKind): PlainFacts | undefined {
  const stored = kindsOf(kind.group).get(kind.kind);
  return stored && restoreFacts(kind, stored);
}

/** The kinds of a group that we have built-in facts for. */
export function builtInKinds(group: string): string[] {
  return [...kindsOf(group).keys()];
}

function kindsOf(group: string): ReadonlyMap<string, StoredFacts> {
  let kinds = kindsByGroup.get(group);
  if (!kinds) {
    kindsByGroup.set(group, (kinds = readGroup(group)));
  }
  return kinds;
}

/** Parses only the lines of one group, so that a small check pays for little. */
function readGroup(group: string): Map<string, StoredFacts> {
  const provider = providerOf(group);
  if (!provider) {
    return new Map();
  }

  let content = fileContents.get(provider);
  if (!content) {
    fileContents.set(provider, (content = readFileSync(dataFileOf(provider))));
  }
  const lineStart = `[${JSON.stringify(group)},`;
  const first = content.indexOf(lineStart);
  if (first < 0) {
    return new Map();
  }

  const lines = content.toString('utf8', first, content.indexOf('\n', content.lastIndexOf(lineStart))).split('\n');
  return new Map(lines.map((line) => JSON.parse(line).slice(1) as [string, StoredFacts]));
}
