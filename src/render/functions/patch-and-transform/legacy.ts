import { Fields, fieldsOf, isFields } from '../../../model/manifest';

const LEGACY = Symbol('legacy');
const inputs = new WeakMap<Fields, Fields>();

/**
 * The input with which `patchAndTransform` does what a Composition in the legacy `Resources` mode does.
 * It has the defaults that the API server would add. A template without a name is called `resource-INDEX`.
 */
export function legacyResourcesInput(compositionSpec: Fields): Fields {
  let input = inputs.get(compositionSpec);
  if (!input) {
    const { patchSets, environment, resources } = compositionSpec;
    input = {
      [LEGACY]: true,
      apiVersion: 'pt.fn.crossplane.io/v1beta1',
      kind: 'Resources',
      patchSets: mapObjects(patchSets, (set) => ({ ...set, patches: mapObjects(set.patches, convertPatch) })),
      environment: { patches: mapObjects(fieldsOf(environment).patches, convertPatch) },
      resources: mapObjects(resources, convertTemplate),
    } as Fields;
    inputs.set(compositionSpec, input);
  }
  return input;
}

export function isLegacyInput(input: Fields): boolean {
  return LEGACY in input;
}

function convertTemplate(template: Fields, index: number): Fields {
  return {
    ...template,
    name: template.name || `resource-${index}`,
    base: isFields(template.base) ? withoutName(template.base) : template.base,
    patches: mapObjects(template.patches, convertPatch),
    connectionDetails: mapObjects(template.connectionDetails, convertConnectionDetail),
  };
}

/** Legacy mode ignores the name and namespace of a base. Only a patch can set them. The API server makes a null `metadata` empty. */
function withoutName(base: Fields): Fields {
  if (base.metadata === undefined) {
    return base;
  }
  const { name: _name, namespace: _namespace, ...metadata } = fieldsOf(base.metadata);
  return { ...base, metadata };
}

function convertPatch(patch: Fields): Fields {
  const { fromFieldPath, mergeOptions } = fieldsOf(patch.policy);
  const toFieldPath = isFields(mergeOptions)
    ? `${mergeOptions.keepMapValues ? '' : 'Force'}MergeObjects${mergeOptions.appendSlice ? 'AppendArrays' : ''}`
    : undefined;
  return {
    ...patch,
    policy: { fromFieldPath, toFieldPath },
    transforms: mapObjects(patch.transforms, convertTransform),
  };
}

function convertTransform(transform: Fields): Fields {
  const { math, string, match } = transform;
  const convertPattern = (pattern: Fields): unknown => withDefaultType(pattern, 'literal');
  return {
    ...transform,
    math: withDefaultType(math, 'Multiply'),
    string: withDefaultType(string, 'Format'),
    match: isFields(match) ? { ...match, patterns: mapObjects(match.patterns, convertPattern) } : match,
  };
}

function convertConnectionDetail(detail: Fields): Fields {
  const readsAField = detail.fromFieldPath !== undefined && detail.fromConnectionSecretKey === undefined;
  const impliedType = readsAField ? 'FromFieldPath' : 'FromConnectionSecretKey';
  return {
    ...detail,
    type: detail.type ?? (detail.value === undefined ? impliedType : 'FromValue'),
    name: detail.name ?? detail.fromConnectionSecretKey,
  };
}

function withDefaultType(value: unknown, type: string): unknown {
  return isFields(value) ? { ...value, type: value.type ?? type } : value;
}

/** Converts the objects of a list. Anything of another type stays as it is, to be refused when the input is read. */
function mapObjects(list: unknown, convert: (item: Fields, index: number) => unknown): unknown {
  return Array.isArray(list) ? list.map((item, index) => (isFields(item) ? convert(item, index) : item)) : list;
}
