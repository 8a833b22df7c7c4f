import { isKnownConfigGroup, isUnderProviderDomain } from '../../catalog/groups';
import { SECRET_SLOTS } from '../../catalog/lore/credentials';
import { FieldPath, formatPath, hasPlaceholder, valueAt } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Rule, Violation } from '../rule';
import { listed } from '../wording';

const CONNECTION_SECRET: FieldPath = ['spec', 'writeConnectionSecretToRef'];

export const invalidSecretReference: Rule = {
  id: 'invalid-secret-reference',
  severity: 'error',
  summary: 'A Secret reference lacks its name, or lacks the namespace that a cluster-scoped object has to give.',
  *check(model) {
    for (const { object, secrets } of model.resources) {
      if (!object.facts && !isUnderProviderDomain(object.group)) {
        continue;
      }
      const needed = object.namespaced ? ['name'] : ['name', 'namespace'];
      yield* judge(model, object, CONNECTION_SECRET, needed);
      for (const { path } of object.facts ? secrets : []) {
        yield* judge(model, object, path, needed);
      }
    }
    for (const config of model.withRole('config').filter(({ group }) => isKnownConfigGroup(group))) {
      for (const { path } of SECRET_SLOTS) {
        const needed =
          path.at(-1) === 'secretRef'
            ? ['name', 'namespace', 'key']
            : config.namespaced
              ? ['name']
              : ['name', 'namespace'];
        yield* judge(model, config, ['spec', ...path], needed);
      }
    }
  },
};

function* judge(model: Model, object: ModelObject, field: FieldPath, needed: readonly string[]): Iterable<Violation> {
  const reference = valueAt(object.manifest, ...field) ?? undefined;
  // If the CRD is known, the schema rules report this with a better message.
  if (reference === undefined || hasPlaceholder(reference) || model.catalog.servedVersions(object.group, object.kind)) {
    return;
  }
  const missing = needed.filter((name) => (valueAt(reference, name) ?? undefined) === undefined);
  if (!missing.length) {
    return;
  }
  yield {
    objects: [object],
    field,
    // Most providers ignore this namespace, so a later release may stop asking for it.
    severity: object.namespaced && String(missing) === 'namespace' ? 'warning' : 'error',
    outcome: 'rejected',
    message: `${object} has ${formatPath(field.slice(1))} without ${listed(missing)}, so the API server refuses it`,
    fix: `write ${formatPath(field.slice(1))}: { ${needed.map((name) => `${name}: ...`).join(', ')} }`,
  };
}
