import { bucket, end, guard, namespace, object, usage, uses } from '../../fixtures';
import { ruleTable } from '../table';

const flags = object('v1', 'ConfigMap', 'shop/flags');
const receipts = bucket('shop/receipts');
const keep = (target, path = 'shop/u') => usage(path, { of: end(target), reason: 'data' });
const OVER_USAGES = guard('namespace', { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' });
const OVER_AWS = guard('namespace', { apiVersion: 'aws.m.upbound.io/v1beta1', kind: 'ProviderConfigUsage' });

ruleTable('protection-lost-with-namespace', [
  [
    'with the Namespace',
    [namespace('shop'), receipts, keep(receipts)],
    ['warning unprotected Usage/u Bucket/receipts Namespace/shop'],
  ],
  ['with the Namespace elsewhere', [flags, keep(flags)], ['warning unprotected Usage/u ConfigMap/flags']],
  ['the guard over Usages', [flags, keep(flags), ...OVER_USAGES], []],
  ["a provider's guard, for its resource", [receipts, keep(receipts), ...OVER_AWS], []],
  [
    "a provider's guard, for another kind",
    [flags, keep(flags), ...OVER_AWS],
    ['warning unprotected Usage/u ConfigMap/flags'],
  ],
  [
    'guards from another app',
    [namespace('shop', { 'cdk8s-crossplane/assume-guardrails': 'namespace' }), flags, keep(flags)],
    [],
  ],
  ['a protected Namespace', [flags, keep(flags), keep(namespace('shop'), 'ns')], []],
  ['a cluster-scoped target', [bucket('a'), keep(bucket('a'), 'u')], []],
  ['an ordering Usage', [flags, receipts, uses(receipts, flags)], []],
]);
