import { bucket, object, release, usage } from '../../fixtures';
import { ruleTable } from '../table';

const oldObject = (spec) =>
  object('kubernetes.crossplane.io/v1alpha1', 'Object', 'o', { spec: { forProvider: {}, ...spec } });

ruleTable('unsupported-field', [
  ["a provider's own fields", [release('a', { rollbackLimit: 3, connectionDetails: [] })], []],
  ['the options proposal', [bucket('n/a', { managementPoliciesOptions: {} })], ['error ignored Bucket/a']],
  ['the singular', [bucket('a', { managementPolicy: 'ObserveOnly' })], ['error ignored Bucket/a']],
  ['a misspelling', [bucket('a', { deletionpolicy: 'Orphan' })], ['error ignored Bucket/a'], 'write deletionPolicy'],
  ['removed in v2, legacy', [bucket('a', { publishConnectionDetailsTo: {} })], ['warning ignored Bucket/a']],
  ['removed in v2, namespaced', [bucket('n/a', { publishConnectionDetailsTo: {} })], ['error ignored Bucket/a']],
  [
    'indented too little',
    [{ ...bucket('a'), deletionPolicy: 'Orphan' }],
    ['error ignored Bucket/a'],
    'spec.deletionPolicy',
  ],
  [
    'indented too much',
    [bucket('a', { forProvider: { managementPolicies: ['Observe'] } })],
    ['error ignored Bucket/a'],
  ],
  ['an invented safeguard', [bucket('a', { deletePolicy: 'Orphan' })], ['error ignored Bucket/a']],
  ['a parameter beside forProvider', [bucket('a', { tags: { team: 'x' } })], ['warning ignored Bucket/a']],
  [
    'a policy as an annotation',
    [bucket('a', { annotations: { 'crossplane.io/deletion-policy': 'Orphan' } })],
    ['warning ignored Bucket/a'],
  ],
  ['the one policy of a v1alpha1 Object', [oldObject({ managementPolicy: 'Observe', references: [] })], []],
  ['a list on a v1alpha1 Object', [oldObject({ managementPolicies: ['Observe'] })], ['error ignored Object/o']],
  [
    'a controller config',
    [object('pkg.crossplane.io/v1', 'Provider', 'p', { spec: { controllerConfigRef: { name: 'c' } } })],
    ['warning ignored Provider/p'],
  ],
  [
    'a Usage',
    [usage('u', { reason: 'data', replayDelete: true })],
    ['error ignored ClusterUsage/u'],
    'write replayDeletion',
  ],
]);
