import { BUCKET, composition, entry, patch, studio, TO_COMPOSITE, xrd } from '../../render/fixtures';
import { ruleTable } from '../table';

const placing = (namespace, patches?) => composition([entry('a', { ...BUCKET, metadata: { namespace } }, patches)]);
const IGNORED = ['warning ignored Composition/studio Studio/east Bucket/east-<a>'];

ruleTable('composed-namespace-ignored', [
  ['another namespace', [xrd(), placing('other'), studio()], IGNORED, 'other'],
  [
    'also when it is rendered again',
    [xrd(), placing('other', [patch('status.atProvider.id', 'status.id', TO_COMPOSITE)]), studio()],
    IGNORED,
  ],
  ['its own namespace', [xrd(), placing('pottery'), studio()], []],
  ['a cluster-scoped composite', [xrd({}, { scope: 'Cluster' }), placing('other'), studio({}, 'east')], []],
]);
