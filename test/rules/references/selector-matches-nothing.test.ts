import { subnet, vpc } from '../../fixtures';
import { ruleTable } from '../table';

const labels = { net: 'x', tier: 'y' };
const selects = { vpcIdSelector: { matchLabels: labels } };

ruleTable('selector-matches-nothing', [
  ['a match', [vpc('v', { labels }), subnet('a', selects)], []],
  ['nothing of the kind here', [subnet('a', selects)], ['note stuck Subnet/a']],
  ['only some of the labels', [vpc('v', { labels: { net: 'x' } }), subnet('a', selects)], ['warning stuck Subnet/a']],
  ['matchControllerRef', [subnet('a', { vpcIdSelector: { matchControllerRef: true } })], ['warning stuck Subnet/a']],
  [
    'matchControllerRef, composed',
    [subnet('a', { vpcIdSelector: { matchControllerRef: true } }, { metadata: { ownerReferences: [{}] } })],
    [],
  ],
]);
