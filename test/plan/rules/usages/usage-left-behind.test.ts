import { bucket, end, namespace, secret, usage, uses, wave } from '../../../fixtures';
import { annotated, APP, NO_PRUNE } from '../../fixtures';
import { planTable } from '../table';

const A = bucket('a', { labels: { keep: 'yes' } });
const KEEPER = usage('u', { of: end(A), reason: 'data' });
const SELECTING = usage('u', {
  of: { ...end(A), resourceRef: undefined, resourceSelector: { matchLabels: { keep: 'yes' } } },
  reason: 'data',
});
const ORDER = usage('u', { of: end(A), by: end(APP) });
const INSIDE = secret('ns/a');
const INSIDE_KEEPER = usage('ns/u', { of: end(INSIDE), reason: 'data' });
const stuck = ['error stuck ClusterUsage/u Bucket/a'];

planTable('usage-left-behind', [
  ['it protects a removed resource', [A, KEEPER], [KEEPER], stuck],
  ['by selector', [A, SELECTING], [SELECTING], stuck],
  ['it is kept by an annotation', [A, annotated(KEEPER, NO_PRUNE)], [], stuck, 'by hand'],
  ['its user stays', [A, APP, ORDER], [APP, ORDER], ['error stuck ClusterUsage/u Bucket/a Release/app']],
  ['both ends go and it stays in Git', [A, APP, ORDER], [ORDER], ['error stuck ClusterUsage/u Release/app Bucket/a']],
  ['only its user goes', [A, APP, ORDER], [A, ORDER], ['warning stuck ClusterUsage/u Release/app Bucket/a']],
  ['it is kept, and goes with its user', [A, APP, annotated(ORDER, NO_PRUNE)], [], []],
  [
    'Argo CD leaves it, and its user stays',
    [A, APP, annotated(ORDER, wave(0))],
    [APP],
    ['error stuck ClusterUsage/u Bucket/a Release/app'],
    'never prunes',
  ],
  [
    'Argo CD leaves it, and both ends stay',
    [A, APP, annotated(ORDER, wave(0))],
    [A, APP],
    ['warning ignored ClusterUsage/u Bucket/a'],
  ],
  ['it is deleted with its Namespace', [namespace('ns'), INSIDE, INSIDE_KEEPER], [INSIDE, INSIDE_KEEPER], []],
  ['it goes first', [A, KEEPER], [A], []],
  [
    'a labelled Usage whose user stays',
    [bucket('x'), bucket('y'), uses(bucket('y'), bucket('x'))],
    [bucket('y'), uses(bucket('y'), bucket('x'))],
    ['error stuck ClusterUsage/y-x Bucket/x Bucket/y'],
    'take the label crossplane.io/composite off',
  ],
]);
