import { pushTo } from './collections/multimap';
import type { Rendering } from './composed';
import { FieldPath, listOf, textOf, valueAt } from './manifest';
import { ModelObject } from './model-object';
import { ObjectIndex } from './object-index';
import { resolvedTargets } from './parameters/parameters';
import { edgesOf, MOST_SINGLE_EDGES, Selection, Selector } from './selections';
import { ClusterFinder, clusterFinder } from './sources/clusters';
import { secretsOfConfig } from './views/config-secrets';
import { connectionSecretOf, Managed } from './views/managed';
import { providersServing } from './views/packages';
import { UsageLink } from './views/usages';
import { providerOf, splitApiVersion } from '../catalog/groups';
import { loreOf } from '../catalog/lore/kind-lore';

export type EdgeKind =
  | 'config' // a managed resource, to its provider config
  | 'credentials' // a config, to a Secret it reads
  | 'writer' // a Secret, to the object that produces it
  | 'cluster' // a resource that only fetches a cluster's credentials, to that cluster
  | 'namespace'
  | 'provider' // a managed resource or config, to the Provider that serves its kind
  | 'secret' // a managed resource, to a Secret it reads
  | 'reference'
  | 'usage' // a Usage's `by`, to its `of`
  | 'definition' // an object, to the CRD or XRD of its kind
  | 'composition' // a composite resource, to a Composition that may build it
  | 'composes' // a composite resource, to each object that it composes
  | 'runtime-config'; // a Provider, to its DeploymentRuntimeConfig

/** `from` needs `to`: it cannot finish deleting, or not without retries, once `to` is gone. */
export interface Edge {
  readonly from: ModelObject;
  readonly to: ModelObject;
  readonly kind: EdgeKind;
  /**
   * What happens if `to` is deleted first. `strands`: `from` can never finish deleting. `retries`: the provider only
   * has to retry.
   */
  readonly strength: 'strands' | 'retries';
  /** The field of `from` that makes the link, if one does. */
  readonly field?: FieldPath;
}

const CONFIG_FIELD: FieldPath = ['spec', 'providerConfigRef'];

/** Reads every edge out of the objects, in time linear in objects plus edges. A selection counts as one edge. */
export function readEdges(
  index: ObjectIndex,
  resources: readonly Managed[],
  usages: readonly UsageLink[],
  renderings?: ReadonlyMap<ModelObject, Rendering>,
): { edges: Edge[]; selections: Selection[] } {
  const edges: Edge[] = [];
  const add: AddEdge = (from, to, kind, strength, field) => {
    if (to && to !== from) {
      edges.push({ from, to, kind, strength, field });
    }
  };
  const findCluster = clusterFinder(resources);
  const selectorsByTargets: SelectorsByTargets = new Map();
  for (const resource of resources) {
    addResourceEdges(resource, index, findCluster, add, selectorsByTargets);
  }
  const selections: Selection[] = [];
  for (const [targets, selectors] of selectorsByTargets) {
    if (selectors.length > MOST_SINGLE_EDGES) {
      selections.push({ selectors, targets });
    } else {
      edgesOf({ selectors, targets }).forEach((edge) => edges.push(edge));
    }
  }
  for (const { blocks, by, of } of usages) {
    if (blocks && by?.target) {
      add(by.target, of.target, 'usage', 'strands');
    }
  }
  for (const object of index.declared) {
    if (object.role === 'config') {
      for (const { name, namespace, path } of secretsOfConfig(object)) {
        add(object, index.node({ group: '', kind: 'Secret', namespace, name }), 'credentials', 'strands', path);
      }
    }
    if (object.composed) {
      add(index.node(object.composed.composite), object, 'composes', 'retries');
    }
    const produced = secretProducedBy(object, index);
    if (produced) {
      add(produced, object, 'writer', 'strands');
    }
  }
  addPackageEdges(index, add);
  addDefinitionEdges(index, add, renderings);
  for (const object of [...index.declared, ...index.undeclared]) {
    if (object.namespace) {
      add(object, index.node({ group: '', kind: 'Namespace', name: object.namespace }), 'namespace', 'strands');
    }
  }
  return { edges, selections };
}

/** The index gives one and the same list to all selectors that are alike. */
type SelectorsByTargets = Map<readonly ModelObject[], Selector[]>;

type AddEdge = (
  from: ModelObject,
  to: ModelObject | undefined,
  kind: EdgeKind,
  strength: Edge['strength'],
  field?: FieldPath,
) => void;

