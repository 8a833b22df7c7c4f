import { providerOf } from '../../catalog/groups';
import { loreOf } from '../../catalog/lore/kind-lore';
import { groupBy } from '../../model/collections/multimap';
import { FieldPath, fieldsOf, hasPlaceholder } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { mayNeverMeet } from '../../model/sources/folders';
import { secretsOfConfig } from '../../model/views/config-secrets';
import { similarlyNamed } from '../near-misses';
import { Rule, Violation } from '../rule';
import { writersOf } from '../teardown/exposure';
import { listed } from '../wording';

export const secretMismatch: Rule = {
  id: 'secret-mismatch',
  severity: 'error',
  summary: 'A Secret in the manifests does not have the name, namespace or key that a config or resource expects.',
  *check(model) {
    const strays = new Strays(model);
    for (const config of model.withRole('config')) {
      for (const { name, namespace, writtenNamespace, key, path } of secretsOfConfig(config)) {
        // A namespace that the provider replaces has a rule of its own.
        if ((writtenNamespace ?? namespace) === namespace) {
          yield* judge(
            model,
            strays,
            config,
            path,
            model.index.node({ group: '', kind: 'Secret', namespace, name }),
            key,
          );
        }
      }
    }
    for (const { object, secrets } of model.linkingResources) {
      for (const { path, secret, key } of secrets) {
        yield* judge(model, strays, object, path, secret, key);
      }
    }
  },
};

function* judge(
  model: Model,
  strays: Strays,
  reader: ModelObject,
  field: FieldPath,
  secret: ModelObject,
  key: string | undefined,
): Iterable<Violation> {
  if (hasPlaceholder(`${secret.key}/${key}`)) {
    return;
  }
  const writer = model.needs(secret).find(({ kind }) => kind === 'writer')?.to;
  const known = secret.declared ? secret : model.live?.keptElsewhere(secret);
  if (writer) {
    if (reader.role === 'config' && field[1] === 'credentials') {
      yield* ofKubeconfig(reader, field, writer, key);
    }
  } else if (known) {
    const keys = Object.keys({ ...fieldsOf(known.manifest.data), ...fieldsOf(known.manifest.stringData) });
    // A Secret without keys is probably filled in by something else.
    if (!key || !keys.length || keys.includes(key) || fieldsOf(reader.spec.forProvider).autoGeneratePassword) {
      return;
    }
    const proven =
      reader.role === 'config' &&
      !model.index.repeats.has(secret) &&
      !mayNeverMeet(reader, known) &&
      !keys.some(hasPlaceholder);
    yield {
      objects: [reader, secret],
      field: [...field, 'key'],
      severity: proven ? 'error' : 'warning',
      outcome: 'stuck',
      message:
        `${reader} reads the key ${JSON.stringify(key)} of ${known}, ` +
        `which holds only ${listed(keys.map(keyName))}, so it gets no value`,
      fix: 'name one of those keys, or add the key to the Secret',
    };
  } else {
    const stray = strays.like(secret);
    const isAbsent = model.live?.lacks(secret) && !fieldsOf(reader.spec.forProvider).autoGeneratePassword;
    if (!stray) {
      if (isAbsent) {
        // A Job or an operator in the input may yet make it.
        const message = `${reader} reads ${secret}, which is neither in these manifests nor in the cluster`;
        yield {
          objects: [reader],
          field,
          severity: 'warning',
          outcome: 'stuck',
          message,
          fix: 'create it, or correct the name',
        };
      }
      return;
    }
    yield {
      objects: [reader, stray, ...writersOf(model, stray)],
      field,
      severity: isAbsent ? 'error' : 'warning',
      outcome: 'wrong-target',
      message:
        `${reader} reads ${secret}, which is not in these manifests${isAbsent ? ' or in the cluster' : ''}, while nothing reads ${stray}, ` +
        'so it may get no value',
      fix:
        stray.name === secret.name
          ? `if you meant that one, move it to ${secret.namespace}`
          : `if you meant that one, write the name ${stray.name}`,
    };
  }
}

function* ofKubeconfig(
  config: ModelObject,
  field: FieldPath,
  writer: ModelObject,
  key: string | undefined,
): Iterable<Violation> {
  if (providerOf(config.group)?.hostedIn !== 'cluster') {
    return;
  }
  const { kubeconfigWriter, kubeconfigKey } = loreOf(writer);
  const base = { objects: [config, writer], field, severity: 'warning', outcome: 'stuck' } as const;
  if (kubeconfigWriter) {
    const message = `${config} reads the connection Secret of ${writer}, which holds no kubeconfig, so it cannot connect`;
    yield { ...base, message, fix: `add a ${kubeconfigWriter} for the cluster, and read its connection Secret` };
  } else if (kubeconfigKey && key && key !== kubeconfigKey && !key.startsWith('attribute.')) {
    const message =
      `${config} reads the key ${JSON.stringify(key)}, but ${writer} writes its kubeconfig under another, ` +
      'so it cannot connect';
    yield { ...base, message, fix: `write key: ${kubeconfigKey}` };
  }
}

/** The Secrets that nothing reads, among those that the input declares or that one of its objects writes. */
class Strays {
  private readonly byName: Map<string, ModelObject[]>;
  private readonly byNamespace: Map<string, ModelObject[]>;

  constructor(model: Model) {
    const written = model.index.undeclared.filter(
      (object) => object.role === 'secret' && writersOf(model, object).length,
    );
    const strays = [...model.withRole('secret'), ...written].filter(
      (secret) => secret.namespace && !model.neededBy(secret).length,
    );
    this.byName = groupBy(strays, ({ name }) => name);
    this.byNamespace = groupBy(strays, ({ namespace }) => namespace);
  }

  /** One of the same name in another namespace, or of a similar name in the same. */
  public like({ name, namespace }: ModelObject): ModelObject | undefined {
    if (!namespace) {
      return undefined;
    }
    return this.byName.get(name)?.[0] ?? similarlyNamed(name, this.byNamespace.get(namespace) ?? []);
  }
}

/** Hides anything after the name. In `{password:abc}` the space is missing, so YAML makes the value part of the key. */
function keyName(key: string): string {
  return hasPlaceholder(key) ? key : key.replace(/[^\w.-].*/s, '...');
}
