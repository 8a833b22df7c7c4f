import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { type Entries, type Entry, newEntry } from './entries';
import { type Fields, fieldsOf, type Manifest, valueAt } from '../../model/manifest';
import { kebabCase } from '../../resources/names';
import type { Usage } from '../../resources/usages/usage';
import { apiObjectOf } from '../../resources/usages/usage-ends';
import { Mistake } from '../../synth/mistake';
import { partsOf } from '../tokens';

/** The end of a Usage's default name. That name would be the same for every composite, so Crossplane generates one. */
const DERIVED_NAME = /-[0-9a-f]{10}$/;

/**
 * The entries for one Usage. It is named after its two ends, and exists wherever both do.
 *
 * Deleting a composite deletes its Usages with the rest. So a Usage that protects a resource gets a second one, which
 * protects the composite.
 */
export function usageEntries(usage: ApiObject, manifest: Manifest, entries: Entries): Entry[] {
  const { blueprint } = entries;
  const spec = fieldsOf(manifest.spec);
  const [of, by] = (['of', 'by'] as const).map(
    (side) =>
      entryOfConstruct((usage as Usage)._ends[side], entries) ?? entryAt(fieldsOf(spec[side]), manifest, entries),
  );
  const words = spec.by
    ? [by?.name ?? describe(spec.by), 'uses', of?.name ?? describe(spec.of)]
    : ['protect', of?.name ?? describe(spec.of)];
  const name = blueprint.entryNames.get(usage) ?? words.join('-');
  const { name: objectName, ...metadata } = fieldsOf(manifest.metadata);
  const named = DERIVED_NAME.test(String(objectName)) ? { ...manifest, metadata } : manifest;
  const guards = [...blueprint.guardsOf(usage), ...(by?.guards ?? []), ...(of?.guards ?? [])];
  const entry = newEntry(usage, name, named, guards);
  if (spec.by || !of) {
    return [{ ...entry, user: by }];
  }

  const { api, compositeName } = blueprint;
  if (api.namespaced && manifest.kind !== 'Usage') {
    throw new Mistake(usage, 'a namespaced composite cannot compose a ClusterUsage', 'give the API namespaced: false');
  }
  const ofComposite = {
    apiVersion: 'protection.crossplane.io/v1beta1',
    kind: api.namespaced ? 'Usage' : 'ClusterUsage',
    metadata: {},
    spec: {
      of: { apiVersion: `${api.group}/${api.version}`, kind: api.kind, resourceRef: { name: compositeName } },
      reason: spec.reason,
    },
  };
  return [{ ...entry, protects: of }, newEntry(usage, `${name}-composite`, ofComposite, guards)];
}

/** Two objects under opposite conditions can have one name, so the construct is a better guide than the name. */
function entryOfConstruct(end: object | undefined, entries: Entries): Entry | undefined {
  const object = Construct.isConstruct(end) ? apiObjectOf(end) : undefined;
  return object && entries.byObject.get(object);
}

function entryAt(end: Fields, usage: Manifest, entries: Entries): Entry | undefined {
  const namespace = valueAt(end, 'resourceRef', 'namespace') ?? valueAt(usage, 'metadata', 'namespace');
  return [...entries.byObject.values()].find(
    ({ manifest }) =>
      manifest.apiVersion === end.apiVersion &&
      manifest.kind === end.kind &&
      valueAt(manifest, 'metadata', 'name') === valueAt(end, 'resourceRef', 'name') &&
      valueAt(manifest, 'metadata', 'namespace') === namespace,
  );
}

/** Words for an object that is not composed here. */
function describe(end: unknown): string {
  const parts = partsOf(String(valueAt(end, 'resourceRef', 'name')));
  const name = parts.map((part) => (typeof part === 'string' ? part : part.label)).join('-');
  return kebabCase(`${valueAt(end, 'kind')}-${name}`).replace(/[^a-z0-9]+/g, '-');
}
