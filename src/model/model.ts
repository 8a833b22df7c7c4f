import { groupBy } from './collections/multimap';
import { Composed, Rendering } from './composed';
import { Guards } from './deletion/guards';
import { Edge, readEdges } from './edges';
import { Guard } from './keys';
import type { Live } from './live/live';
import { Manifest, SourceDocument } from './manifest';
import { ModelObject, Role } from './model-object';
import { ObjectIndex } from './object-index';
import { EdgesWithSelections, Selection } from './selections';
import { Unseen } from './sources/unseen';
import { Managed } from './views/managed';
import { UsageLink } from './views/usages';
import { Catalog } from '../catalog/catalog';

export interface ModelOptions {
  /** Facts about kinds. Definitions in the input are added to it. Default: the built-in catalogue. */
  readonly catalog?: Catalog;
  /** Guards that are installed from elsewhere, for every object. */
  readonly assumedGuards?: readonly Guard[];
  /** Whether a Composition that cannot be rendered in this process goes to `crossplane render`. Default: false. */
  readonly external?: boolean;
  /** What a snapshot shows of the cluster. Give its `outsiders` among the documents. */
  readonly live?: Live;
  /** Set by `withComposed` of src/render, on a model that has the composed objects. */
  readonly composed?: Composed;
}

const DEFINITION_KINDS: readonly string[] = [
  'CustomResourceDefinition',
  'ManagedResourceDefinition',
  'CompositeResourceDefinition',
];

export function isDefinition({ kind }: Manifest): boolean {
  return DEFINITION_KINDS.includes(kind);
}

/** A set of manifests and the graph of what needs what. Everything else in the library reads this. */
export class Model {
  public readonly catalog: Catalog;
  public readonly index: ObjectIndex;
  /** The objects of the input, in its order. Of several with one identity, only the first. */
  public readonly objects: readonly ModelObject[];
  public readonly resources: readonly Managed[];
  // Most of a check's time would go into dozens of rules each looping over every resource. So a rule about one feature
  // loops over one of these shorter lists.
  /** The resources that write `managementPolicies`. */
  public readonly resourcesWithPolicies: readonly Managed[];
  /** The resources with a reference, a selector or a Secret. */
  public readonly linkingResources: readonly Managed[];
  /** The resources whose manifests have annotations. */
  public readonly annotatedResources: readonly Managed[];
  public readonly usages: readonly UsageLink[];
  /** All edges but those that `selections` stand for. They may end, and start, at objects that are not declared. */
  public readonly edges: readonly Edge[];
  public readonly selections: readonly Selection[];
  public readonly guards: Guards;
  /** What each composite resource and claim makes. Empty until src/render has added the composed objects. */
  public readonly renderings: readonly Rendering[];

  private readonly byRole: Map<Role, ModelObject[]>;
  private readonly managedByObject: Map<ModelObject, Managed>;
  private readonly usagesByTarget: Map<ModelObject, UsageLink[]>;
  private readonly outgoing: EdgesWithSelections;
  private readonly incoming: EdgesWithSelections;

  constructor(
    documents: readonly SourceDocument[],
    public readonly options: ModelOptions = {},
  ) {
    const definitions = documents.map(({ manifest }) => manifest).filter(isDefinition);
    const catalog = options.catalog ?? Catalog.builtIn();
    this.catalog = definitions.length ? catalog.withDefinitions(definitions) : catalog;
    this.index = new ObjectIndex(documents, this.catalog, options.composed !== undefined);
    this.objects = this.index.inInputOrder;
    this.byRole = groupBy(this.index.declared, ({ role }) => role);
    this.resources = this.withRole('managed').map(
      (object) => new Managed(object, this.index, options.live?.copyOf(object)),
    );
    this.resourcesWithPolicies = this.resources.filter(({ object }) => object.spec.managementPolicies !== undefined);
    this.linkingResources = this.resources.filter(
      ({ references, secrets, connectionSecret }) => references[0] ?? secrets[0] ?? connectionSecret,
    );
    this.annotatedResources = this.resources.filter(({ object }) => object.hasAnnotations);
    this.managedByObject = new Map(this.resources.map((resource) => [resource.object, resource]));
    this.usages = this.withRole('usage').map((object) => new UsageLink(object, this.index));
    this.usagesByTarget = groupBy(this.usages, (usage) => (usage.blocks ? usage.of.target : undefined));
    this.renderings = options.composed ? this.index.declared.flatMap((object) => this.renderingOf(object) ?? []) : [];
    ({ edges: this.edges, selections: this.selections } = readEdges(
      this.index,
      this.resources,
      this.usages,
      options.composed?.renderings,
    ));
    this.outgoing = new EdgesWithSelections(
      groupBy(this.edges, ({ from }) => from),
      this.selections,
      'from',
    );
    this.incoming = new EdgesWithSelections(
      groupBy(this.edges, ({ to }) => to),
      this.selections,
      'to',
    );
    this.guards = new Guards(this.withRole('other'), options.assumedGuards ?? []);
  }

  /** What a snapshot shows of the cluster, if one was given. */
  public get live(): Live | undefined {
    return this.options.live;
  }

  /** The declared objects with this role, by key. */
  public withRole(role: Role): readonly ModelObject[] {
    return this.byRole.get(role) ?? [];
  }

  /** The object as a managed resource, if it is a declared one. */
  public managed(object: ModelObject): Managed | undefined {
    return this.managedByObject.get(object);
  }

  /** A managed resource as a snapshot has it, with what the provider or a person has added to its manifest. */
  public asInCluster(object: ModelObject): Managed | undefined {
    const copy = this.managed(object)?.inCluster;
    // An index of its own keeps what the copy refers to out of this graph.
    return copy && new Managed(copy, new ObjectIndex([], this.catalog));
  }

  /** What the object makes, if it is a composite resource or a claim. */
  public renderingOf(object: ModelObject): Rendering | undefined {
    return this.options.composed?.renderings.get(object);
  }

  /** The same input with sample composites, for the Compositions that have none. They are rendered on first use. */
  public get samples(): Model | undefined {
    return this.options.composed?.samples();
  }

  /** The output of Compositions that could not be rendered. */
  public get unseen(): readonly Unseen[] {
    return this.options.composed?.unseen() ?? [];
  }

  /** The edges to what this object needs. */
  public needs(object: ModelObject): readonly Edge[] {
    return this.outgoing.allAt(object);
  }

  /** The edges from what needs this object. */
  public neededBy(object: ModelObject): readonly Edge[] {
    return this.incoming.allAt(object);
  }

  /** Like `needs`, without the references that `selections` stand for. It is cheap to ask of every object. */
  public edgesFrom(object: ModelObject): readonly Edge[] {
    return this.outgoing.singleAt(object);
  }

  /** Like `neededBy`, without the references that `selections` stand for. */
  public edgesTo(object: ModelObject): readonly Edge[] {
    return this.incoming.singleAt(object);
  }

  /** The Usages that really block this object's deletion. */
  public usagesOf(object: ModelObject): readonly UsageLink[] {
    return this.usagesByTarget.get(object) ?? [];
  }

  /** The managed resources that use this config. */
  public usersOf(config: ModelObject): Managed[] {
    return this.neededBy(config)
      .filter(({ kind }) => kind === 'config')
      .map(({ from }) => this.managed(from) as Managed);
  }
}
