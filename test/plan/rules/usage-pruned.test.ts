import { planTable } from './table';
import { end, release, subnet, usage, uses, vpc, wave } from '../../fixtures';
import { annotated, APP, gke, ORPHAN } from '../fixtures';

const PLAIN = usage('u', { of: end(gke()), by: end(APP) });
const KEEPER = usage('u', { of: end(gke()), reason: 'data' });
const CHILD = subnet('s', { vpcIdRef: { name: 'v' } });

planTable('usage-pruned', [
  ['with both ends', [gke(), APP, PLAIN], [], ['error stuck ClusterUsage/u Release/app Cluster/gke']],
  [
    'with the label',
    [gke(), APP, uses(APP, gke())],
    [],
    ['note stuck ClusterUsage/app-gke Release/app Cluster/gke'],
    'second run',
  ],
  ['with the label, in waves', [gke(), annotated(APP, wave(1)), annotated(uses(APP, gke()), wave(1))], [], []],
  ['Argo CD does not prune it', [gke(), APP, annotated(PLAIN, wave(0))], [], []],
  ['the user orphans', [gke(), release('app', ORPHAN), PLAIN], [], []],
  [
    'the user only refers to the other',
    [vpc('v'), CHILD, usage('u', { of: end(vpc('v')), by: end(CHILD) })],
    [],
    ['warning stuck ClusterUsage/u Subnet/s VPC/v'],
  ],
  ['alone', [gke(), APP, PLAIN], [gke(), APP], []],
  [
    'alone, with the label',
    [gke(), APP, uses(APP, gke())],
    [gke(), APP],
    ['error stuck ClusterUsage/app-gke Release/app Cluster/gke'],
    'take the label off',
  ],
  [
    'waves put what it holds first',
    [gke({ annotations: wave(1) }), APP, PLAIN],
    [],
    ['error stuck ClusterUsage/u Release/app Cluster/gke'],
  ],
  ['with what it protects', [gke(), KEEPER], [], ['warning stuck ClusterUsage/u Cluster/gke']],
  ['before what it protects', [gke(), annotated(KEEPER, wave(1))], [], []],
  ['after what it protects', [gke(), annotated(KEEPER, wave(-1))], [], ['error stuck ClusterUsage/u Cluster/gke']],
]);
