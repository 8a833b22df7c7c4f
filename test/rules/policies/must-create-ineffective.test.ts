import { bucket } from '../../fixtures';
import { ruleTable } from '../table';

const KEY = 'cdk8s-crossplane/must-create';
const labels = { [KEY]: 'true' };
const finalizers = ['finalizer.managedresource.crossplane.io'];

ruleTable('must-create-ineffective', [
  ['as it should be', [bucket('a', { labels })], []],
  ['switched off', [bucket('a', { labels: { [KEY]: 'false' } })], []],
  ['another value', [bucket('a', { labels: { [KEY]: 'True' } })], ['error adopted Bucket/a']],
  ['an annotation', [bucket('a', { annotations: labels })], ['error adopted Bucket/a']],
  ['without Create', [bucket('a', { labels, managementPolicies: ['Observe'] })], ['error stuck Bucket/a']],
  ['with the finalizer', [bucket('a', { labels, metadata: { finalizers } })], ['error adopted Bucket/a']],
  [
    'with a create record',
    [bucket('a', { labels, annotations: { 'crossplane.io/external-create-succeeded': 'x' } })],
    ['error adopted Bucket/a'],
  ],
  ['read from a cluster', [bucket('a', { labels, metadata: { finalizers, uid: '1' } })], []],
  [
    'with a record that the gate ignores',
    [bucket('a', { labels, annotations: { 'crossplane.io/external-create-failed': 'x' } })],
    [],
  ],
]);
