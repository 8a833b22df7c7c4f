import { generatedName } from './composed-object';
import { CLAIM_LABELS, labelOf } from './observed-composite';
import { splitApiVersion } from '../../catalog/groups';
import { ENTRY_ANNOTATION } from '../../model/keys';
import { Fields, fieldsOf, listOf, Origin, textOf } from '../../model/manifest';
import { Model } from '../../model/model';
import { Identity, keyOf, ModelObject } from '../../model/model-object';
import { groupBy } from '../../model/collections/multimap';

/** The composed objects that are in the input already, as in the output of `crossplane render`. */
export class GivenObjects {
  /** The composites that own such objects and are not in the input themselves. */
  public readonly absentOwners: readonly ModelObject[];
  private readonly byOwner: Map<string, ModelObject[]>;
  private readonly all: ReadonlySet<ModelObject>;

  constructor(model: Model, objects: readonly ModelObject[]) {
    const absent = new Set<ModelObject>();
    this.byOwner = groupBy(objects, (object) => {
      const identity = controllerOf(object);
      // `crossplane render` leaves out the namespace of a composite that has none in its file.
      const owner =
        identity &&
        (model.index.find(identity) ??
          model.index.find({ ...identity, namespace: undefined }) ??
          claimOf(model, object));
      // A named object without its composite is an export, which stands for itself.
      if (!identity || owner || object.name) {
        return owner?.key;
      }
      absent.add(model.index.get(keyOf(identity)) ?? model.index.node(identity));
      return keyOf(identity);
    });
    this.absentOwners = [...absent];
    this.all = new Set([...this.byOwner.values()].flat());
  }

  public has(object: ModelObject): boolean {
    return this.all.has(object);
  }

  /** The composite's objects as composed nodes, or undefined if the input has none. */
  public of(composite: ModelObject, earlier: readonly ModelObject[] = []): ModelObject[] | undefined {
    return this.byOwner.get(composite.key)?.map((object) => {
      const entry = object.annotation(ENTRY_ANNOTATION) as string;
      const prefix = textOf(object.metadata.generateName) ?? `${composite.name}-`;
      const existing = earlier.find(({ composed }) => composed?.entry === entry);
      const name = existing?.name ?? (object.name || generatedName(prefix, `${labelOf(composite)}.${entry}`));
      const { file, line, unit, constructPath } = object.origin;
      const origin: Origin = {
        file,
        line,
        unit,
        constructPath,
        composed: { composite, entry, pattern: entry },
        lineOf: (path) => object.origin.lineOf?.(path),
      };
      return new ModelObject(
        { manifest: { ...object.manifest, metadata: { ...object.metadata, name } }, origin },
        object,
        true,
      );
    });
  }
}

/** The input seldom has the composite that Crossplane makes for a claim, so the claim stands for it. */
function claimOf(model: Model, object: ModelObject): ModelObject | undefined {
  const [name, namespace] = CLAIM_LABELS.map((label) => object.label(label));
  const claims = name ? model.index.named(name, namespace).filter(({ role }) => role === 'composite') : [];
  return claims.length === 1 && claims[0].group === controllerOf(object)?.group ? claims[0] : undefined;
}

function controllerOf(object: ModelObject): Identity | undefined {
  const owner: Fields | undefined = object.annotation(ENTRY_ANNOTATION)
    ? listOf(object.metadata.ownerReferences)
        .map(fieldsOf)
        .find(({ controller }) => controller === true)
    : undefined;
  const { group } = splitApiVersion(String(owner?.apiVersion));
  return owner && { group, kind: String(owner.kind), name: String(owner.name), namespace: object.namespace };
}
