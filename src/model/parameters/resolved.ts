import { isBlank } from './parameter-paths';
import { isSelectorInUse, Reference } from './parameters';
import { FieldPath, textOf, valueAt } from '../manifest';
import { Managed } from '../views/managed';

/** What the provider has saved for a reference or a selector. */
export interface Resolved {
  readonly value: unknown;
  /** The objects that the value came from. */
  readonly names: readonly string[];
}

/** Undefined without a snapshot, or if the cluster's copy of the resource has no value there yet. */
export function resolvedInCluster({ inCluster }: Managed, { path, facts }: Reference): Resolved | undefined {
  if (!inCluster || !facts) {
    return undefined;
  }
  const block = blockAt(inCluster.manifest, path.slice(0, typeof path.at(-1) === 'number' ? -2 : -1));
  const value = valueAt(block, facts.valueField);
  const saved = [valueAt(block, facts.path.slice(facts.path.lastIndexOf('.') + 1))].flat();
  const names = saved.flatMap((each) => textOf(valueAt(each, 'name')) ?? []);
  return value === undefined || isBlank(value) ? undefined : { value, names };
}

/** Whether the provider has saved the value, and is not going to look at the target again. */
export function isSettled(resource: Managed, reference: Reference): boolean {
  return (
    resolvedInCluster(resource, reference) !== undefined && valueAt(reference.body, 'policy', 'resolve') !== 'Always'
  );
}

/** The selectors of an input's resource that the provider has yet to resolve, as far as is known. */
export function openSelectorsOf(resource: Managed): Reference[] {
  return resource.object.isOutsider
    ? []
    : resource.references.filter((each) => isSelectorInUse(each) && !isSettled(resource, each));
}

/** The cluster may serve the resource in another API version, where a block is a list of one, or is not. */
function blockAt(root: unknown, path: FieldPath): unknown {
  const single = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);
  const step = (value: unknown, key: string | number): unknown =>
    typeof key === 'string' ? valueAt(single(value), key) : [value].flat()[key];
  return single(path.reduce(step, root));
}
