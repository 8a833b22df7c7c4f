import { managed, namespace, object, subnet, vpc, wave } from '../../../fixtures';
import { NO_PRUNE, ORPHAN, widget, wrapper } from '../../fixtures';
import { planTable } from '../table';

const child = (body?) => subnet('s', { vpcIdRef: { name: 'v' } }, body);
const stuck = ['error stuck VPC/v Subnet/s'];
const selecting = subnet('ns/s', { vpcIdSelector: { matchLabels: { net: 'a' } } });
const literal = (region) => subnet('s', { vpcId: 'vpc-1', region });
const KEY = managed('kms.aws.upbound.io/Key', 'k');
const logs = (kmsKeyIdRef, body?) =>
  managed('cloudwatchlogs.aws.upbound.io/Group', 'g', { forProvider: { kmsKeyIdRef }, ...body });
const part = widget('part', { forProvider: { boxRef: { name: 'box' } } });
const inside = wrapper('map', object('v1', 'ConfigMap', 'ns/map'));
const dependent = wrapper('b', namespace('b'), { references: [{ dependsOn: { name: 'a' } }] });
const kept = managed('sql.gcp.upbound.io/Database', 'd', { forProvider: { instanceRef: { name: 'i' } }, ...ORPHAN });

planTable('parent-removed', [
  ['a child stays', [vpc('v'), child()], [child()], stuck],
  ['a child found it by selector', [vpc('ns/v', { labels: { net: 'a' } }), selecting], [selecting], stuck],
  [
    'a child holds its id',
    [vpc('v', { externalName: 'vpc-1' }), literal('eu-north-1')],
    [literal('eu-north-1')],
    stuck,
  ],
  [
    'the same id in another region',
    [vpc('v', { externalName: 'vpc-1' }), literal('us-east-1')],
    [literal('us-east-1')],
    [],
  ],
  ['a child is orphaned', [vpc('v'), child(ORPHAN)], [], stuck, 'the orphaned Subnet s'],
  ['a child is kept by an annotation', [vpc('v'), child({ annotations: NO_PRUNE })], [], stuck],
  [
    'a child is pointed elsewhere, in vain',
    [vpc('v'), child()],
    [vpc('w'), subnet('s', { vpcIdRef: { name: 'w' } })],
    stuck,
  ],
  ['an unknown provider', [widget('box'), part], [part], ['error stuck Widget/box Widget/part']],
  ['both are destroyed', [vpc('v'), child()], [], []],
  ['waves put the parent first', [vpc('v', { annotations: wave(1) }), child()], [], stuck],
  ['the parent is orphaned', [vpc('v', ORPHAN), child()], [child()], []],
  ['the parent is orphaned as a child arrives', [vpc('v', ORPHAN)], [child()], stuck, 'resolve a reference'],
  [
    'a user of a key moves on',
    [KEY, logs({ name: 'k' })],
    [logs({ name: 'other', policy: { resolve: 'Always' } })],
    [],
  ],
  ['a user of a key is orphaned', [KEY, logs({ name: 'k' }, ORPHAN)], [], ['warning stuck Key/k Group/g']],
  [
    'a wrapped Namespace holds a wrapped object',
    [wrapper('o', namespace('ns')), inside],
    [inside],
    ['error destroyed Object/o Object/map'],
  ],
  [
    'an Object depends on it',
    [wrapper('a', namespace('a'), ORPHAN), dependent],
    [dependent],
    ['error stuck Object/a Object/b'],
  ],
  [
    'an orphaned database in an instance',
    [managed('sql.gcp.upbound.io/DatabaseInstance', 'i'), kept],
    [],
    ['error destroyed DatabaseInstance/i Database/d'],
  ],
]);
