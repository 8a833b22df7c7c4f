import { asEnvironment, environmentOf } from './environment';
import { parseFieldPath, readField, tryReadField, withField } from './field-path';
import { decodeInput, INPUT_HEADER, ObjectShape, oncePerInput, refuseInput } from './input-shape';
import { answeringThrownResults, FatalResult, UnseenResult } from './results';
import { FieldPath, Fields, fieldsOf, formatPath, hasPlaceholder, isFields, valueAt } from '../../model/manifest';
import { ENVIRONMENT_KEY, ResourceRequirement } from '../function';

interface LabelMatcher {
  readonly type?: string;
  readonly key?: string;
  readonly value?: string;
  readonly valueFromFieldPath?: string;
  readonly fromFieldPathPolicy?: string;
}

interface Selector {
  readonly mode?: string;
  readonly minMatch?: number;
  readonly maxMatch?: number;
  readonly sortByFieldPath?: string;
  readonly matchLabels?: readonly LabelMatcher[];
}

interface Source {
  readonly type?: string;
  readonly ref?: { readonly name?: string };
  readonly selector?: Selector;
  readonly toFieldPath?: string;
}

interface Spec {
  readonly defaultData?: Fields;
  readonly environmentConfigs?: readonly Source[];
  readonly policy?: { readonly resolution?: string };
}

const SPEC: ObjectShape = {
  defaultData: 'object',
  policy: { resolution: 'string' },
  environmentConfigs: [
    {
      type: 'string',
      ref: { name: 'string' },
      toFieldPath: 'string',
      selector: {
        mode: 'string',
        minMatch: 'integer',
        maxMatch: 'integer',
        sortByFieldPath: 'string',
        matchLabels: [
          {
            type: 'string',
            key: 'string',
            value: 'string',
            valueFromFieldPath: 'string',
            fromFieldPathPolicy: 'string',
          },
        ],
      },
    },
  ],
};
const ENVIRONMENT_CONFIG = { apiVersion: 'apiextensions.crossplane.io/v1beta1', kind: 'EnvironmentConfig' };
const LEGACY = Symbol('legacy');

const specOf = oncePerInput((input): Spec => {
  const shape = { ...INPUT_HEADER, spec: SPEC };
  return decodeInput<{ spec?: Spec }>(input, shape, LEGACY in input ? 'drop' : 'refuse').spec ?? {};
});

/**
 * The input with which `environmentConfigs` does what `spec.environment` of a legacy Composition does, apart from
 * its patches, which are in `legacyResourcesInput`. It is undefined for a Composition without that field.
 */
export const legacyEnvironmentInput = oncePerInput(({ environment }): Fields | undefined => {
  if (!isFields(environment)) {
    return undefined;
  }
  const spec = { ...environment, environmentConfigs: environment.environmentConfigs ?? [] };
  return { [LEGACY]: true, apiVersion: 'environmentconfigs.fn.crossplane.io/v1beta1', kind: 'Input', spec } as Fields;
});

/** function-environment-configs: merges the data of the selected EnvironmentConfigs into the environment. */
export const environmentConfigs = answeringThrownResults(({ input, observed, desired, context, requiredResources }) => {
  const { environmentConfigs: sources, defaultData = {}, policy } = specOf(input);
  if (!sources) {
    return { status: 'done', desired, context };
  }

  const requirements: Record<string, ResourceRequirement> = {};
  let data: Fields = {};
  let isAnswered = true;
  for (const [index, source] of sources.entries()) {
    const name = `environment-config-${index}`;
    const path = ['spec', 'environmentConfigs', index];
    const requirement = requirementOf(source, observed.composite.resource, path);
    if (!requirement) {
      continue;
    }
    requirements[name] = requirement;
    const found = requiredResources[name];
    isAnswered &&= found !== undefined;
    for (const config of found ? choose(source, requirement, found, policy?.resolution === 'Optional', path) : []) {
      const { toFieldPath } = source;
      data = mergeDeeply(
        data,
        toFieldPath ? withField({}, parseFieldPath(toFieldPath), config.data ?? null) : fieldsOf(config.data),
      );
    }
  }
  if (!isAnswered) {
    return { status: 'done', desired, context, requirements };
  }
  const environment = asEnvironment(mergeDeeply(defaultData, mergeDeeply(environmentOf(context), data)));
  return { status: 'done', desired, context: { ...context, [ENVIRONMENT_KEY]: environment }, requirements };
});

