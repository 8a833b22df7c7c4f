import { managed, subnet } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('invalid-reference', [
  [
    'right shapes',
    [
      subnet('n/a', { vpcIdRef: { name: 'v', namespace: 'm' } }),
      subnet('b', { vpcIdSelector: { matchLabels: { a: 'b' } } }),
    ],
    [],
  ],
  ['a string', [subnet('a', { vpcIdRef: 'v' })], ['error rejected Subnet/a'], 'vpcIdRef: { name: ... }'],
  [
    'one for many',
    [managed('rds.aws.upbound.io/SubnetGroup', 'a', { forProvider: { subnetIdRefs: { name: 's' } } })],
    ['error rejected SubnetGroup/a'],
    '[{ name: ... }]',
  ],
  [
    'a misspelled selector',
    [subnet('a', { vpcIdSelector: { labels: { a: 'b' } } })],
    ['error rejected Subnet/a'],
    'matches more',
  ],
  [
    'a namespace on a legacy kind',
    [subnet('a', { vpcIdRef: { name: 'v', namespace: 'm' } })],
    ['error rejected Subnet/a'],
  ],
  ['no name', [subnet('a', { vpcIdRef: {} })], ['error rejected Subnet/a']],
  ['in the value field', [subnet('s', { vpcId: { name: 'v' } })], ['error rejected Subnet/s'], 'write vpcIdRef'],
]);
