import { likelyMeant } from './wording';
import { legacyGroupOf } from '../catalog/groups';
import { groupBy } from '../model/collections/multimap';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { Managed } from '../model/views/managed';

/** With more candidates than this, a similar name is probably chance, and comparing them all would be quadratic. */
export const MOST_NEIGHBOURS = 200;

/** The neighbour that this name is probably a misspelling of. */
export function similarlyNamed<T extends { readonly name: string }>(
  name: string,
  neighbours: readonly T[],
): T | undefined {
  if (neighbours.length > MOST_NEIGHBOURS) {
    return undefined;
  }
  const names = neighbours.map((each) => each.name);
  const meant = likelyMeant(name, names);
  return neighbours.find((each) => each.name === meant);
}

/** Finds the declared object that a dangling name was probably meant for. */
export class NearMisses {
  private byKindAndName?: Map<string, ModelObject[]>;
  private unusedByPlace?: Map<string, ModelObject[]>;
  private byPlaceAndExternalName?: Map<string, Managed[]>;

  constructor(private readonly model: Model) {}

  /**
   * An object of the same name in another namespace, API generation or group. Otherwise, an unused one of the same kind
   * and namespace with a similar name.
   */
  public of(missing: ModelObject): ModelObject | undefined {
    this.byKindAndName ??= groupBy(this.model.index.declared, ({ kind, name }) => `${kind}/${name}`);
    const namesakes = this.byKindAndName.get(`${missing.kind}/${missing.name}`)?.slice(0, MOST_NEIGHBOURS) ?? [];
    // One of them has no namespace, so the tool that applies the manifests may still put both in the same one.
    if (namesakes.some(({ group, namespace }) => group === missing.group && (!namespace || !missing.namespace))) {
      return undefined;
    }
    const namesake =
      namesakes.find(({ group }) => legacyGroupOf(group) === legacyGroupOf(missing.group)) ?? namesakes[0];
    if (namesake) {
      return namesake;
    }

    this.unusedByPlace ??= groupBy(this.model.index.declared, (object) =>
      this.model.neededBy(object).length ? undefined : placeOf(object),
    );
    return similarlyNamed(missing.name, this.unusedByPlace.get(placeOf(missing)) ?? []);
  }

  /** The object whose external name is the missing name. A reference does not find an object by its external name. */
  public byExternalName(missing: ModelObject): ModelObject | undefined {
    this.byPlaceAndExternalName ??= groupBy(
      this.model.resources,
      ({ object, writtenExternalName }) => writtenExternalName && `${placeOf(object)}/${writtenExternalName}`,
    );
    return this.byPlaceAndExternalName.get(`${placeOf(missing)}/${missing.name}`)?.[0].object;
  }
}

function placeOf({ group, kind, namespace }: ModelObject): string {
  return `${group}/${kind}/${namespace}`;
}
