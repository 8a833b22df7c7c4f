import { runChecks } from '../../../src/check/run-checks';
import { SYNTH_RULES } from '../../../src/rules/at-synth';
import { bucket, guard, KEEP, modelOf, namespace, object, release, wave } from '../../fixtures';
import { ruleTable } from '../table';

const a = bucket('n/a');
const DEADLOCK = 'warning stuck Namespace/n Bucket/a';
const guardFor = (cloud) =>
  guard('namespace', { apiVersion: `${cloud}.m.upbound.io/v1beta1`, kind: 'ProviderConfigUsage' });
const xrd = object('apiextensions.crossplane.io/v2', 'CompositeResourceDefinition', 'silos.acme.io', {
  spec: {
    scope: 'Namespaced',
    group: 'acme.io',
    names: { kind: 'Silo', plural: 'silos' },
    versions: [{ name: 'v1', served: true, referenceable: true }],
  },
});

ruleTable('namespace-deadlock', [
  ['nothing orders it', [namespace('n'), a], [DEADLOCK]],
  ['the Namespace is elsewhere', [a], []],
  ['a legacy resource with a stamped namespace', [namespace('n'), bucket('a', { metadata: { namespace: 'n' } })], []],
  ['an orphaning release', [namespace('n'), release('n/a', { managementPolicies: KEEP })], []],
  [
    'an orphaning AWS resource, which still records its usage',
    [namespace('n'), bucket('n/a', { managementPolicies: KEEP })],
    [DEADLOCK],
  ],
  ['kept by Flux', [namespace('n', { 'kustomize.toolkit.fluxcd.io/prune': 'Disabled' }), a], []],
  ['kept by Helm', [namespace('n', { 'helm.sh/resource-policy': 'keep' }), a], []],
  ['kept by Argo CD', [namespace('n', { 'argocd.argoproj.io/sync-options': 'Prune=false, Delete=false' }), a], []],
  [
    'kept from prunes only',
    [namespace('n', { 'argocd.argoproj.io/sync-options': 'Prune=false' }), a],
    ['warning stuck Namespace/n Bucket/a'],
    'when the whole app is deleted',
  ],
  ['an earlier wave', [namespace('n', wave(-1)), a], []],
  ['an earlier hook weight', [namespace('n', { 'helm.sh/hook-weight': '-1' }), a], []],
  ['a later wave', [namespace('n', wave(1)), a], [DEADLOCK]],
  [
    'ordered by kapp',
    [
      namespace('n', { 'kapp.k14s.io/change-group': 'ns' }),
      bucket('n/a', { annotations: { 'kapp.k14s.io/change-rule.ns': 'delete before deleting ns' } }),
    ],
    [],
  ],
  ['guarded', [namespace('n'), a, guardFor('aws')], []],
  ['guarded for another provider', [namespace('n'), a, guardFor('gcp')], [DEADLOCK]],
  ['a guard assumed', [namespace('n', { 'cdk8s-crossplane/assume-guardrails': 'namespace' }), a], []],
  ['a composite', [namespace('n'), xrd, object('acme.io/v1', 'Silo', 'n/a')], ['warning stuck Namespace/n Silo/a']],
]);

test.each([
  ['nothing orders it', [namespace('n'), a], 'error'],
  ['kept from prunes only', [namespace('n', { 'argocd.argoproj.io/sync-options': 'Prune=false' }), a], 'warning'],
  ['a composite', [namespace('n'), xrd, object('acme.io/v1', 'Silo', 'n/a')], 'warning'],
])('at synth: %s', (_, manifests, severity) => {
  const { findings } = runChecks(modelOf(manifests), {}, SYNTH_RULES);
  expect(findings.filter(({ rule }) => rule === 'namespace-deadlock')).toMatchObject([{ severity }]);
});
