import { Classifier } from './classify';
import { groupBy, pushTo } from './collections/multimap';
import { Fields, fieldsOf, Manifest, scalarText, SourceDocument } from './manifest';
import { Classification, Identity, keyOf, ModelObject } from './model-object';
import { Catalog } from '../catalog/catalog';
import { GroupKind, groupKindKey } from '../catalog/facts';
import { configGroupCandidates } from '../catalog/groups';
import { memoized } from '../catalog/memoized';

/** Finds objects by identity, by name and by label, each in constant time. */
export class ObjectIndex {
  /** The objects of the input, in its order. Of several with one identity, only the first. */
  public readonly inInputOrder: ModelObject[] = [];
  /** The same objects by key, so that what is derived from them does not depend on the order of files or charts. */
  public readonly declared: readonly ModelObject[];
  /** Objects that are named but not in the input. */
  public readonly undeclared: ModelObject[] = [];
  /** For an identity that is declared more than once: the first declaration, and the later ones. */
  public readonly repeats = new Map<ModelObject, ModelObject[]>();

  private readonly classifier: Classifier;
  private readonly byKey = new Map<string, ModelObject>();
  private byName?: Map<string, ModelObject[]>;
  private byKindAndName?: Map<string, ModelObject[]>;
  private kindsByProvider?: Map<string, ModelObject[]>;
  private byProviderAndName?: Map<string, ModelObject[]>;
  private byKind?: Map<string, ModelObject[]>;
  private readonly labelsOfKind = memoized((kind: string) => indexLabels(this.byKind?.get(kind) ?? []));
  private byComposite?: Map<ModelObject, ModelObject[]>;
  private readonly selections = new Map<string, readonly ModelObject[]>();

  constructor(documents: readonly SourceDocument[], catalog: Catalog, sharesNodes = false) {
    this.classifier = new Classifier(
      catalog,
      documents.map(({ manifest }) => manifest),
    );
    for (const document of documents) {
      // A node of another model is taken as it is, so that a composed object and its composite stay linked.
      const isNode = sharesNodes && document instanceof ModelObject;
      const object = isNode ? document : new ModelObject(document, this.classify(document.manifest), true);
      const first = object.name ? this.byKey.get(object.key) : undefined;
      if (first) {
        pushTo(this.repeats, first, object);
      } else {
        this.byKey.set(object.key, object);
        this.inInputOrder.push(object);
      }
    }
    this.declared = [...this.inInputOrder].sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
  }

  public classify(manifest: Manifest): Classification {
    return this.classifier.classify(manifest);
  }

  public get(key: string): ModelObject | undefined {
    return this.byKey.get(key);
  }

  /** The declared object with this identity. The namespace is ignored if the kind is cluster-scoped. */
  public find(identity: Identity): ModelObject | undefined {
    const exact = this.byKey.get(keyOf(identity));
    if (exact) {
      return exact.declared ? exact : undefined;
    }
    const clusterWide = this.byKey.get(keyOf({ group: identity.group, kind: identity.kind, name: identity.name }));
    return clusterWide?.declared && clusterWide.namespaced === false ? clusterWide : undefined;
  }

  /** The node with this identity: the declared object, or else one that stands in for it. */
  public node(identity: Identity, version = 'v1'): ModelObject {
    const known = this.byKey.get(keyOf(identity)) ?? this.find(identity);
    if (known) {
      return known;
    }
    const { group, kind, namespace, name } = identity;
    const manifest = { apiVersion: group ? `${group}/${version}` : version, kind, metadata: { name, namespace } };
    const standIn = new ModelObject({ manifest, origin: {} }, this.classifier.classify(manifest), false);
    const sameWithoutNamespace = this.byKey.get(standIn.key);
    if (sameWithoutNamespace) {
      return sameWithoutNamespace;
    }
    this.byKey.set(standIn.key, standIn);
    this.undeclared.push(standIn);
    return standIn;
  }

  /** Whether a kind is namespaced. Undefined if we do not know it. */
  public scopeOf(apiVersion: string, kind: string): boolean | undefined {
    return this.classifier.classify({ apiVersion, kind }).namespaced;
  }

  /** The declared objects with this name in this namespace, or in none, of any kind. */
  public named(name: string, namespace: string | undefined): readonly ModelObject[] {
    this.byName ??= groupBy(this.declared, (object) => `${object.namespace ?? ''}/${object.name}`);
    return this.byName.get(`${namespace ?? ''}/${name}`) ?? [];
  }

