import { splitApiVersion } from '../../catalog/groups';
import { pushTo } from '../collections/multimap';
import { COMPOSITE_LABEL, ENTRY_ANNOTATION } from '../keys';
import { Fields, fieldsOf, isFields, listOf, textOf } from '../manifest';
import { Identity, ModelObject } from '../model-object';
import { ObjectIndex } from '../object-index';
import { claimOf, composerOf } from '../views/owners';

/** What a snapshot shows of one composite resource or claim. */
export interface LiveComposite {
  /** The composite resource itself. For a claim, that is the one which Crossplane made of it. */
  readonly composite?: ModelObject;
  /** Its `compositionRef` and the like. */
  readonly settings: Fields;
  /** Its resources, by their names in the Composition. */
  readonly resources: ReadonlyMap<string, ModelObject>;
  /** Whether those are all the resources that it has. */
  readonly isWhole: boolean;
}

/** Whether an object of a snapshot is a composite resource or a claim, even if its XRD is not known. */
export function isLiveComposite({ role, spec }: ModelObject): boolean {
  const hasMachinery = isFields(spec.crossplane) || 'resourceRefs' in spec || 'compositionRef' in spec;
  return role === 'composite' || (role === 'other' && hasMachinery);
}

/** Links the composed objects of a snapshot to their composites, which may be in the snapshot or only in the input. */
export class LiveComposites {
  private readonly resourcesByOwner = new Map<string, ModelObject[]>();
  private readonly compositesByClaim = new Map<string, ModelObject>();
  private readonly represented = new Set<ModelObject>();

  constructor(
    private readonly snapshot: ObjectIndex,
    private readonly input: ObjectIndex,
  ) {
    for (const object of snapshot.declared) {
      const owner = this.ownerOf(object);
      const claim = isLiveComposite(object) ? this.find(identityIn(object.spec.claimRef)) : undefined;
      if (owner) {
        pushTo(this.resourcesByOwner, owner.key, object);
      }
      if (claim) {
        this.compositesByClaim.set(claim.key, object);
      }
      if (owner || claim || this.isNestedInInput(object)) {
        this.represented.add(object);
      }
    }
  }

  /** Whether the object enters the graph through a composite or a claim, and so needs no node of its own. */
  public isRepresented(object: ModelObject): boolean {
    return this.represented.has(object);
  }

  /** @param copy the snapshot's copy of the composite or claim, if it has one */
  public of(object: ModelObject, copy: ModelObject | undefined): LiveComposite | undefined {
    const { key } = copy ?? object;
    const composite = this.compositesByClaim.get(key) ?? (copy?.spec.resourceRef ? undefined : copy);
    const owned = this.resourcesByOwner.get(composite?.key ?? key) ?? [];
    const source = composite ?? copy;
    if (!source && !owned.length) {
      return undefined;
    }
    const settings = fieldsOf(source?.spec.crossplane ?? source?.spec);
    const names = new Set(owned.map(({ kind, name }) => `${kind}/${name}`));
    const references = listOf(settings.resourceRefs).map(fieldsOf);
    // One that is being deleted has lost its entry already, or will be made again.
    const current = owned.filter(({ metadata }) => !metadata.deletionTimestamp);
    return {
      composite,
      settings,
      resources: new Map(current.map((each) => [each.annotation(ENTRY_ANNOTATION) as string, each])),
      isWhole: references.length > 0 && references.every(({ kind, name }) => names.has(`${kind}/${name}`)),
    };
  }

  private ownerOf(object: ModelObject): ModelObject | undefined {
    const composer = composerOf(object);
    // The resources of a nested composite have the claim's labels too.
    const isTopLevel = composer?.name === object.label(COMPOSITE_LABEL);
    return composer && (this.find(composer) ?? (isTopLevel ? claimOf(this.input, object) : undefined));
  }

  /** A snapshot may lack the composites between a resource and a composite of the input. */
  private isNestedInInput(object: ModelObject): boolean {
    const top = composerOf(object) && object.label(COMPOSITE_LABEL);
    const namesakes = top ? [object.namespace, undefined].flatMap((place) => this.input.named(top, place)) : [];
    return namesakes.some(isLiveComposite) || claimOf(this.input, object) !== undefined;
  }

  private find(identity: Identity | undefined): ModelObject | undefined {
    const inIndex = (index: ObjectIndex): ModelObject | undefined =>
      identity && (index.find(identity) ?? index.find({ ...identity, namespace: undefined }));
    return inIndex(this.snapshot) ?? inIndex(this.input);
  }
}

function identityIn(reference: unknown): Identity | undefined {
  const { apiVersion, kind, name, namespace } = fieldsOf(reference);
  const { group } = splitApiVersion(String(apiVersion));
  return name ? { group, kind: String(kind), name: String(name), namespace: textOf(namespace) } : undefined;
}
