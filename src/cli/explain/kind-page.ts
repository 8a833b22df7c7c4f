import { builtInFacts, builtInGroups, builtInKinds } from '../../catalog/built-in';
import { GroupKind, groupKindKey } from '../../catalog/facts';
import { legacyGroupOf, namespacedGroupOf, providerOf, typeOf } from '../../catalog/groups';
import { DELETE_EFFECTS, DeleteEffect, Refusal, REFUSALS, Rival } from '../../catalog/lore/cloud-lore';
import { keyIn, kindAt, loreOf } from '../../catalog/lore/kind-lore';
import { KindLore, ProviderLore } from '../../catalog/lore/lore';
import { builtInVersions, releaseName } from '../../catalog/stored/schemas';
import { groupBy } from '../../model/collections/multimap';
import { listed } from '../../rules/wording';

export function allBuiltInKinds(): GroupKind[] {
  return builtInGroups().flatMap((group) => builtInKinds(group).map((kind) => ({ group, kind })));
}

/** The built-in kinds that a name fits: `Kind`, `Kind.GROUP` with the start of a group, or `GROUP[/VERSION]/Kind`. */
export function kindsNamed(name: string): GroupKind[] {
  const parts = name.toLowerCase().split('/');
  const [wanted, start = ''] = parts.length > 1 ? [parts[parts.length - 1], parts[0]] : parts[0].split(/\.(.*)/);
  const fits = allBuiltInKinds().filter(
    ({ group, kind }) => kind.toLowerCase() === wanted && (!start || `${group}.`.startsWith(`${start}.`)),
  );
  // A kind and its twin in the other generation are one answer, and the namespaced one comes first.
  return [...groupBy(fits, typeOf).values()].map(
    (twins) => twins.find(({ group }) => group.includes('.m.')) ?? twins[0],
  );
}

/** What is built in about a kind, as Markdown. */
export function kindPage(kind: GroupKind): string {
  const provider = providerOf(kind.group) as ProviderLore;
  const lore = loreOf(kind);
  const sections: [string, string[]][] = [
    ['Kind', overviewOf(kind, provider, lore)],
    ['Fields that cannot change', refusalsOf(lore)],
    ['When it is deleted', deletionOf(lore)],
    ['When two objects are one external resource', identityOf(lore)],
    ['Other writers', writersOf(kind, provider, lore)],
    [
      'References',
      (builtInFacts(kind)?.references ?? []).map(
        ({ path, target }) => `${path}${target ? `: ${groupKindKey(target)}` : ''}`,
      ),
    ],
  ];
  const body = sections
    .filter(([, lines]) => lines.length)
    .map(([title, lines]) => `\n## ${title}\n\n${lines.map((line) => `- ${line}\n`).join('')}`);
  return `# ${groupKindKey(kind)}\n\nFields are named from below spec.forProvider.\n${body.join('')}`;
}

function all(items: readonly unknown[]): string {
  return listed(items, items.length);
}

function overviewOf(kind: GroupKind, provider: ProviderLore, { terraform }: KindLore): string[] {
  const facts = builtInFacts(kind);
  const versions = builtInVersions(kind) ?? [];
  const legacyGroup = legacyGroupOf(kind.group);
  const twin = { ...kind, group: legacyGroup === kind.group ? namespacedGroupOf(legacyGroup) : legacyGroup };
  const required = facts?.requiredByVersion.get(versions[0]?.name)?.map(({ field }) => field) ?? [];
  return [
    `As of ${releaseName(provider)}, it is ${facts?.namespaced ? 'namespaced' : 'cluster-scoped'}.`,
    `Versions: ${all(versions.map(({ name, deprecated }) => (deprecated ? `${name} (deprecated)` : name)))}.`,
    builtInFacts(twin) && `In the other API generation it is ${groupKindKey(twin)}.`,
    terraform && `It wraps the Terraform resource ${terraform}.`,
    facts?.naming === 'name' && 'Its external name defaults to metadata.name.',
    facts?.naming === 'provider' && 'The provider sets its external name.',
    required.length > 0 && `To create or update, it needs ${all(required)}.`,
  ].filter((line) => typeof line === 'string');
}

function refusalsOf({ replaceOnly = {}, rotation }: KindLore): string[] {
  const byRefusal = groupBy(Object.keys(replaceOnly), (field) => replaceOnly[field]);
  const lines = (Object.keys(REFUSALS) as Refusal[]).flatMap((refusal) =>
    (byRefusal.get(refusal) ?? []).map((field) => `${field}: ${REFUSALS[refusal]}`),
  );
  return [
    ...lines,
    ...(rotation?.fields ?? []).map((field) => `${field}: Can be changed only while ${rotation?.parameter} is set.`),
  ];
}

function deletionOf({ deleteSettings = {}, withChildren, dataIn, replicaOf }: KindLore): string[] {
  const settings = Object.entries(deleteSettings).flatMap(([field, setting]) =>
    (Object.keys(DELETE_EFFECTS) as DeleteEffect[]).flatMap((effect) => {
      const values = setting[effect]?.map((value) => (value === setting.default ? `${value} (the default)` : value));
      const unless = effect === 'blocks' && setting.unless ? `, unless ${setting.unless} is set` : '';
      return values ? `If ${field} is ${values.join(' or ')}, ${DELETE_EFFECTS[effect]}${unless}.` : [];
    }),
  );
  return [
    ...settings,
    replicaOf && `With ${replicaOf} it is a replica, and no final snapshot is taken.`,
    withChildren === 'refuses' && 'The cloud refuses the delete while other resources are in it or attached to it.',
    withChildren === 'deletes-them' && 'The resources in it are deleted with it.',
    dataIn && `Its data is in ${all(dataIn)}.`,
  ].filter((line) => typeof line === 'string');
}

function identityOf({ identity: { withName, key, global } = {} }: KindLore): string[] {
  const same = (fields: readonly string[]): string =>
    `They have the same ${all(global ? fields : ['account', ...fields])}.`;
  return [...(withName ? [same(['external name', ...withName])] : []), ...(key ? [same(key)] : [])];
}

function writersOf(kind: GroupKind, provider: ProviderLore, { autoscaled }: KindLore): string[] {
  const own = keyIn(provider, kind);
  // A pair is listed on one side only.
  const pairs = allBuiltInKinds()
    .filter(({ group }) => providerOf(group) === provider && legacyGroupOf(group) === group)
    .flatMap((owner) => (loreOf(owner).rivals ?? []).map((rival) => ({ owner: keyIn(provider, owner), rival })))
    .filter(({ owner, rival }) => owner === own || rival.other === own);
  const nameOf = (key: string): string => kindAt(provider, key).kind;
  return [
    ...pairs.map(({ owner, rival }) => describeRival(nameOf(owner), nameOf(rival.other), rival)),
    ...(autoscaled ? [`With ${autoscaled.by}, an autoscaler sets ${autoscaled.size}.`] : []),
  ];
}

function describeRival(owner: string, other: string, rival: Rival): string {
  switch (rival.type) {
    case 'inline':
    case 'scaled':
      return `${other} also writes ${all(rival.fields)} of ${owner}.`;
    case 'authoritative':
      return `${owner} removes what ${other} adds.`;
    case 'same':
      return `${owner} and ${other} can stand for the same external resource.`;
    default:
      return `${owner} and ${other} can overwrite each other's rules.`;
  }
}
