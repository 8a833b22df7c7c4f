import { EntryOrigin, generatedName, Owner } from './composed-object';
import { labelOf } from './observed-composite';
import { Task } from './task';
import { isUnderProviderDomain } from '../../catalog/groups';
import { isAlwaysSampled, isSample, Remark } from '../../model/composed';
import { Fields, hasPlaceholder, Manifest, textOf, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { scopeOf } from '../../model/scope';
import { Outcome } from '../pipeline/pipeline';
import { mapLeaves } from '../pipeline/values';
import { isUnknown, unknownValue } from '../unknown';

/**
 * The node of the graph for one entry of a pipeline's result.
 *
 * @param old the object that the entry has in the cluster already
 */
export function nodeOf(task: Task, outcome: Outcome, entry: string, owner: Owner, old?: ModelObject): ModelObject {
  const resource = withoutGuesses(task, outcome, outcome.resources.get(entry) as Fields);
  const object = objectOf(task, outcome, entry, owner.complete(entry, resource, old));
  return old ? object : apartFromOtherSamples(task, object);
}

/** A template prints `<no value>` for what it does not find. If we may have withheld that value, it is unknown. */
function withoutGuesses({ composite, pipeline, definition }: Task, { gaps }: Outcome, resource: Fields): Fields {
  const hasTemplate = pipeline.composition.steps.some(({ input }) => input.kind === 'GoTemplate');
  if (!hasTemplate || (definition && !isSample(composite) && !gaps.length && !pipeline.state.isReadByTemplate)) {
    return resource;
  }
  // Few resources have such a value, and looking is far cheaper than copying.
  if (!/<no value>|<nil>/.test(JSON.stringify(resource))) {
    return resource;
  }
  const missing = unknownValue('missing');
  return mapLeaves(resource, (leaf) =>
    typeof leaf === 'string' ? leaf.replace(/<no value>|%!s\(<nil>\)|<nil>/g, () => missing) : leaf,
  ) as Fields;
}

function objectOf(
  { composite, definition, pipeline, library }: Task,
  outcome: Outcome,
  entry: string,
  manifest: Manifest,
): ModelObject {
  const { composition } = pipeline;
  const step = outcome.makers.get(entry);
  const incomplete = outcome.gaps.length > 0 || (!definition && !step?.listsResources);
  const pattern = composition.patternOf(entry, composite.name);
  const origin = new EntryOrigin(
    { composite, composition: composition.object, entry, pattern, incomplete },
    composition,
    step,
  );
  let classification = library.model.index.classify(manifest);
  if (
    definition?.scope === 'Namespaced' &&
    classification.namespaced === false &&
    !isClusterScoped(manifest, classification)
  ) {
    // The scope was only a guess, and a namespaced composite makes namespaced resources.
    classification = { ...classification, namespaced: true };
  }
  const lacksNamespace = !definition && classification.namespaced && !valueAt(manifest, 'metadata', 'namespace');
  if (lacksNamespace) {
    const metadata = { ...(manifest.metadata as Fields), namespace: composite.namespace ?? unknownValue('namespace') };
    return new ModelObject({ manifest: { ...manifest, metadata }, origin }, classification, true);
  }
  return new ModelObject({ manifest, origin }, classification, true);
}

/** Samples share one model, though they would never share a cluster, so a fixed name must not make two of them one object. */
function apartFromOtherSamples({ sampleKeys, library }: Task, object: ModelObject): ModelObject {
  if (!sampleKeys?.has(object.key) && !(sampleKeys && library.model.index.find(object))) {
    sampleKeys?.add(object.key);
    return object;
  }
  const metadata = { ...object.metadata, name: generatedName(object.name, labelOf(object)) };
  return new ModelObject({ manifest: { ...object.manifest, metadata }, origin: object.origin }, object, true);
}

function isClusterScoped(manifest: Manifest, { facts, role }: Pick<ModelObject, 'facts' | 'role'>): boolean {
  const followsConvention =
    (role === 'managed' || role === 'config') && isUnderProviderDomain(manifest.apiVersion.split('/')[0]);
  return facts !== undefined || followsConvention || scopeOf(manifest, 'known') === false;
}

export function remarksOnMetadata(
  object: ModelObject,
  rendered: Fields,
  owner: Owner,
  old: ModelObject | undefined,
): Remark[] {
  const [name, namespace] = ['name', 'namespace'].map((field) => textOf(valueAt(rendered, 'metadata', field)));
  const remarks: Remark[] = [];
  if (owner.namespace && !namespace && object.namespaced === false) {
    remarks.push({
      type: 'cluster-scoped',
      object,
      proven: object.facts !== undefined || scopeOf(object.manifest, 'known') === false,
    });
  }
  if (
    owner.namespace &&
    namespace &&
    namespace !== owner.namespace &&
    !hasPlaceholder(namespace) &&
    object.namespaced !== false
  ) {
    remarks.push({ type: 'namespace-ignored', object, written: namespace });
  }
  // Two unknown names may be equal in the cluster. A Composition construct writes one name in only one way, though.
  const isComparable = !isUnknown(name) || (isSample(object) && isAlwaysSampled(object.composed?.composition));
  if (old && name && name !== old.name && isComparable && old.name !== generatedName(name, labelOf(old))) {
    remarks.push({ type: 'rename-ignored', object, written: name });
  }
  return remarks;
}
