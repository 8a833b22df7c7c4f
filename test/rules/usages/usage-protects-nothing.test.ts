import { bucket, clusterConfig, end, namespace, object, secret, topic, usage } from '../../fixtures';
import { Row, ruleTable } from '../table';

const [modern, legacy] = [bucket('n/new'), bucket('old')];
const reason = 'records';
const labels = { keep: 'yes' };
const selector = { apiVersion: legacy.apiVersion, kind: 'Bucket', resourceSelector: { matchLabels: labels } };
const role = object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'r', {
  labels: { 'rbac.crossplane.io/aggregate-to-crossplane': 'true' },
  rules: [{ resources: ['namespaces'], verbs: ['get', 'update'] }],
});

ruleTable('usage-protects-nothing', [
  [
    'scopes that work',
    [
      modern,
      legacy,
      usage('n/u', { of: end(modern), reason }),
      usage('v', { of: end(legacy), reason }),
      usage('n/w', { of: end(modern), by: end(legacy) }),
    ],
    [],
  ],
  [
    'a connection Secret',
    [topic('n/t', { writeConnectionSecretToRef: { name: 's' } }), usage('n/u', { of: end(secret('n/s')), reason })],
    [],
  ],
  [
    'namespaced, of a cluster-scoped object',
    [legacy, usage('n/u', { of: end(legacy), reason })],
    ['error unprotected Usage/u Bucket/old'],
    'use a ClusterUsage',
  ],
  [
    'a resource holding its cluster config',
    [modern, usage('n/u', { of: end(clusterConfig('p')), by: end(modern) })],
    ['error unprotected Usage/u'],
    'no Usage works for a namespaced user',
  ],
  [
    'cluster-scoped, of a Secret',
    [secret('n/s'), usage('u', { of: end(secret('n/s')), reason })],
    ['error unprotected ClusterUsage/u'],
  ],
  [
    'cluster-scoped, by a namespaced object',
    [legacy, usage('u', { of: end(legacy), by: end(modern) })],
    ['error unprotected ClusterUsage/u Bucket/old'],
  ],
  [
    'another namespace',
    [modern, usage('m/u', { of: end(modern), reason })],
    ['warning unprotected Usage/u Bucket/new'],
  ],
  ['not here', [usage('n/u', { of: end(modern), reason })], ['warning unprotected Usage/u']],
  [
    'a selector with two matches',
    [bucket('a', { labels }), bucket('b', { labels }), usage('u', { of: selector, reason })],
    ['error unprotected ClusterUsage/u Bucket/a Bucket/b'],
  ],
  ['a selector with one', [bucket('a', { labels }), usage('u', { of: selector, reason })], []],
  [
    'a Namespace',
    [namespace('n'), usage('u', { of: end(namespace('n')), reason })],
    ['warning unprotected ClusterUsage/u'],
    'aggregate-to-crossplane',
  ],
  ['a Namespace, with the role', [namespace('n'), usage('u', { of: end(namespace('n')), reason }), role], []],
  [
    'a claim, which Crossplane may not label',
    [
      object('v1', 'PersistentVolumeClaim', 'n/c'),
      usage('n/u', { of: end(object('v1', 'PersistentVolumeClaim', 'n/c')), reason: 'data' }),
    ],
    ['warning unprotected Usage/u'],
    'persistentvolumeclaims',
  ],
  ...['example.crossplane.io', 'aws.platform.upbound.io'].map((group): Row => {
    const app = object(`${group}/v1`, 'App', 'n/a');
    return [`a composite of ${group}, without its XRD`, [app, usage('n/u', { of: end(app), reason: 'data' })], []];
  }),
]);
