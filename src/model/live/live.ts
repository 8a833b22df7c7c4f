import { isLiveComposite, LiveComposite, LiveComposites } from './composites';
import { Catalog } from '../../catalog/catalog';
import { GroupKind, groupKindKey } from '../../catalog/facts';
import { isKubernetesGroup } from '../../catalog/groups';
import { loreOf } from '../../catalog/lore/kind-lore';
import { groupBy } from '../collections/multimap';
import { hasPlaceholder, SourceDocument } from '../manifest';
import { isDefinition } from '../model';
import { Identity, keyOf, ModelObject, Role } from '../model-object';
import { ObjectIndex } from '../object-index';
import { Coverage } from '../sources/coverage';

/** Objects with these roles, or of these kinds, are nodes of the graph even if only the cluster has them. */
const NODE_ROLES: readonly Role[] = ['managed', 'config', 'usage', 'provider', 'composition'];
const NODE_KINDS: readonly string[] = [
  'CompositeResourceDefinition.apiextensions.crossplane.io',
  'EnvironmentConfig.apiextensions.crossplane.io',
  'ManagedResourceActivationPolicy.apiextensions.crossplane.io',
  'Function.pkg.crossplane.io',
  'ValidatingAdmissionPolicy.admissionregistration.k8s.io',
  'ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io',
];

/**
 * What a snapshot adds to the model of one cluster. The manifests say what is wanted, so the snapshot never replaces an
 * object of the input. It answers questions about that object's copy, and supplies the objects that the input lacks.
 */
export class Live {
  /** The objects that only the cluster has. They join every revision of the input, since no change there removes them. */
  public readonly outsiders: readonly SourceDocument[];
  /** Whether a plan is being made, so that an outsider is known not to be something that the change removes. */
  public readonly knowsRemovals: boolean;

  private readonly snapshot: ObjectIndex;
  private readonly input: ObjectIndex;
  private readonly composites: LiveComposites;
  private readonly byType: Map<string, ModelObject[]>;
  /** The objects of the input that have a placeholder in their name, by kind. */
  private readonly templated: Map<string, ModelObject[]>;
  /** The kinds of which the input has an object whose name or namespace is filled in later. */
  private readonly vagueKinds: ReadonlySet<string>;
  private readonly addsUnknownObjects: boolean;

  /**
   * @param documents the snapshot's objects, without the values of Secrets
   * @param revisions the input: one revision, or the two of a plan
   */
  constructor(
    documents: readonly SourceDocument[],
    public readonly coverage: Coverage,
    revisions: readonly (readonly SourceDocument[])[],
    catalog: Catalog,
  ) {
    const written = revisions.flat();
    const xrds = documents.filter(({ manifest }) => manifest.kind === 'CompositeResourceDefinition');
    const known = catalog.withDefinitions([...xrds, ...written].map(({ manifest }) => manifest).filter(isDefinition));
    const marked = documents.map(({ manifest, origin: { file, line } }) => ({
      manifest,
      origin: { file, line, live: true },
    }));
    this.snapshot = new ObjectIndex(marked, known);
    this.input = new ObjectIndex(written, known);
    this.knowsRemovals = revisions.length > 1;
    this.composites = new LiveComposites(this.snapshot, this.input);
    this.byType = groupBy(this.snapshot.declared, groupKindKey);
    this.templated = groupBy(
      this.input.declared.filter(({ name }) => hasPlaceholder(name)),
      groupKindKey,
    );
    this.vagueKinds = new Set(this.input.declared.filter(isVague).map(groupKindKey));
    this.outsiders = this.snapshot.declared
      .filter((object) => isNode(object) && !this.composites.isRepresented(object) && !this.mayBeInInput(object))
      .map(({ manifest, origin }) => ({ manifest, origin }));
    this.addsUnknownObjects = this.input.declared.some((object) => installsObjects(object) && !this.copyOf(object));
  }