  /**
   * The one declared kind of managed resource with this name, in lower case, that belongs to the same provider as this
   * group.
   */
  public siblingKind(group: string, lowerCaseKind: string): GroupKind | undefined {
    if (!this.kindsByProvider) {
      const kinds = new Map(
        this.declared
          .filter(({ role }) => role === 'managed')
          .map((object) => [`${object.group}/${object.kind}`, object]),
      );
      this.kindsByProvider = groupBy(
        [...kinds.values()],
        (object) => `${providerOf(object.group)}/${object.kind.toLowerCase()}`,
      );
    }
    const kinds = this.kindsByProvider.get(`${providerOf(group)}/${lowerCaseKind}`);
    return kinds?.length === 1 ? { group: kinds[0].group, kind: kinds[0].kind } : undefined;
  }

  /** The declared managed resources with this name in this namespace that belong to the same provider as this group. */
  public siblings(group: string, name: string, namespace: string | undefined): readonly ModelObject[] {
    this.byProviderAndName ??= groupBy(this.declared, (object) =>
      object.role === 'managed' ? `${providerOf(object.group)}/${object.namespace}/${object.name}` : undefined,
    );
    return this.byProviderAndName.get(`${providerOf(group)}/${namespace}/${name}`) ?? [];
  }

  /** The declared objects with this kind and name, in any namespace. */
  public inAnyNamespace({ group, kind, name }: Identity): readonly ModelObject[] {
    this.byKindAndName ??= groupBy(this.declared, (object) => `${object.group}/${object.kind}/${object.name}`);
    return this.byKindAndName.get(`${group}/${kind}/${name}`) ?? [];
  }

  /**
   * The declared objects that a selector in `source` matches. With `matchControllerRef`, a composed one sees only its
   * siblings.
   */
  public selectFor(
    source: ModelObject,
    type: GroupKind,
    namespace: string | undefined,
    selector: Fields,
  ): readonly ModelObject[] {
    const labels = fieldsOf(selector.matchLabels);
    if (!source.composed || selector.matchControllerRef !== true) {
      return this.select(type, namespace, labels);
    }
    this.byComposite ??= groupBy(this.declared, ({ composed }) => composed?.composite);
    return (this.byComposite.get(source.composed.composite) ?? []).filter(
      (sibling) =>
        sibling.kind === type.kind &&
        sibling.group === type.group &&
        Object.entries(labels).every(([key, value]) => sibling.label(key) === scalarText(value)),
    );
  }

  /** The declared objects that a label selector matches. The namespace is ignored if the kind is cluster-scoped. */
  public select(
    { group, kind }: GroupKind,
    namespace: string | undefined,
    matchLabels: Fields,
  ): readonly ModelObject[] {
    const wanted = Object.entries(matchLabels).map(([key, value]) => [key, scalarText(value) ?? '']);
    const cacheKey = JSON.stringify([group, kind, namespace, wanted]);
    let matches = this.selections.get(cacheKey);
    if (!matches) {
      this.byKind ??= groupBy(this.declared, groupKindKey);
      const byLabel = this.labelsOfKind(groupKindKey({ group, kind }));
      const suffixes = ['', ...wanted.map(([key, value]) => `${key}=${value}`)];
      matches = [namespace ?? '', CLUSTER_WIDE].flatMap((scope) =>
        suffixes
          .map((suffix) => byLabel.get(`${scope}/${suffix}`) ?? [])
          .reduce((shortest, list) => (list.length < shortest.length ? list : shortest))
          .filter((object) => wanted.every(([key, value]) => object.label(key) === value)),
      );
      this.selections.set(cacheKey, matches);
    }
    return matches;
  }
}

const CLUSTER_WIDE = '*';

function providerOf(group: string): string {
  return configGroupCandidates(group).reduce((shortest, next) => (next.length < shortest.length ? next : shortest));
}

function indexLabels(objects: readonly ModelObject[]): Map<string, ModelObject[]> {
  const byLabel = new Map<string, ModelObject[]>();
  for (const object of objects) {
    const scope = object.namespaced === false ? CLUSTER_WIDE : (object.namespace ?? '');
    const prefix = `${scope}/`;
    pushTo(byLabel, prefix, object);
    for (const key of Object.keys(object.labels)) {
      pushTo(byLabel, `${prefix}${key}=${object.label(key)}`, object);
    }
  }
  return byLabel;
}
