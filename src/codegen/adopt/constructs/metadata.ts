import { Context, expectFit, isTextMap } from './context';
import { Fields, fieldsOf } from '../../../model/manifest';
import { kebabCase, nameProblem, namespaceProblem } from '../../../model/names';
import { call, Code, data, joined, optional, optionalRecord } from '../code';

export interface MetadataOptions {
  /** The labels and annotations that a prop writes. */
  readonly labels?: readonly string[];
  readonly annotations?: readonly string[];
  /** The name that the construct has without the prop. Default: its id in kebab-case. */
  readonly defaultName?: string;
}

/** The `metadata` prop of one of the library's constructs, if it needs one. The namespace is that of the chart. */
export function metadataProp({ object, id, chartNamespace }: Context, options: MetadataOptions = {}): Code | undefined {
  const { name, namespace, labels, annotations, ...others } = object.metadata;
  expectFit(!nameProblem(name) && !namespaceProblem(chartNamespace));
  expectFit(object.namespaced !== undefined && (object.namespaced || chartNamespace === undefined));
  expectFit(Object.keys(others).every((field) => field === 'finalizers') && isPlainMetadata(object.metadata));
  const without = (map: unknown, keys: readonly string[] = []): Code | undefined => {
    const kept = Object.entries(fieldsOf(map)).filter(([key]) => !keys.includes(key));
    return kept.length ? data(Object.fromEntries(kept)) : undefined;
  };
  return optionalRecord({
    name: name === (options.defaultName ?? kebabCase(id)) ? undefined : data(name),
    labels: without(labels, options.labels),
    annotations: without(annotations, options.annotations),
    finalizers: optional(others.finalizers),
  });
}

/** Whether cdk8s takes the metadata as it is. It has types for these fields, and cannot write some keys. */
export function isPlainMetadata({
  name,
  namespace,
  labels,
  annotations,
  finalizers = [],
  ownerReferences,
}: Fields): boolean {
  return (
    typeof name === 'string' &&
    typeof (namespace ?? '') === 'string' &&
    [labels, annotations].every((map) => map === undefined || (isTextMap(map) && !hasFragileKey(map))) &&
    Array.isArray(finalizers) &&
    finalizers.every((each) => typeof each === 'string') &&
    ownerReferences === undefined
  );
}

/** cdk8s loses the first of these keys, and fails on the second. */
export function hasFragileKey(fields: Fields): boolean {
  return Object.hasOwn(fields, '__proto__') || Object.hasOwn(fields, 'constructor');
}

/** `new Type(this, 'id', props)`. */
export function construction(type: Code, id: string, props: Code | undefined): Code {
  return call(joined('new ', type), 'this', data(id), props);
}

/** The library's constructs write nothing beside their metadata but a spec. */
export function expectOnlySpec({ object }: Context): void {
  const { apiVersion, kind, metadata, spec, ...others } = object.manifest;
  const [other] = Object.keys(others);
  expectFit(other === undefined, [other]);
  expectFit(spec === undefined || spec === object.spec, ['spec']);
  expectFit(/^([^/\s]+\/)?v[^/\s.]*$/.test(apiVersion));
}
