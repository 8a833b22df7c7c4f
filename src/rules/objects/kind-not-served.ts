import {
  cloudOf,
  configGroupCandidates,
  generationOf,
  isKnownConfigGroup,
  namespacedGroupOf,
} from '../../catalog/groups';
import { groupBy } from '../../model/collections/multimap';
import { hasPlaceholder, listOf, textOf } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { mayNeverMeet } from '../../model/sources/folders';
import { majorOf, packageOf, providerOfPackage } from '../../model/views/packages';
import { Rule, Violation } from '../rule';
import { listed } from '../wording';

export const kindNotServed: Rule = {
  id: 'kind-not-served',
  severity: 'error',
  summary:
    'The cluster does not serve a kind: its API group is wrong, its provider is too old, or it is not activated.',
  *check(model) {
    for (const object of model.objects) {
      const group = homeOf(object);
      if (!group) {
        continue;
      }
      const message = `${object} is of a kind that ${object.group} does not have, so the API server refuses it`;
      yield { objects: [object], field: ['apiVersion'], outcome: 'rejected', message, fix: `use the group ${group}` };
    }
    yield* fromOldProviders(model);
    yield* inactive(model);
  },
};

/** The right group, for a config or Usage that is written in a wrong one. */
function homeOf({ group, kind, facts }: ModelObject): string | undefined {
  if (kind === 'ClusterUsage') {
    return group === 'apiextensions.crossplane.io' ? 'protection.crossplane.io' : undefined;
  }
  if (facts || (kind !== 'ProviderConfig' && kind !== 'ClusterProviderConfig')) {
    return undefined;
  }
  const [own] = configGroupCandidates(group);
  if (!isKnownConfigGroup(own)) {
    return undefined;
  }
  const home = kind === 'ClusterProviderConfig' && generationOf(own) === 'legacy' ? namespacedGroupOf(own) : own;
  return home === group ? undefined : home;
}

function* fromOldProviders(model: Model): Iterable<Violation> {
  for (const provider of model.withRole('provider')) {
    const reference = packageOf(provider);
    const builtIn = reference && providerOfPackage(reference);
    // A family's monolithic package is numbered on its own.
    const isMonolith = builtIn?.family && !reference?.family;
    const firstMajor = isMonolith ? 0 : (builtIn?.namespacedSince ?? 0);
    if (!reference || (majorOf(reference) ?? Infinity) >= firstMajor) {
      continue;
    }
    const users = model
      .neededBy(provider)
      .filter(
        ({ kind, from }) =>
          kind === 'provider' && generationOf(from.group) === 'namespaced' && !mayNeverMeet(from, provider),
      )
      .map(({ from }) => from);
    if (!users.length) {
      continue;
    }
    yield {
      objects: [provider, ...users],
      field: ['spec', 'package'],
      severity: 'warning',
      outcome: 'rejected',
      message:
        `${provider} is at ${reference.version}, which has no namespaced kinds, ` +
        `so nothing serves ${listed(users)}`,
      fix: `use v${firstMajor}.0.0 or later, or the legacy API (the group without .m.)`,
    };
  }
}

function* inactive(model: Model): Iterable<Violation> {
  const policies = model.withRole('other').filter(({ kind }) => kind === 'ManagedResourceActivationPolicy');
  const patterns = policies.flatMap(({ spec }) => listOf(spec.activate)).flatMap((pattern) => textOf(pattern) ?? []);
  if (!patterns.length || patterns.some(hasPlaceholder)) {
    return;
  }
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- few inputs need it, and it slows the start
  const picomatch: typeof import('picomatch') = require('picomatch');
  const activates = picomatch(patterns, { noext: true, nobrace: true, nonegate: true });
  const byDefinition = groupBy(
    model.resources,
    ({ object: { facts, group } }) => facts && cloudOf(group) && `${facts.plural}.${group}`,
  );
  for (const [definition, resources] of byDefinition) {
    // Nothing deactivates a kind, so one that has objects in the cluster is served.
    if (activates(definition) || model.live?.ofType(resources[0].object).length) {
      continue;
    }
    const objects = resources.map(({ object }) => object);
    yield {
      objects: [policies[0], ...objects],
      field: ['spec', 'activate'],
      severity: 'warning',
      outcome: 'rejected',
      message:
        `no activation policy here matches ${definition}, so unless another one does, ` +
        `the API server refuses ${listed(objects)}`,
      fix: `add ${definition} to ${policies[0]}`,
    };
  }
}
