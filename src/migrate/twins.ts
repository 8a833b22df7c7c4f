import { GroupKind } from '../catalog/facts';
import { fieldOf, Schema } from '../catalog/schema';
import { ENGINES } from '../model/engines';
import { DELETION_ATTEMPT_ANNOTATION, IN_USE_LABEL, MUST_CREATE_LABEL } from '../model/keys';
import { Fields, listOf, Manifest } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { knownVersionsOf } from '../rules/schema/known-versions';

/** The kind that takes the place of a legacy kind in the namespaced API. */
export interface TwinKind extends GroupKind {
  readonly apiVersion: string;
  readonly specSchema: Schema;
}

/** Undefined if neither the built-in schemas nor the user's CRDs have one. */
export function twinKindOf(model: Model, { group: legacyGroup }: GroupKind, kind: string): TwinKind | undefined {
  const labels = legacyGroup.split('.');
  for (let position = labels.length - 1; position > 0; position--) {
    const group = [...labels.slice(0, position), 'm', ...labels.slice(position)].join('.');
    const [version] = knownVersionsOf(model, { group, kind })?.versions ?? [];
    const specSchema = fieldOf(version?.schema as Schema | undefined, 'spec');
    if (specSchema) {
      return { group, kind, apiVersion: `${group}/${version.name}`, specSchema };
    }
  }
  return undefined;
}

/** What controllers and engines record about one object, and what forbids a new object to adopt. */
const NOT_INHERITED: readonly (string | RegExp)[] = [
  MUST_CREATE_LABEL,
  DELETION_ATTEMPT_ANNOTATION,
  IN_USE_LABEL,
  /^crossplane\.io\/(external-create-|usage-details$)/,
  /^(upjet\.crossplane\.io\/|kubectl\.kubernetes\.io\/last-applied|argocd\.argoproj\.io\/tracking-id$)/,
];

/** The metadata of the object that replaces this one. */
export function twinMetadata(
  object: ModelObject,
  name: string,
  namespace: string | undefined,
  moreAnnotations: Fields = {},
): Fields {
  const isInherited = (key: string): boolean =>
    !NOT_INHERITED.some((each) => (typeof each === 'string' ? each === key : each.test(key)));
  const finalizers = ownFinalizersOf(object);
  return metadataWith(
    { name, ...(namespace && { namespace }), ...(finalizers.length > 0 && { finalizers }) },
    only(object.labels, isInherited),
    { ...only(object.annotations, isInherited), ...moreAnnotations },
  );
}

/** The finalizers in a manifest, other than those that Crossplane adds and removes by itself. */
export function ownFinalizersOf({ metadata }: ModelObject): string[] {
  return listOf(metadata.finalizers)
    .map(String)
    .filter((finalizer) => !/\bcrossplane\.io(\/|$)/.test(finalizer));
}

/**
 * An object that a later step removes, without the labels and annotations that would make an engine keep it.
 *
 * @param changes the fields to set in its spec, the annotations to add, and a label to take off
 */
export function readyForRemoval(
  object: ModelObject,
  changes: { spec?: Fields; annotations?: Fields; withoutLabel?: string },
): Manifest {
  const withoutKeeping = (block: 'labels' | 'annotations'): Fields => {
    const keeps = (key: string, value: unknown): boolean => {
      const manifest = { ...object.manifest, metadata: { [block]: { [key]: value } } };
      return ENGINES.some((engine) => engine.keeps(ModelObject.apart({ manifest, origin: {} }), 'prune'));
    };
    const entries = Object.entries(object[block]).flatMap(([key, value]) => {
      if (!keeps(key, value)) {
        return [[key, value]];
      }
      // Argo CD has all its sync options in one annotation.
      const others = String(value)
        .split(',')
        .filter((option) => !keeps(key, option));
      return others.length ? [[key, others.join(',').trim()]] : [];
    });
    return Object.fromEntries(entries);
  };
  const labels = only(withoutKeeping('labels'), (key) => key !== changes.withoutLabel);
  const metadata = metadataWith(object.metadata, labels, { ...withoutKeeping('annotations'), ...changes.annotations });
  return { ...object.manifest, metadata, spec: { ...object.spec, ...changes.spec } };
}

/** This name, or if an object has it, the first like it that none has. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 1; isTaken(free); count++) {
    free = `${name}-migrated${count > 1 ? `-${count}` : ''}`;
  }
  return free;
}

function only(fields: Fields, accepts: (key: string) => boolean): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => accepts(key)));
}

function metadataWith(metadata: Fields, labels: Fields, annotations: Fields): Fields {
  const blocks: Fields = { labels, annotations };
  return only({ ...metadata, ...blocks }, (key) => !(key in blocks) || Object.keys(blocks[key] as Fields).length > 0);
}
