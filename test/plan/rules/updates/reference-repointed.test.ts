import { managed, subnet, vpc } from '../../../fixtures';
import { ORPHAN, widget } from '../../fixtures';
import { planTable } from '../table';

const inside = (name, more?) => subnet('s', { vpcIdRef: { name, ...more } });
const selecting = (net) => subnet('s', { vpcIdSelector: { matchLabels: { net } } });
const groups = (...names) =>
  managed('rds.aws.upbound.io/Instance', 'db', {
    forProvider: { vpcSecurityGroupIdRefs: names.map((name) => ({ name })) },
  });
const part = (name) => widget('ns/w', { forProvider: { boxRef: { name } } });
const LABELLED = vpc('a', { labels: { net: 'a' } });

planTable('reference-repointed', [
  ['a name', [inside('a')], [inside('b')], ['warning ignored Subnet/s'], 'stays with VPC a'],
  ['a selector', [selecting('a')], [selecting('b')], ['warning ignored Subnet/s']],
  ['a list grows', [groups('a')], [groups('a', 'b')], ['warning ignored Instance/db']],
  ['an unknown provider', [part('a')], [part('b')], ['warning ignored Widget/w']],
  ['a list is reordered', [groups('a', 'b')], [groups('b', 'a')], []],
  ['resolved always', [inside('a')], [inside('b', { policy: { resolve: 'Always' } })], []],
  ['a selector for the same target', [LABELLED, inside('a')], [LABELLED, selecting('a')], []],
  [
    'it follows a hand-over',
    [vpc('a', { externalName: 'vpc-1', ...ORPHAN }), inside('a')],
    [vpc('b', { externalName: 'vpc-1' }), inside('b')],
    [],
  ],
  [
    'it follows an orphan that gets its id',
    [vpc('a', ORPHAN), inside('a')],
    [vpc('b', { externalName: 'vpc-1' }), inside('b')],
    [],
  ],
]);
