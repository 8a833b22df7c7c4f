import { readFileSync } from 'fs';
import { join } from 'path';
import { GroupKind, PlainFacts } from './facts';
import { legacyGroupOf } from './groups';
import { PACKAGE_ROOT } from './package-root';
import { restoreFacts, StoredFacts } from './stored-facts';

/** A provider release whose facts ship with the library. */
export interface BuiltInProvider {
  /** Also the name of its file in data/. */
  readonly name: string;
  readonly repository: string;
  readonly version: string;
  /** Its groups are this one and those below it, in both generations. */
  readonly rootGroup: string;
}

export const BUILT_IN_PROVIDERS: readonly BuiltInProvider[] = [
  { name: 'aws', repository: 'crossplane-contrib/provider-upjet-aws', version: 'v2.6.0', rootGroup: 'aws.upbound.io' },
  { name: 'gcp', repository: 'crossplane-contrib/provider-upjet-gcp', version: 'v3.0.0', rootGroup: 'gcp.upbound.io' },
  {
    name: 'azure',
    repository: 'crossplane-contrib/provider-upjet-azure',
    version: 'v2.7.0',
    rootGroup: 'azure.upbound.io',
  },
  {
    name: 'kubernetes',
    repository: 'crossplane-contrib/provider-kubernetes',
    version: 'v1.2.1',
    rootGroup: 'kubernetes.crossplane.io',
  },
  { name: 'helm', repository: 'crossplane-contrib/provider-helm', version: 'v1.4.0', rootGroup: 'helm.crossplane.io' },
  { name: 'sql', repository: 'crossplane-contrib/provider-sql', version: 'v0.16.0', rootGroup: 'sql.crossplane.io' },
];

/** Where a provider's facts are: one line per kind, `[group, kind, facts]`, sorted. */
export function dataFileOf(provider: BuiltInProvider): string {
  return join(PACKAGE_ROOT, 'data', `${provider.name}.jsonl`);
}

const fileContents = new Map<BuiltInProvider, Buffer>();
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
  const dotted = `.${legacyGroupOf(group)}`;
  const provider = BUILT_IN_PROVIDERS.find(({ rootGroup }) => dotted.endsWith(`.${rootGroup}`));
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
