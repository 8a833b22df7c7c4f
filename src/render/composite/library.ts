import { CompositeDefinition, isXrd, readXrd } from './definition';
import { fieldOf, Schema } from '../../catalog/schema';
import { groupBy, pushTo } from '../../model/collections/multimap';
import { compareTexts } from '../../model/collections/pair';
import { Fields, fieldsOf, scalarText } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Composition } from '../composition';
import { ResourceRequirement } from '../function';
import { unknownValue } from '../unknown';

/** Finds what a composite resource is rendered with: its XRD, its Compositions, Functions, and the objects that they ask for. */
export class Library {
  /** The objects of the input, with every copy of one that several environments declare. */
  public readonly objects: readonly ModelObject[];
  public readonly compositions: readonly ModelObject[];
  public readonly functions: readonly ModelObject[];

  private readonly xrds = new Map<string, ModelObject[]>();
  private readonly compositionsByType: Map<string, ModelObject[]>;
  private byType?: Map<string, ModelObject[]>;

  /** @param earlier the library of the earlier revision of a plan */
  constructor(
    public readonly model: Model,
    private readonly earlier?: Library,
  ) {
    this.objects = [...model.objects, ...[...model.index.repeats.values()].flat()];
    this.compositions = this.objects.filter(({ role }) => role === 'composition').sort(byKeyAndFile);
    this.functions = model.objects.filter(({ group, kind }) => kind === 'Function' && group === 'pkg.crossplane.io');
    this.compositionsByType = groupBy(this.compositions, (object) => typeKey(Composition.of(object).type));
    for (const xrd of this.objects.filter(isXrd).sort(byKeyAndFile)) {
      const { group, kind, claimKind } = readXrd(xrd);
      for (const name of claimKind ? [kind, claimKind] : [kind]) {
        pushTo(this.xrds, typeKey({ group, kind: name }), xrd);
      }
    }
  }

  /** The same in an order that does not depend on that of the files. */
  public get sorted(): ModelObject[] {
    return [...this.objects].sort(byKeyAndFile);
  }

  /** One copy of each object, whatever the order of the input. */
  public oneOfEach(): ModelObject[] {
    return this.model.objects.map(
      (first) => [first, ...(this.model.index.repeats.get(first) ?? [])].sort(byKeyAndFile)[0],
    );
  }

  /** Whether a Composition in the input is for this object's kind. */
  public hasCompositionFor(object: ModelObject): boolean {
    return this.compositionsByType.has(typeKey(object));
  }

  /** The definition of a kind of composite resource or claim. */
  public definitionOf(type: Composition['type'], near: ModelObject): CompositeDefinition | undefined {
    const xrds = this.xrds.get(typeKey(type));
    if (xrds) {
      return readXrd(nearest(xrds, near));
    }
    const { group, kind, version } = type;
    const specSchema = fieldOf(this.model.catalog.schemaOf(group, kind, version) as Schema | undefined, 'spec');
    if (!specSchema) {
      return undefined;
    }
    const modernScope = this.model.catalog.factsOf(group, kind)?.namespaced ? 'Namespaced' : 'Cluster';
    const scope = fieldOf(specSchema, 'crossplane') ? modernScope : 'LegacyCluster';
    return { group, kind, version, scope, specSchema };
  }

  /** The Compositions for a kind of composite resource, by name. */
  public compositionsFor(type: { group: string; kind: string }, near: ModelObject): ModelObject[] {
    return nearestOfEach(this.compositionsByType.get(typeKey(type)) ?? [], near);
  }

  /** The objects that a step asks for, by name. Undefined if there are none here, unless the change removes them. */
  public lookUp(requirement: ResourceRequirement, near: ModelObject): Fields[] | undefined {
    const found = this.select(requirement, near);
    const isKnown = found.length > 0 || Boolean(this.earlier?.select(requirement, near).length);
    return isKnown ? found.map((object) => this.withLiveStatus(object)) : undefined;
  }

  private withLiveStatus(object: ModelObject): Fields {
    const status = this.model.live?.copyOf(object)?.manifest.status;
    return status ? { ...withoutSecrets(object), status } : withoutSecrets(object);
  }

  private select(
    { apiVersion, kind, namespace, matchName, matchLabels }: ResourceRequirement,
    near: ModelObject,
  ): ModelObject[] {
    this.byType ??= groupBy(this.objects, typeKey);
    const group = apiVersion.slice(0, Math.max(apiVersion.lastIndexOf('/'), 0));
    const fits = (object: ModelObject): boolean =>
      (!namespace || (object.namespace ?? namespace) === namespace) &&
      (matchName === undefined ? hasLabels(object, matchLabels ?? {}) : object.name === matchName);
    const { live, index } = this.model;
    // A snapshot's ConfigMaps, Secrets and composed resources are no objects of the input, but a step can read them.
    const others = live
      ?.ofType({ group, kind })
      .filter((each) => fits(each) && !index.find(each) && live.keptElsewhere(each));
    const own = (this.byType.get(typeKey({ group, kind })) ?? []).filter(fits);
    return nearestOfEach(own.concat(others ?? []).sort(byKeyAndFile), near);
  }
}

/** A step could copy a Secret's value into any field, or into a message, and from there it would be printed. */
function withoutSecrets({ role, manifest, namespace, name }: ModelObject): Fields {
  if (role !== 'secret') {
    return manifest;
  }
  const { data, stringData, ...rest } = manifest;
  const keys = Object.keys({ ...fieldsOf(data), ...fieldsOf(stringData) });
  return {
    ...rest,
    data: Object.fromEntries(keys.map((key) => [key, unknownValue(`Secret.${namespace}.${name}.${key}`)])),
  };
}

export function hasLabels(object: ModelObject, labels: Fields): boolean {
  return Object.entries(labels).every(([key, value]) => object.label(key) === scalarText(value));
}

function typeKey({ group, kind }: { group: string; kind: string }): string {
  return `${group}/${kind}`;
}

function byKeyAndFile(left: ModelObject, right: ModelObject): number {
  return compareTexts(left.key, right.key) || compareTexts(left.origin.file ?? '', right.origin.file ?? '');
}

function nearestOfEach(objects: readonly ModelObject[], near: ModelObject): ModelObject[] {
  return objects.length < 2
    ? [...objects]
    : Array.from(groupBy(objects, ({ key }) => key).values(), (copies) => nearest(copies, near));
}

/** Of the copies of one object, that whose path has the most folders in common with another object's: `prod` goes with `prod`. */
export function nearest(copies: readonly ModelObject[], near: ModelObject): ModelObject {
  if (copies.length === 1) {
    return copies[0];
  }
  const stepsOf = (object: ModelObject): string[] => (object.delivered.origin.file ?? '').split(/[\\/]/);
  const wanted = new Set(stepsOf(near));
  const score = (object: ModelObject): number =>
    stepsOf(object).reduce((sum, step) => sum + (wanted.has(step) ? 1 : -0.01), 0);
  return copies.reduce((best, copy) => (score(copy) > score(best) ? copy : best));
}
