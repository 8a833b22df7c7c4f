import { bucket, KEEP, object } from '../../fixtures';
import { ruleTable } from '../table';

const composition = (base, patches?) =>
  object('apiextensions.crossplane.io/v1', 'Composition', 'c', {
    spec: { pipeline: [{ input: { resources: [{ name: 'store', base, patches }] } }] },
  });
const withoutObserve = bucket('a', { managementPolicies: ['Create'] });

ruleTable('invalid-deletion-policy', [
  ['a legacy base', [composition(bucket('a', { deletionPolicy: 'Orphan' }))], []],
  [
    'a namespaced base',
    [composition(bucket('n/a', { deletionPolicy: 'Orphan' }))],
    ['error unprotected Composition/c'],
    'in Composition c, Bucket n/store',
  ],
]);

ruleTable('rejected-policy-set', [
  ['an accepted set in a base', [composition(bucket('a', { managementPolicies: KEEP }))], []],
  ['a rejected set in a base', [composition(withoutObserve)], ['error rejected Composition/c']],
  [
    'one that a patch replaces',
    [composition(withoutObserve, [{ fromFieldPath: 'spec.policies', toFieldPath: 'spec.managementPolicies' }])],
    [],
  ],
]);
