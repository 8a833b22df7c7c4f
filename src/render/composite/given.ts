import { generatedName } from './composed-object';
import { labelOf } from './observed-composite';
import { groupBy } from '../../model/collections/multimap';
import { ENTRY_ANNOTATION } from '../../model/keys';
import { Origin, textOf } from '../../model/manifest';
import { Model } from '../../model/model';
import { keyOf, ModelObject } from '../../model/model-object';
import { claimOf, composerOf } from '../../model/views/owners';

/** The composed objects that are in the input already, as in the output of `crossplane render`. */
export class GivenObjects {
  /** The composites that own such objects and are not in the input themselves. */
  public readonly absentOwners: readonly ModelObject[];
  private readonly byOwner: Map<string, ModelObject[]>;
  private readonly all: ReadonlySet<ModelObject>;

  constructor(model: Model, objects: readonly ModelObject[]) {
    const absent = new Set<ModelObject>();
    this.byOwner = groupBy(objects, (object) => {
      const identity = composerOf(object);
      // `crossplane render` leaves out the namespace of a composite that has none in its file.
      const owner =
        identity &&
        (model.index.find(identity) ??
          model.index.find({ ...identity, namespace: undefined }) ??
          // The input seldom has the composite that Crossplane makes for a claim, so the claim stands for it.
          claimOf(model.index, object));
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
