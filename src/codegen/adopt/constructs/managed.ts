import { configNamed } from './configs';
import { ClassUse, Construct, Context, expectFit, Misfit, only, orElse, presentIn } from './context';
import { construction, expectOnlySpec, metadataProp } from './metadata';
import { writePolicy } from './policy';
import { keepsNamespace, namesIn, referableConstruct, referencePolicy, variable } from './references';
import { TypedValues } from './typed-values';
import { generationOf } from '../../../catalog/groups';
import { loreOf } from '../../../catalog/lore/kind-lore';
import { fieldOf, isMapping } from '../../../catalog/schema';
import { EXTERNAL_NAME_ANNOTATION, PAUSED_ANNOTATION, PROVIDER_CONFIG_LABEL } from '../../../model/keys';
import { Fields, textOf, valueAt } from '../../../model/manifest';
import { ModelObject } from '../../../model/model-object';
import { labelValueOf } from '../../../model/names';
import { Managed } from '../../../model/views/managed';
import { COMMON_FIELDS } from '../../props-writer';
import { providerResource } from '../built-in/resources';
import { call, Code, data, Entry, imported, list, optional, record } from '../code';

/** A managed resource's spec, apart from the fields that the props of every managed resource write. */
export interface OwnSpec {
  readonly forProvider?: Fields;
  readonly initProvider?: Fields;
  readonly others: Fields;
}

/** Whether the resource has the label that the library gives it by default. */
export function hasConfigLabel(object: ModelObject): boolean {
  const config = textOf(valueAt(object.spec, 'providerConfigRef', 'name')) ?? 'default';
  return object.label(PROVIDER_CONFIG_LABEL) === labelValueOf(config);
}

/** A managed resource, through the most specific class that can write it. */
export function writeManaged(context: Context, resource: Managed): Construct {
  const { object, id, providerConfigLabel } = context;
  expectOnlySpec(context);
  const { forProvider, initProvider, providerConfigRef, writeConnectionSecretToRef, ...rest } = presentIn(object.spec);
  const { managementPolicies, deletionPolicy, ...others } = rest;
  expectFit(forProvider === undefined ? loreOf(object).noForProvider : isMapping(forProvider), ['spec', 'forProvider']);
  expectFit(initProvider === undefined || isMapping(initProvider), ['spec', 'initProvider']);
  const spec = { forProvider: forProvider as Fields | undefined, initProvider, others };

  const policy = writePolicy(context);
  const externalName = textOf(object.annotations[EXTERNAL_NAME_ANNOTATION]);
  const takesName = externalName !== undefined && externalName === externalName.trim();
  const paused = object.annotations[PAUSED_ANNOTATION] === 'true';
  const common = {
    metadata: metadataProp(context, {
      labels: [...(policy.labels ?? []), ...(providerConfigLabel ? [PROVIDER_CONFIG_LABEL] : [])],
      annotations: [
        ...(policy.annotations ?? []),
        ...(takesName ? [EXTERNAL_NAME_ANNOTATION] : []),
        ...(paused ? [PAUSED_ANNOTATION] : []),
      ],
    }),
    externalName: takesName ? data(externalName) : undefined,
    paused: paused ? 'true' : undefined,
    providerConfig: providerConfigRef === undefined ? undefined : configOf(context, resource, providerConfigRef),
    managementPolicy: policy.code,
  };
  const connection =
    writeConnectionSecretToRef === undefined ? undefined : connectionOf(context, writeConnectionSecretToRef);

  const construct = ({ type, props }: ClassUse, more: Partial<Construct> = {}): Construct => {
    const { apiVersion, kind, namespaced, ...own } = props;
    const members = { apiVersion, kind, namespaced, ...common, ...own, writeConnectionSecretToRef: connection };
    return { family: 'managed', type, code: construction(type, id, record(members)), ...more };
  };
  const untyped = ({ field }: Misfit): Construct =>
    construct(anyKind(context, resource, spec), {
      comment: field && `The class of this kind cannot write ${field} as it is in the manifest.`,
    });
  return (
    orElse(() => construct(providerResource(context, spec))) ??
    orElse(() => construct(generatedKind(context, spec), { isGenerated: true }), untyped)
  );
}

function generatedKind(context: Context, { forProvider, initProvider, others }: OwnSpec): ClassUse {
  const type = context.kinds.classOf(context.object);
  // The class of a kind that predates management policies has rules of its own for them.
  expectFit(type && fieldOf(type.specSchema, 'managementPolicies'));
  const values = new TypedValues(context, type);
  const spec = values.spec(others, [...COMMON_FIELDS, 'deletionPolicy']);
  return {
    type: type.code,
    props: {
      forProvider: forProvider && values.parameters('forProvider', forProvider),
      initProvider: initProvider && values.parameters('initProvider', initProvider),
      spec: Object.keys(others).length ? spec : undefined,
    },
  };
}

function anyKind(context: Context, resource: Managed, { forProvider, initProvider, others }: OwnSpec): ClassUse {
  const { apiVersion, kind, group, namespaced } = context.object;
  const targets = new Map<unknown, ModelObject>(
    resource.references
      .filter(({ form, targets: found }) => form === 'name' && found.length === 1)
      .map(({ body, targets: [target] }) => [body, target]),
  );
  const write = (value: unknown): Code => {
    if (Array.isArray(value)) {
      return list(value.map(write));
    }
    if (!isMapping(value)) {
      return data(value);
    }
    const reference = targets.has(value) ? orElse(() => referenceTo(context, value, targets.get(value))) : undefined;
    return reference ?? record(Object.entries(value).map(([key, each]): Entry => [key, write(each)]));
  };
  return {
    type: imported('ManagedResource'),
    props: {
      apiVersion: data(apiVersion),
      kind: data(kind),
      namespaced: namespaced === (generationOf(group) === 'namespaced') ? undefined : data(namespaced),
      forProvider: forProvider && write(forProvider),
      initProvider: initProvider && write(initProvider),
      spec: Object.keys(others).length ? data(others) : undefined,
    },
  };
}

function referenceTo(context: Context, reference: Fields, target: ModelObject | undefined): Code {
  const policy = referencePolicy(only(reference, ['name', 'namespace', 'policy']).policy, []);
  const defined = referableConstruct(context, target);
  expectFit(defined && keepsNamespace(context, namesIn(reference).namespace));
  return policy ? call(imported('ResourceReference.to'), variable(defined), policy) : variable(defined);
}

function configOf(context: Context, { config }: Managed, reference: unknown): Code {
  const path = ['spec', 'providerConfigRef'];
  only(reference, context.object.namespaced ? ['name', 'kind'] : ['name'], path);
  const { name } = namesIn(reference, path);
  expectFit(config, path);
  const scope = !context.object.namespaced ? 'Legacy' : config.kind === 'ProviderConfig' ? 'Namespaced' : 'Cluster';
  const defined = context.defined(config);
  if (defined?.family === 'config' && config.namespaced === (scope === 'Namespaced')) {
    return variable(defined);
  }
  return { form: 'shared', name, kind: 'Config', code: configNamed(context.object, config.group, name, scope) };
}

function connectionOf({ object }: Context, reference: unknown): Code {
  const path = ['spec', 'writeConnectionSecretToRef'];
  only(reference, ['name', 'namespace'], path);
  const { name, namespace } = namesIn(reference, path);
  expectFit(object.namespaced === (namespace === undefined), [...path, 'namespace']);
  return record({ name: data(name), namespace: optional(namespace) });
}
