import { bucket, managed, subnet, vpc } from '../../fixtures';
import { ruleTable } from '../table';

const ref = { vpcIdRef: { name: 'main' } };

ruleTable('reference-not-found', [
  ['found', [vpc('n/main'), subnet('n/a', ref), vpc('main'), subnet('a', ref)], []],
  ['found in a named namespace', [vpc('m/main'), subnet('n/a', { vpcIdRef: { name: 'main', namespace: 'm' } })], []],
  ['optional', [subnet('a', { vpcIdRef: { name: 'main', policy: { resolution: 'Optional' } } })], []],
  ['elsewhere', [subnet('n/a', ref)], ['note stuck Subnet/a']],
  ['another namespace', [vpc('m/main'), subnet('n/a', ref)], ['warning wrong-target Subnet/a VPC/main']],
  ['the other generation', [vpc('main'), subnet('n/a', ref)], ['warning wrong-target Subnet/a VPC/main']],
  ['another kind', [bucket('main'), subnet('a', ref)], ['warning wrong-target Subnet/a Bucket/main']],
  ['a typo', [vpc('mainn'), subnet('a', ref)], ['warning wrong-target Subnet/a VPC/mainn']],
  [
    'the external name',
    [vpc('v', { externalName: 'vpc-0a1' }), subnet('s', { vpcIdRef: { name: 'vpc-0a1' } })],
    ['warning wrong-target Subnet/s VPC/v'],
  ],
  [
    'an unknown provider',
    [
      managed('dns.acme.crossplane.io/Zone', 'm/z'),
      managed('dns.acme.crossplane.io/Record', 'n/r', { forProvider: { zoneIdRef: { name: 'z' } } }),
    ],
    ['warning wrong-target Record/r Zone/z'],
  ],
]);
