import { bucket, end, guard, KEEP, usage } from '../../../fixtures';
import { NO_PRUNE, OBSERVE, ORPHAN } from '../../fixtures';
import { planTable } from '../table';

const KEEPER = usage('u', { of: end(bucket('a')), reason: 'data' });

planTable('protection-removed', [
  ['Orphan is dropped', [bucket('a', ORPHAN)], [bucket('a')], ['warning unprotected Bucket/a']],
  [
    'an observer gains Delete',
    [bucket('ns/a', OBSERVE)],
    [bucket('ns/a')],
    ['warning unprotected Bucket/a'],
    'only observed',
  ],
  ['an observer gains Update', [bucket('a', OBSERVE)], [bucket('a', { managementPolicies: KEEP })], []],
  ['it is resumed', [bucket('a', { annotations: { 'crossplane.io/paused': 'true' } })], [bucket('a')], []],
  ['Prune=false is dropped', [bucket('a', { annotations: NO_PRUNE })], [bucket('a')], ['warning unprotected Bucket/a']],
  ['its Usage goes', [bucket('a'), KEEPER], [bucket('a')], ['warning unprotected ClusterUsage/u Bucket/a']],
  ['its Usage is renamed', [bucket('a'), KEEPER], [bucket('a'), usage('v', KEEPER.spec)], []],
  [
    'a guard goes',
    [guard('must-create'), bucket('a')],
    [bucket('a')],
    ['warning unprotected ValidatingAdmissionPolicy/must-create'],
  ],
]);
