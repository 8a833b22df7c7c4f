import { managed, subnet, vpc } from '../../fixtures';
import { ruleTable } from '../table';

const labels = { net: 'x' };
const selects = { vpcIdSelector: { matchLabels: labels } };

ruleTable('selector-ambiguous', [
  ['one match in its namespace', [vpc('n/v', { labels }), vpc('m/w', { labels }), subnet('n/a', selects)], []],
  [
    'two matches',
    [vpc('v', { labels }), vpc('w', { labels }), subnet('a', selects)],
    ['warning wrong-target Subnet/a VPC/v VPC/w'],
  ],
  [
    'a selector for many',
    [
      subnet('a', {}, { labels }),
      subnet('b', {}, { labels }),
      managed('rds.aws.upbound.io/SubnetGroup', 'g', { forProvider: { subnetIdSelector: { matchLabels: labels } } }),
    ],
    [],
  ],
  ['no labels', [subnet('a', { vpcIdSelector: {} })], ['warning wrong-target Subnet/a'], 'every VPC'],
  [
    'an unknown provider',
    [
      ...['a', 'b'].map((name) => managed('dns.acme.crossplane.io/Zone', name, { labels: { use: 'web' } })),
      managed('dns.acme.crossplane.io/Record', 'r', {
        forProvider: { zoneIdSelector: { matchLabels: { use: 'web' } } },
      }),
      managed('dns.acme.crossplane.io/Record', 's', {
        forProvider: { zoneId: 'z', zoneIdSelector: { matchLabels: { use: 'web' } } },
      }),
    ],
    ['warning wrong-target Record/r Zone/a Zone/b'],
  ],
]);