function requirementOf(source: Source, composite: Fields, path: FieldPath): ResourceRequirement | undefined {
  if ((source.type || 'Reference') === 'Reference') {
    return {
      ...ENVIRONMENT_CONFIG,
      matchName: source.ref?.name ?? refuseInput([...path, 'ref', 'name'], 'is required'),
    };
  }
  if (source.type !== 'Selector') {
    return undefined;
  }
  const { matchLabels = [] } = source.selector ?? refuseInput([...path, 'selector'], 'is required');
  const labels = matchLabels
    .map((matcher, index) => [
      matcher.key ?? '',
      labelValue(matcher, composite, [...path, 'selector', 'matchLabels', index]),
    ])
    .filter(([, value]) => value !== undefined);
  return labels.length ? { ...ENVIRONMENT_CONFIG, matchLabels: Object.fromEntries(labels) } : undefined;
}

function labelValue(matcher: LabelMatcher, composite: Fields, path: FieldPath): string | undefined {
  if (matcher.type === 'Value') {
    return matcher.value ?? refuseInput([...path, 'value'], 'is required');
  }
  if (matcher.type && matcher.type !== 'FromCompositeFieldPath') {
    return undefined;
  }
  const field = matcher.valueFromFieldPath ?? refuseInput([...path, 'valueFromFieldPath'], 'is required');
  const value = tryReadField(composite, field);
  if (typeof value !== 'string' && matcher.fromFieldPathPolicy !== 'Optional') {
    refuseInput(path, `takes a label from ${field}, but the composite has no string there`);
  }
  return typeof value === 'string' ? value : undefined;
}

/** The EnvironmentConfigs that one source contributes, in the order in which they are merged. */
function choose(
  { selector = {} }: Source,
  { matchName, matchLabels }: ResourceRequirement,
  found: readonly Fields[],
  isOptional: boolean,
  path: FieldPath,
): readonly Fields[] {
  const mode = matchLabels ? selector.mode || 'Single' : 'Single';
  if (mode !== 'Single' && mode !== 'Multiple') {
    refuseInput([...path, 'selector', 'mode'], 'must be Single or Multiple');
  }
  const fewest = mode === 'Multiple' ? (selector.minMatch ?? 0) : Number(Boolean(matchLabels) || !isOptional);
  const labels = Object.entries(matchLabels ?? {}).map((label) => label.join('='));
  const wanted = matchLabels ? `with the labels ${labels.join(', ')}` : `named "${matchName}"`;
  // One that the manifests lack may be in the cluster all the same, so this proves no fatal result.
  if (found.length < fewest || (!found.length && hasPlaceholder(wanted))) {
    throw new UnseenResult(
      `the manifests have ${found.length ? 'too few EnvironmentConfigs' : 'no EnvironmentConfig'} ${wanted}`,
      'add the path that declares it to the input',
    );
  }
  if (mode === 'Single' && found.length > 1) {
    throw new FatalResult(`${formatPath(path)} needs one EnvironmentConfig ${wanted}, but ${found.length} match`, {
      path,
    });
  }
  return mode === 'Single'
    ? found
    : sortedBy(selector.sortByFieldPath || 'metadata.name', found).slice(0, selector.maxMatch);
}

function sortedBy(field: string, configs: readonly Fields[]): Fields[] {
  const keyOf = (config: Fields): unknown => readField(config, parseFieldPath(field)) ?? undefined;
  const types = new Set(configs.map((config) => typeof keyOf(config)).filter((type) => type !== 'undefined'));
  if (configs.length > 1 && (types.size > 1 || types.has('boolean') || types.has('object'))) {
    throw new FatalResult(
      `the EnvironmentConfigs cannot be sorted by ${field}: it must be a string in all or a number in all`,
    );
  }
  const sortKey = (config: Fields): string | number =>
    (keyOf(config) as string | number) ?? (types.has('number') ? 0 : '');
  return [...configs].sort(
    (left, right) => Number(sortKey(left) > sortKey(right)) - Number(sortKey(left) < sortKey(right)),
  );
}

/** Objects are merged, and any other value of `later` replaces that of `earlier`. */
function mergeDeeply(earlier: Fields, later: Fields): Fields {
  const merged = Object.entries(later).map(([name, value]) => {
    const existing = valueAt(earlier, name);
    return [name, isFields(existing) && isFields(value) ? mergeDeeply(existing, value) : value];
  });
  return { ...earlier, ...Object.fromEntries(merged) };
}
