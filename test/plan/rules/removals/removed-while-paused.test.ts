import { bucket } from '../../../fixtures';
import { annotated, NO_PRUNE, ORPHAN, store, XRD } from '../../fixtures';
import { planTable } from '../table';

const PAUSED = { 'crossplane.io/paused': 'true' };
const stuck = ['error stuck Bucket/a'];

planTable('removed-while-paused', [
  ['by annotation, orphaning', [bucket('a', { annotations: PAUSED, ...ORPHAN })], [], stuck],
  ['by an empty list', [bucket('ns/a', { managementPolicies: [] })], [], stuck, 'empty managementPolicies'],
  [
    'with a rejected set',
    [bucket('a', { managementPolicies: ['Create'] })],
    [],
    stuck,
    'set managementPolicies: [Observe, Create]',
  ],
  ['a composite', [XRD, annotated(store(), PAUSED)], [XRD], ['error stuck Store/store']],
  ['left in the cluster', [bucket('a', { annotations: { ...PAUSED, ...NO_PRUNE } })], [], []],
  ['no longer paused', [bucket('a', { annotations: { 'crossplane.io/paused': 'false' } })], [], []],
]);
