import { Construct, Context } from './context';
import { construction, hasFragileKey, isPlainMetadata } from './metadata';
import { isMapping } from '../../../catalog/schema';
import { FieldPath, Fields, fieldsOf } from '../../../model/manifest';
import { call, Code, data, imported } from '../code';

export const API_OBJECT = imported('ApiObject', 'cdk8s');

type Patch = readonly [FieldPath, unknown];

/** Any object at all. What cdk8s would drop or refuse among its props is put back by a JSON patch. */
export function writeApiObject({ object, id, chartNamespace }: Context): Construct {
  const { apiVersion, kind, metadata, ...body } = object.manifest;
  const { namespace, ...unplaced } = object.metadata;
  const patches: Patch[] = [];
  let ownMetadata: Fields = unplaced;
  if (!isPlainMetadata(object.metadata)) {
    ownMetadata = { name: typeof unplaced.name === 'string' ? unplaced.name : undefined };
    patches.push([['metadata'], { ...unplaced, namespace: chartNamespace }]);
  }
  const props = { apiVersion, kind, metadata: ownMetadata, ...withoutFragileParts(body, [], patches) };
  const additions = patches.map(([path, value]): Code =>
    call(imported('JsonPatch.add', 'cdk8s'), data(pointerOf(path)), data(value)),
  );
  return {
    family: 'plain',
    type: API_OBJECT,
    code: construction(API_OBJECT, id, data(props)),
    calls: additions.length ? [call('.addJsonPatch', ...additions)] : [],
    comment: additions.length ? 'cdk8s would drop or refuse what the patch adds, if it were a prop.' : undefined,
  };
}

/** Whether an ApiObject with this manifest as its props writes the same manifest. */
export function survivesApiObject(manifest: Fields): boolean {
  const patches: Patch[] = [];
  withoutFragileParts(manifest, [], patches);
  const metadata = fieldsOf(manifest.metadata);
  const isEmpty = (value: unknown): boolean => typeof value === 'object' && !Object.keys(value ?? {}).length;
  return (
    !patches.length && !hasFragileKey(manifest) && isPlainMetadata(metadata) && !Object.values(metadata).some(isEmpty)
  );
}

function withoutFragileParts(fields: Fields, path: FieldPath, patches: Patch[]): Fields {
  const kept = Object.entries(fields).flatMap(([key, value]) => {
    const below = [...path, key];
    if (isFragile(value)) {
      patches.push([below, value]);
      return [];
    }
    return [[key, sturdy(value, below, patches)]];
  });
  return Object.fromEntries(kept);
}

function sturdy(value: unknown, path: FieldPath, patches: Patch[]): unknown {
  if (Array.isArray(value)) {
    return value.map((item, index) => sturdy(item, [...path, index], patches));
  }
  return isMapping(value) ? withoutFragileParts(value, path, patches) : value;
}

/** A list counts as a whole, since leaving out one item would move the others. */
function isFragile(value: unknown): boolean {
  if (Array.isArray(value)) {
    return value.some(isFragile);
  }
  return value === null || (isMapping(value) && hasFragileKey(value));
}

function pointerOf(path: FieldPath): string {
  return path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}
