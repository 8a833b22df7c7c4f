import { hasPlaceholder, isFields, textOf } from '../../model/manifest';
import { Managed } from '../../model/views/managed';
import { Rule, Violation } from '../rule';

export const invalidConfigReference: Rule = {
  id: 'invalid-config-reference',
  severity: 'error',
  summary: '`providerConfigRef` is `{ kind, name }` on a namespaced resource and `{ name }` on a legacy one.',
  *check(model) {
    for (const resource of model.resources) {
      const flaw = flawOf(resource);
      if (flaw) {
        yield { ...flaw, objects: [resource.object], field: ['spec', 'providerConfigRef'] };
      }
    }
  },
};

function flawOf({ object }: Managed): Omit<Violation, 'objects'> | undefined {
  const reference = object.spec.providerConfigRef ?? undefined;
  if (reference === undefined || hasPlaceholder(reference)) {
    return undefined;
  }
  const shape = object.namespaced ? '{ kind: ProviderConfig or ClusterProviderConfig, name: ... }' : '{ name: ... }';
  const flaw = (
    why: string,
    outcome: Violation['outcome'],
    fix = `write providerConfigRef: ${shape}`,
  ): Omit<Violation, 'objects'> => ({ outcome, message: `${object} has a providerConfigRef ${why}`, fix });

  if (!isFields(reference)) {
    return flaw('that is not an object, so the API server refuses it', 'rejected');
  }
  if (!textOf(reference.name)) {
    return flaw('whose name is missing or not text, so it leads to no config', 'rejected');
  }
  if (reference.namespace) {
    return flaw(
      'with a namespace, a field that does not exist: the API server refuses or drops it',
      'wrong-target',
      object.namespaced
        ? 'remove it; a ProviderConfig serves only its own namespace, a ClusterProviderConfig all'
        : 'remove it; a legacy resource can use only a legacy, cluster-scoped ProviderConfig',
    );
  }
  if (!object.namespaced) {
    if (!reference.kind) {
      return undefined;
    }
    return flaw(
      'with a kind, which legacy resources do not have: the API server refuses or drops it, ' +
        'and only a legacy ProviderConfig can serve it',
      'wrong-target',
      'remove the kind, or use the namespaced API (the group with .m.)',
    );
  }
  if (!reference.kind) {
    return flaw('without a kind, so the API server refuses it', 'rejected');
  }
  if (typeof reference.kind !== 'string') {
    return flaw('whose kind is not text, so the API server refuses it', 'rejected');
  }
  if (
    reference.kind === 'ProviderConfig' ||
    reference.kind === 'ClusterProviderConfig' ||
    hasPlaceholder(reference.kind)
  ) {
    return undefined;
  }
  return {
    ...flaw(`of kind ${JSON.stringify(reference.kind)}, so the provider never finds its config`, 'stuck'),
    severity: object.facts ? 'error' : 'warning',
  };
}
