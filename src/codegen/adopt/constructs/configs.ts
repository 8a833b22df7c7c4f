import { ClassUse, Construct, Context, expectFit, only, orElse, presentIn, someText } from './context';
import { construction, expectOnlySpec, metadataProp } from './metadata';
import { secretAndKey } from './references';
import { configLoreOf, generationOf } from '../../../catalog/groups';
import { secretLookupOf } from '../../../catalog/lore/credentials';
import { Fields } from '../../../model/manifest';
import { ModelObject } from '../../../model/model-object';
import { providerConfigClassOf } from '../built-in/configs';
import { call, Code, data, enumMember, imported, optionalRecord, record } from '../code';

export type ConfigScope = 'Namespaced' | 'Cluster' | 'Legacy';

/** The factories that most credentials classes have, by the source that each writes. */
const COMMON_FACTORIES: Readonly<Record<string, string>> = {
  Secret: 'fromSecret',
  Environment: 'fromEnvironment',
  Filesystem: 'fromFile',
  InjectedIdentity: 'injectedIdentity',
  None: 'none',
};

/** A provider config, through its provider's class if that can write it. */
export function writeConfig(context: Context): Construct {
  const { object, id } = context;
  expectOnlySpec(context);
  expectFit(object.manifest.spec !== undefined);
  const isLegacyGroup = generationOf(object.group) === 'legacy';
  const scope = object.namespaced ? 'Namespaced' : object.kind === 'ProviderConfig' ? 'Legacy' : 'Cluster';
  expectFit(object.kind === (scope === 'Cluster' ? 'ClusterProviderConfig' : 'ProviderConfig'));
  expectScope(object.group, scope);

  const typed = providerConfigClassOf(object.group);
  const own = orElse((): ClassUse => {
    expectFit(typed && object.version === configLoreOf(object.group)?.version);
    return { type: imported(typed.name), props: typed.props(context, presentIn(object.spec)) };
  });
  const { type, props } = own ?? anyConfig(context);
  const { apiVersion, ...others } = props;
  const scopeProp = scopeCode(scope, !own && isLegacyGroup ? 'Legacy' : 'Namespaced');
  const members = { apiVersion, metadata: metadataProp(context), scope: scopeProp, ...others };
  return { family: 'config', type, code: construction(type, id, record(members)) };
}

function anyConfig(context: Context): ClassUse {
  const { apiVersion, spec } = context.object;
  const { credentials: block, ...others } = spec;
  const credentials = orElse(() => commonCredentials(context, 'ProviderCredentials', block));
  return {
    type: imported('ProviderConfig'),
    props: { apiVersion: data(apiVersion), credentials, spec: otherFields(credentials ? others : spec) },
  };
}

/** A config that the app does not define, or not before the resource that uses it. */
export function configNamed(user: ModelObject, group: string, name: string, scope: ConfigScope): Code {
  expectScope(group, scope);
  const typed = providerConfigClassOf(group);
  if (typed) {
    const options = optionalRecord({ scope: scopeCode(scope, 'Namespaced') });
    return call(imported(`${typed.name}.fromName`), data(name), options);
  }
  // A reference to a config has no version, so the resource's own serves.
  const attributes = {
    apiVersion: data(`${group}/${user.version}`),
    name: data(name),
    scope: scopeCode(scope, generationOf(group) === 'legacy' ? 'Legacy' : 'Namespaced'),
  };
  return call(imported('ProviderConfig.fromAttributes'), record(attributes));
}

function expectScope(group: string, scope: ConfigScope): void {
  const isLegacyGroup = generationOf(group) === 'legacy';
  expectFit(isLegacyGroup === (scope === 'Legacy') || (isLegacyGroup && !configLoreOf(group)));
}

function scopeCode(scope: ConfigScope, usual: ConfigScope): Code | undefined {
  return scope === usual ? undefined : enumMember('ProviderConfigScope', scope);
}

/**
 * A `credentials` block of a form that crossplane-runtime defines, as a call to a factory of `type`.
 *
 * @param sources those for which the class has a factory
 */
export function commonCredentials(
  context: Context,
  type: string,
  block: unknown,
  sources: readonly string[] = Object.keys(COMMON_FACTORIES),
): Code {
  const source = someText(presentIn(block).source);
  expectFit(sources.includes(source));
  return call(imported(`${type}.${COMMON_FACTORIES[source]}`), ...argumentsFor(context, source, block));
}

function argumentsFor(context: Context, source: string, block: unknown): Code[] {
  const beside = (field: string): unknown => only(block, ['source', field])[field];
  switch (source) {
    case 'Secret':
      return secretAndKey(context, beside('secretRef'), secretLookupOf(context.object.group, ['credentials']));
    case 'Environment':
      return [data(someText(only(beside('env'), ['name']).name))];
    case 'Filesystem':
      return [data(someText(only(beside('fs'), ['path']).path))];
    default:
      only(block, ['source']);
      return [];
  }
}

/** The prop for the fields that no other prop writes. */
export function otherFields(fields: Fields): Code | undefined {
  return Object.keys(fields).length ? data(fields) : undefined;
}
