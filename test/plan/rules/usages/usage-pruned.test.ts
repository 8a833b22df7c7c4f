import { config, end, fromSecret, namespace, release, secret, subnet, usage, uses, vpc, wave } from '../../../fixtures';
import { annotated, APP, gke, ORPHAN } from '../../fixtures';
import { planTable, Row } from '../table';

const PLAIN = usage('u', { of: end(gke()), by: end(APP) });
const KEEPER = usage('u', { of: end(gke()), reason: 'data' });
const LOGIN = secret('shop/login');
const OTHER = secret('shop/other');
const LATE = annotated(usage('shop/u', { of: end(LOGIN), by: end(OTHER) }), wave(0));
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
  ...(['Secret', 'IRSA'] as const).map((source): Row => {
    const prod = config('shop/prod', { credentials: { ...fromSecret('shop/login').credentials, source } });
    const automatic = usage(
      'shop/u',
      { of: end(LOGIN), by: end(prod) },
      { labels: { 'crossplane.io/composite': 'cdk8s-crossplane' } },
    );
    const finding = `${source === 'Secret' ? 'error' : 'warning'} stuck Usage/u ProviderConfig/prod Secret/login`;
    return [
      `the automatic Usage of a config with source ${source}`,
      [LOGIN, prod, automatic],
      [LOGIN, prod],
      [finding],
    ];
  }),
  [
    'Argo CD leaves it until its user is gone, and prunes its Namespace later',
    [namespace('shop', wave(-1)), LOGIN, OTHER, LATE],
    [],
    [],
  ],
  [
    'the same, with its Namespace in their wave',
    [namespace('shop', wave(0)), LOGIN, OTHER, LATE],
    [],
    ['error stuck Usage/u Secret/other Secret/login'],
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
