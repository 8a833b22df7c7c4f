import { Step } from './cause';
import { fileName, Flags } from './commands';
import { asksToDelete } from './external-resources';
import { LiveCluster } from './live-cluster';
import { errorOf } from './status';
import { isKnownConfigGroup, providerOf } from '../catalog/groups';
import { FieldPath, fieldsOf, textOf, valueAt } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { secretsOfConfig } from '../model/views/config-secrets';
import { Managed } from '../model/views/managed';
import { listed } from '../rules/wording';

/** A field through which a provider reads a Secret. */
export interface SecretUse {
  readonly secret: ModelObject;
  readonly key?: string;
  /** The config or resource that has the field. */
  readonly reader: ModelObject;
  readonly path: FieldPath;
  /** False for a field of a provider that we do not know, which may do without the Secret. */
  readonly isRequired: boolean;
}

/** Whether the provider looks up the resource's config before it lets the resource go. */
export function needsConfig(resource: Managed): boolean {
  return asksToDelete(resource) || providerOf(resource.object.group)?.needsConfigToOrphan === true;
}

/** The Secrets that the provider reads in order to delete this resource. */
export function secretUsesOf(resource: Managed, { model }: LiveCluster): SecretUse[] {
  const { object, config } = resource;
  if (!asksToDelete(resource)) {
    return [];
  }
  const ofConfig = (config ? secretsOfConfig(config) : []).map(({ name, namespace, key, path, inKnownPlace }) => {
    const secret = model.index.node({ group: '', kind: 'Secret', namespace, name });
    return { secret, key, reader: config as ModelObject, path, isRequired: inKnownPlace };
  });
  const ofResource = model
    .needs(object)
    .filter(({ kind, strength }) => kind === 'secret' && strength === 'strands')
    .map(({ to, field = [] }) => {
      const key = textOf(valueAt(object.manifest, ...field, 'key'));
      return { secret: to, key, reader: object, path: field, isRequired: true };
    });
  return [...ofConfig, ...ofResource];
}

/** The uses whose Secret or key does not exist, as the snapshot or the resource's provider shows. */
export function brokenSecretUsesOf(resource: Managed, cluster: LiveCluster): SecretUse[] {
  const reported = reportedSecretOf(resource);
  return secretUsesOf(resource, cluster).filter(({ secret, key, isRequired }) => {
    if (secret.declared) {
      return isRequired && key !== undefined && !Object.hasOwn(keysOf(secret), key);
    }
    return reported === secret.name || (isRequired && cluster.isGone(secret));
  });
}

function keysOf({ manifest }: ModelObject): object {
  return { ...fieldsOf(manifest.data), ...fieldsOf(manifest.stringData) };
}

/** The name of the Secret that the provider says it cannot find. */
export function reportedSecretOf({ object }: Managed): string | undefined {
  return /\b(?:Secret|secrets) "([^"]+)" not found/.exec(errorOf(object))?.[1];
}

/** The resource's config, if it is needed and does not exist. */
export function missingConfigOf(resource: Managed, cluster: LiveCluster): ModelObject | undefined {
  const { config, object } = resource;
  if (!config || config.declared || !needsConfig(resource)) {
    return undefined;
  }
  const error = errorOf(object);
  const isReported =
    /ProviderConfig/i.test(error) && error.includes(`"${config.name}" not found`) && !reportedSecretOf(resource);
  // We only guess in which group an unknown provider keeps its configs, so not finding one there proves nothing.
  return isReported || (isKnownConfigGroup(config.group) && cluster.isGone(config)) ? config : undefined;
}

/** Makes a Secret in a Namespace from files that the user provides, so that no value is ever part of a command. */
export function createSecretStep(
  uses: readonly SecretUse[],
  namespace: string | undefined,
  cluster: LiveCluster,
): Step {
  const { secret } = uses[0];
  const { commands } = cluster;
  const fileOf = (suffix: string): string => fileName('secret', secret.namespace, secret.name, suffix);
  const keys = [...new Set(uses.map(({ key }) => key))];
  const files = keys.includes(undefined) ? [fileOf('env')] : keys.map((key) => fileOf(String(key)));
  const sources = keys.includes(undefined)
    ? { 'from-env-file': files[0] }
    : { 'from-file': keys.map((key, index) => `${key}=${files[index]}`).join(',') };
  const contents = keys.includes(undefined)
    ? `the keys of ${secret} as lines of KEY=VALUE in the file ${files[0]}`
    : listed(
        keys.map((key, index) => `the value of the key "${key}" of ${secret} as the file ${files[index]}`),
        Infinity,
      );
  const create = (flags = {}): string =>
    commands.kubectl('create secret generic', [secret.name], { namespace, ...sources, ...flags });
  const addKeys = (): string =>
    `${create({ 'dry-run': 'client', 'output': 'json' })} | ` +
    commands.kubectl('apply', [], { 'server-side': true, 'field-manager': 'diagnose', 'filename': '-' });
  return {
    description:
      `Save ${contents}, and ${secret.declared ? 'add it to' : 'create'} the Secret. The credentials must be for the ` +
      'same account as before: with others the provider finds nothing to delete, and the cloud resources stay.',
    commands: [secret.declared ? addKeys() : create()],
    files,
  };
}

/** The flags of `kubectl patch` that point references to Secrets at a Namespace. They repeat nothing else of the object. */
export function secretNamespacePatch(references: readonly { path: FieldPath }[], namespace: string): Flags {
  const escaped = (step: string | number): string => String(step).replaceAll('~', '~0').replaceAll('/', '~1');
  const pointers = new Set(references.map(({ path }) => `/${path.map(escaped).join('/')}/namespace`));
  return { type: 'json', patch: JSON.stringify([...pointers].map((path) => ({ op: 'add', path, value: namespace }))) };
}

/** Nothing if the snapshot shows that the Namespace exists. */
export function createNamespaceSteps(name: string, purpose: string, cluster: LiveCluster): Step[] {
  if (cluster.model.index.find({ group: '', kind: 'Namespace', name })) {
    return [];
  }
  const commands = [cluster.commands.kubectl('create namespace', [name])];
  return [{ description: `Create the Namespace ${name}, ${purpose}.`, commands }];
}

/** The file in which the user is asked to save an object that the cluster no longer has. Most configs are named `default`. */
export function manifestFileOf({ group, kind, namespace, name }: ModelObject): string {
  return `${fileName(kind.toLowerCase(), group, namespace, name)}.yaml`;
}
