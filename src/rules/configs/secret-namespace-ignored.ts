import { formatPath, hasPlaceholder, textOf, valueAt } from '../../model/manifest';
import { Model } from '../../model/model';
import { secretsOfConfig } from '../../model/views/config-secrets';
import { Rule, Violation } from '../rule';

export const secretNamespaceIgnored: Rule = {
  id: 'secret-namespace-ignored',
  severity: 'error',
  summary: 'Most namespaced configs and resources read Secrets from their own namespace, and ignore the one you write.',
  *check(model) {
    yield* inConfigs(model);
    yield* inResources(model);
  },
};

function* inConfigs(model: Model): Iterable<Violation> {
  for (const config of model.withRole('config')) {
    for (const { name, namespace, writtenNamespace, path } of secretsOfConfig(config)) {
      if (
        !namespace ||
        !writtenNamespace ||
        namespace === writtenNamespace ||
        hasPlaceholder(namespace + writtenNamespace)
      ) {
        continue;
      }
      const [written, read] = [writtenNamespace, namespace].map((place) =>
        model.index.node({ group: '', kind: 'Secret', namespace: place, name }),
      );
      const isHere = (secret: typeof read): boolean =>
        secret.declared || model.needs(secret).some(({ kind }) => kind === 'writer');
      yield {
        objects: [config, written],
        field: [...path, 'namespace'],
        severity: isHere(written) && !isHere(read) ? 'error' : 'warning',
        outcome: 'wrong-target',
        message: `${config} names ${written}, but its provider ignores that namespace and reads ${read}`,
        fix: `keep the Secret in ${namespace} and write that namespace, or use a ClusterProviderConfig`,
      };
    }
  }
}

function* inResources(model: Model): Iterable<Violation> {
  for (const { object, secrets, connectionSecret } of model.linkingResources) {
    if (!object.namespaced || !object.namespace) {
      continue;
    }
    const paths = [
      ...(connectionSecret ? [['spec', 'writeConnectionSecretToRef']] : []),
      ...(object.facts ? secrets.map(({ path }) => path) : []),
    ];
    for (const path of paths) {
      const written = textOf(valueAt(object.manifest, ...path, 'namespace'));
      if (!written || written === object.namespace || hasPlaceholder(written + object.namespace)) {
        continue;
      }
      yield {
        objects: [object],
        field: [...path, 'namespace'],
        outcome: 'wrong-target',
        message:
          `${object} names the namespace ${written} in ${formatPath(path)}, ` +
          'but a namespaced resource can use only Secrets in its own: the API server refuses or drops the field',
        fix: `remove the namespace, and keep the Secret in ${object.namespace}`,
      };
    }
  }
}