function addResourceEdges(
  resource: Managed,
  index: ObjectIndex,
  findCluster: ClusterFinder,
  add: AddEdge,
  selectorsByTargets: SelectorsByTargets,
): void {
  const { object, config, references, secrets } = resource;
  add(object, config, 'config', 'strands', CONFIG_FIELD);
  const cluster = loreOf(object).fetchesCredentialsOf;
  for (const reference of references) {
    const targets = resolvedTargets(reference);
    if (!cluster && targets.length > MOST_SINGLE_EDGES) {
      pushTo(selectorsByTargets, targets, { from: object, field: reference.path });
      continue;
    }
    for (const target of targets) {
      if (cluster) {
        add(object, target, 'cluster', 'strands', reference.path);
      } else {
        add(object, target, 'reference', 'retries', reference.path);
      }
    }
  }
  if (cluster && !references.some((reference) => resolvedTargets(reference).length)) {
    add(object, findCluster(resource), 'cluster', 'strands');
  }

  for (const { secret, path } of secrets) {
    add(object, secret, 'secret', providerOf(object.group)?.readsSecretsToDelete ? 'strands' : 'retries', path);
  }

  listOf(object.spec.references).forEach((entry, position) => {
    const target = valueAt(entry, 'dependsOn') ?? valueAt(entry, 'patchesFrom');
    const name = textOf(valueAt(target, 'name'));
    if (!name) {
      return;
    }
    const { group, version } = splitApiVersion(textOf(valueAt(target, 'apiVersion')) ?? object.apiVersion);
    const identity = {
      group,
      kind: textOf(valueAt(target, 'kind')) ?? object.kind,
      namespace: textOf(valueAt(target, 'namespace')),
      name,
    };
    add(object, index.node(identity, version), 'reference', 'retries', ['spec', 'references', position]);
  });
}

/** The Secret that an object owns, and that is garbage-collected with it. */
function secretProducedBy(object: ModelObject, index: ObjectIndex): ModelObject | undefined {
  // A composite whose XRD is not in the input has no role, but the field tells.
  if (object.spec.writeConnectionSecretToRef) {
    return connectionSecretOf(object, index);
  }
  const secret = (name: string): ModelObject =>
    index.node({ group: '', kind: 'Secret', namespace: object.namespace, name });
  if (object.kind === 'SealedSecret' && object.group === 'bitnami.com') {
    return secret(object.name);
  }
  if (
    object.kind === 'ExternalSecret' &&
    object.group === 'external-secrets.io' &&
    (valueAt(object.spec, 'target', 'creationPolicy') ?? 'Owner') === 'Owner'
  ) {
    return secret(textOf(valueAt(object.spec, 'target', 'name')) ?? object.name);
  }
  return undefined;
}

function addPackageEdges(index: ObjectIndex, add: AddEdge): void {
  const providers = index.declared.filter((object) => object.role === 'provider');
  if (!providers.length) {
    return;
  }
  const byGroup = new Map<string, readonly ModelObject[]>();
  for (const object of index.declared) {
    if (object.role !== 'managed' && object.role !== 'config') {
      continue;
    }
    if (!byGroup.has(object.group)) {
      byGroup.set(object.group, providersServing(providers, object.group));
    }
    for (const provider of byGroup.get(object.group) ?? []) {
      add(object, provider, 'provider', 'strands');
    }
  }
  for (const provider of providers) {
    const name = textOf(valueAt(provider.spec, 'runtimeConfigRef', 'name')) ?? 'default';
    add(
      provider,
      index.find({ group: 'pkg.crossplane.io', kind: 'DeploymentRuntimeConfig', name }),
      'runtime-config',
      'retries',
      ['spec', 'runtimeConfigRef'],
    );
  }
}

function addDefinitionEdges(index: ObjectIndex, add: AddEdge, renderings?: ReadonlyMap<ModelObject, Rendering>): void {
  const definitions = new Map<string, ModelObject>();
  for (const definition of index.declared.filter((object) => object.role === 'definition')) {
    for (const names of ['names', 'claimNames']) {
      definitions.set(
        `${textOf(definition.spec.group)}/${textOf(valueAt(definition.spec, names, 'kind'))}`,
        definition,
      );
    }
  }
  if (!definitions.size && !renderings) {
    return;
  }
  for (const object of index.declared) {
    add(object, definitions.get(`${object.group}/${object.kind}`), 'definition', 'strands');
    for (const composition of renderings?.get(object)?.choice?.candidates ?? []) {
      add(object, index.find(composition), 'composition', 'retries');
    }
  }
}
