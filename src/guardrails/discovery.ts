import { ApiObject } from 'cdk8s';
import { IConstruct } from 'constructs';
import { builtInGroup, ConfigGroup, groupOfConfig, groupsOfBuiltIn } from './config-groups';
import { configGroupCandidates, isKnownConfigGroup } from '../catalog/groups';
import { Manifest } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { scopeOf } from '../model/scope';
import { secretsOfConfig } from '../model/views/config-secrets';
import { packageOf, providerOfPackage } from '../model/views/packages';
import { ProviderConfigScope } from '../resources/configs/provider-config-reference';
import { CrossplaneObject } from '../resources/crossplane-object';
import { ManagedResource } from '../resources/managed/managed-resource';
import { REFERABLE } from '../resources/managed/references';
import { listItemsOf } from '../synth/list-items';

/** What an app's objects reveal about the providers that it uses. */
export interface Discovery {
  readonly groups: readonly ConfigGroup[];
  /** The groups of its managed resources. */
  readonly resourceGroups: readonly string[];
  /** Namespaced configs that read a Secret in another namespace. */
  readonly farReachingConfigs: readonly ModelObject[];
  /** Whether it has composites, whose resources are made in the cluster and may be of any provider. */
  readonly composes: boolean;
}

/** Every object of these kinds is read. For any other kind, one object tells all that we need. */
const READ_ALL = ['ProviderConfig', 'ClusterProviderConfig', 'Provider'];
const COMPOSING_KINDS = ['Composition', 'CompositeResourceDefinition', 'Configuration'];

export function readsFromAnotherNamespace(config: ModelObject): boolean {
  return (
    config.namespace !== undefined && secretsOfConfig(config).some(({ namespace }) => namespace !== config.namespace)
  );
}

/** Reads the configs, managed resources and Provider packages among all ApiObjects under the root. */
export function discover(root: IConstruct): Discovery {
  const objects = root.node.findAll().filter(ApiObject.isApiObject);
  const model = sampleModel(objects);
  const configs = model.withRole('config');
  const resourceGroups = [...new Set(model.withRole('managed').map(({ group }) => group))];
  const unknownGroups = new Set(
    resourceGroups.filter((group) => !configGroupCandidates(group).some(isKnownConfigGroup)),
  );
  // Only a config reveals the API group and version of an unknown provider's configs. That config may be defined
  // elsewhere and only referred to here.
  const referred = new Set(
    objects.map((object) =>
      unknownGroups.has(object.apiGroup) ? (object as ManagedResource).providerConfig : undefined,
    ),
  );
  const groups = [
    ...configs.map(({ apiVersion, kind, namespaced }) =>
      groupOfConfig(apiVersion, namespaced || kind === 'ClusterProviderConfig'),
    ),
    ...[...referred].map(
      (config) => config && groupOfConfig(config.apiVersion, config.scope !== ProviderConfigScope.LEGACY),
    ),
    ...resourceGroups.flatMap(configGroupCandidates).map(builtInGroup),
    ...model.withRole('provider').flatMap(groupsOfPackage),
  ];
  return {
    groups: groups.filter((group) => group !== undefined),
    resourceGroups,
    farReachingConfigs: configs.filter(readsFromAnotherNamespace),
    composes: model.objects.some(showsComposition) || objects.some(isOwnComposite),
  };
}

function showsComposition({ role, group, kind, spec }: ModelObject): boolean {
  if (role === 'composite' || (group.endsWith('.crossplane.io') && COMPOSING_KINDS.includes(kind))) {
    return true;
  }
  return role === 'other' && Boolean(spec.crossplane ?? spec.compositionRef ?? spec.compositionSelector);
}

/**
 * A composite or claim looks like any other custom resource, so any `CrossplaneObject` of an unknown kind is taken to
 * be one.
 */
function isOwnComposite(object: ApiObject): boolean {
  const { apiVersion, kind } = object;
  return (
    !(REFERABLE in object) &&
    object instanceof CrossplaneObject &&
    !READ_ALL.includes(kind) &&
    scopeOf({ apiVersion, kind }, 'known') === undefined
  );
}

function sampleModel(objects: readonly ApiObject[]): Model {
  const isReadAlways = ({ kind }: ApiObject): boolean => READ_ALL.includes(kind) || kind.endsWith('List');
  const samples = new Map(
    objects.map((object) => [isReadAlways(object) ? object : `${object.apiVersion} ${object.kind}`, object]),
  );
  const manifests = [...samples.values()]
    .map((object) => object.toJson())
    .flatMap((manifest) => listItemsOf(manifest) ?? [manifest]);
  return new Model(
    manifests
      .filter(
        (manifest): manifest is Manifest =>
          typeof manifest?.apiVersion === 'string' && typeof manifest.kind === 'string',
      )
      .map((manifest) => ({ manifest, origin: {} })),
  );
}

function groupsOfPackage(provider: ModelObject): ConfigGroup[] {
  const reference = packageOf(provider);
  const builtIn = reference && providerOfPackage(reference);
  return builtIn ? groupsOfBuiltIn(builtIn.name) : [];
}