  /** Whether the snapshot has every managed resource, composite, config and Usage that the cluster has. */
  public get showsAllUsers(): boolean {
    const { unknownBecause, unlisted } = this.coverage;
    return unknownBecause === undefined && unlisted.every(({ group }) => isKubernetesGroup(group));
  }

  /** The cluster's copy of an object. One whose manifest leaves the namespace open has a copy only if its name is unique. */
  public copyOf(object: Identity & Partial<Pick<ModelObject, 'namespaced'>>): ModelObject | undefined {
    const exact = this.snapshot.find(object);
    if (exact || object.namespace || object.namespaced === false) {
      return exact;
    }
    const namesakes = this.snapshot.inAnyNamespace(object);
    return namesakes.length === 1 ? namesakes[0] : undefined;
  }

  /** The cluster's copy of an object that the input names and does not declare, if that copy is going to stay. */
  public keptElsewhere(object: Identity): ModelObject | undefined {
    const copy = this.copyOf(object);
    return copy && !copy.metadata.deletionTimestamp && !this.mayBeInInput(copy) ? copy : undefined;
  }

  /** Whether the cluster is known to lack an object that the input names, and nothing in the input may yet make it. */
  public lacks(object: Identity & Partial<Pick<ModelObject, 'namespaced'>>): boolean {
    const isIdentified = !hasPlaceholder(keyOf(object)) && (object.namespace !== undefined || !object.namespaced);
    return isIdentified && this.showsAllOf(object) && !this.copyOf(object);
  }

  /** Whether the snapshot and the input together show every object of this kind that the cluster is going to have. */
  public showsAllOf(type: GroupKind): boolean {
    return this.coverage.covers(type) && !this.addsUnknownObjects && !this.vagueKinds.has(groupKindKey(type));
  }

  /** The snapshot's objects of one kind, whether or not the input has them too. */
  public ofType(type: GroupKind): readonly ModelObject[] {
    return this.byType.get(groupKindKey(type)) ?? [];
  }

  /** What the snapshot shows of a composite resource or claim, and of its resources. */
  public compositeOf(object: ModelObject): LiveComposite | undefined {
    return this.composites.of(object, this.copyOf(object));
  }

  /** Whether the snapshot shows an object to be a composite resource or a claim, as it may be without an XRD. */
  public isComposite(object: ModelObject): boolean {
    const copy = this.copyOf(object);
    return copy ? isLiveComposite(copy) : this.compositeOf(object) !== undefined;
  }

  private mayBeInInput(copy: ModelObject): boolean {
    const mayBe = ({ name, namespace }: ModelObject): boolean =>
      mayBecome(name, copy.name) && (namespace === undefined || mayBecome(namespace, copy.namespace ?? ''));
    return (
      this.input.inAnyNamespace(copy).some(mayBe) || (this.templated.get(groupKindKey(copy))?.some(mayBe) ?? false)
    );
  }
}

/** Secrets and Namespaces are left out: the graph has a node for each one that matters, and `copyOf` finds the rest. */
function isNode(object: ModelObject): boolean {
  return NODE_ROLES.includes(object.role) || NODE_KINDS.includes(groupKindKey(object)) || isLiveComposite(object);
}

function isVague({ key, namespace, namespaced }: ModelObject): boolean {
  return hasPlaceholder(key) || (namespaced !== false && namespace === undefined);
}

/** Whether a name with placeholders can become this one. Only the text before the first placeholder is compared. */
function mayBecome(written: string, actual: string): boolean {
  return hasPlaceholder(written) ? actual.startsWith(written.split(/[$<{]/)[0]) : written === actual;
}

/** A package or a Helm release brings objects that no manifest shows. */
function installsObjects(object: ModelObject): boolean {
  const isPackage = object.group === 'pkg.crossplane.io' && object.kind === 'Configuration';
  return isPackage || object.kind === 'HelmRelease' || (object.role === 'managed' && Boolean(loreOf(object).delivers));
}
