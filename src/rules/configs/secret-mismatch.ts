import { secretsOfConfig } from '../../model/config-secrets';
import { FieldPath, fieldsOf, hasPlaceholder } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Rule, Violation } from '../rule';
import { listed } from '../wording';

export const secretMismatch: Rule = {
  id: 'secret-mismatch',
  severity: 'warning',
  summary: 'A Secret that is declared here should be in the namespace, and hold the key, that its reader names.',
  * check(model) {
    for (const config of model.withRole('config')) {
      for (const { name, namespace, writtenNamespace, key, path } of secretsOfConfig(config)) {
        // A namespace that the provider replaces has a rule of its own.
        if ((writtenNamespace ?? namespace) === namespace) yield* judge(model, config, path, model.index.node({ group: '', kind: 'Secret', namespace, name }), key);
      }
    }
    for (const { object, secrets } of model.resources) {
      for (const { path, secret, key } of secrets) yield* judge(model, object, path, secret, key);
    }
  },
};

function* judge(model: Model, reader: ModelObject, field: FieldPath, secret: ModelObject, key: string | undefined): Iterable<Violation> {
  if (hasPlaceholder(`${secret.key}/${key}`) || model.needs(secret).some(({ kind }) => kind === 'writer')) return;
  if (secret.declared) {
    const keys = Object.keys({ ...fieldsOf(secret.manifest.data), ...fieldsOf(secret.manifest.stringData) });
    // An empty Secret is a shell that something else fills.
    if (!key || !keys.length || keys.includes(key) || fieldsOf(reader.spec.forProvider).autoGeneratePassword) return;
    const message = `${reader} reads the key ${JSON.stringify(key)} of ${secret}, which holds only ${listed(keys)}, so it gets no value`;
    yield { objects: [reader, secret], field: [...field, 'key'], outcome: 'stuck', message, fix: 'name one of those keys, or add the key to the Secret' };
    return;
  }
  const elsewhere = secret.namespace && model.index.inAnyNamespace(secret).find((other) => other.namespace && !model.neededBy(other).length);
  if (!elsewhere) return;
  const message = `${reader} reads ${secret}, which is not here, while nothing reads ${elsewhere}`;
  yield { objects: [reader, elsewhere], field, outcome: 'wrong-target', message, fix: `if that one is meant, move it to ${secret.namespace}` };
}
