import { Kubectl } from './kubectl';
import { GroupKind } from '../../catalog/facts';
import { isKubernetesGroup, splitApiVersion } from '../../catalog/groups';
import { Unlisted } from '../../model/sources/coverage';
import { CommandError } from '../command-error';

/** A kind that the cluster can list. */
export interface ServedKind extends GroupKind {
  /** As kubectl takes it, and as its CRD is named: `buckets.s3.aws.m.upbound.io`. */
  readonly resource: string;
  readonly categories: readonly string[];
}

export interface Discovery {
  readonly kinds: readonly ServedKind[];
  /** The groups whose server did not say which kinds they have. */
  readonly unlisted: readonly Unlisted[];
}

const PARTIAL_DISCOVERY = 'unable to retrieve the complete list of server APIs';
const CROSSPLANE_CATEGORIES = ['crossplane', 'managed', 'composite', 'claim'];
const CORE_GROUPS = /^(apiextensions|pkg|protection|ops|secrets)\.crossplane\.io$/;

/** Asks the cluster for its kinds, in one call. */
export async function discover(kubectl: Kubectl): Promise<Discovery> {
  const lines: string[] = [];
  const result = await kubectl.run(['api-resources', '--verbs=list', '--output=wide'], (line) => lines.push(line));
  const partial = result.complaints.find((line) => line.includes(PARTIAL_DISCOVERY));
  if ((!result.ok && !partial) || lines.length < 2) {
    throw kubectl.failure(result);
  }
  // Kubernetes' own add-ons, such as the metrics server, are often down and never serve anything of Crossplane's.
  const unlisted = Array.from(partial?.matchAll(/[:,] ([a-z0-9.-]+)\/v\w+: /g) ?? [], ([, group]) => group)
    .filter((group) => !isKubernetesGroup(group))
    .map((group) => ({ group, reason: 'its API server is not available' }));
  return { kinds: parseTable(lines), unlisted };
}

/** Cells may be empty, so columns are found by where their headings start. */
function parseTable([heading, ...rows]: readonly string[]): ServedKind[] {
  const columns = [...heading.matchAll(/\S+\s*/g)];
  const cellOf = (title: string): ((row: string) => string) => {
    const position = columns.findIndex(([text]) => text.trim() === title);
    if (position < 0) {
      throw new CommandError(`kubectl api-resources printed no ${title} column; snapshot needs kubectl 1.26 or later`);
    }
    return (row) => row.slice(columns[position].index, columns[position + 1]?.index).trim();
  };
  const [name, apiVersion, kind, categories] = ['NAME', 'APIVERSION', 'KIND', 'CATEGORIES'].map(cellOf);
  return rows.map((row) => {
    const { group } = splitApiVersion(apiVersion(row));
    const resource = group ? `${name(row)}.${group}` : name(row);
    return { group, kind: kind(row), resource, categories: categories(row).match(/[\w.-]+/g) ?? [] };
  });
}

/** Whether a snapshot has all objects of this kind. */
export function isWanted(served: ServedKind): boolean {
  // There is one for each kind of every provider, schema and all. Those in use are fetched by name.
  if (served.kind === 'ManagedResourceDefinition') {
    return false;
  }
  return isOfProvider(served) || isComposite(served) || CORE_GROUPS.test(served.group) || isSecretOrNamespace(served);
}

/** Whether this is a kind of managed resource, of config or of config usage. */
export function isOfProvider(served: ServedKind): boolean {
  const isCrossplanes =
    served.categories.some((category) => CROSSPLANE_CATEGORIES.includes(category)) ||
    /^(Cluster)?ProviderConfig(Usage)?$/.test(served.kind);
  return isCrossplanes && !isComposite(served) && !CORE_GROUPS.test(served.group);
}

function isComposite({ categories }: ServedKind): boolean {
  return categories.includes('composite') || categories.includes('claim');
}

function isSecretOrNamespace({ group, kind }: ServedKind): boolean {
  return group === '' && ['Secret', 'Namespace'].includes(kind);
}
