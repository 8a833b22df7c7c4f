import { planTable } from './table';
import { managed, secret, vpc } from '../../fixtures';
import { OBSERVE, XRD } from '../fixtures';

const network = (cidrBlock, body?) => vpc('ns/a', { forProvider: { cidrBlock }, ...body });
const group = (location) => managed('azure.upbound.io/ResourceGroup', 'g', { forProvider: { location } });
const frozen = (key) => secret('ns/s', { immutable: true, stringData: { key } });
const member = (role) => managed('cloudplatform.gcp.upbound.io/ProjectIAMMember', 'm', { forProvider: { role } });

planTable('immutable-field', [
  ['a parameter', [network('10.0.0.0/16')], [network('10.1.0.0/16')], ['error rejected VPC/a']],
  ['an Azure location', [group('westeurope')], [group('northeurope')], ['error rejected ResourceGroup/g']],
  ['the same Azure location, spelled another way', [group('West Europe')], [group('westeurope')], []],
  ['an immutable Secret', [frozen('a')], [frozen('b')], ['error rejected Secret/s']],
  [
    'the scope of an XRD',
    [XRD],
    [{ ...XRD, spec: { ...XRD.spec, scope: 'Cluster' } }],
    ['error rejected CompositeResourceDefinition/stores.example.org'],
  ],
  ['set for the first time', [network(undefined)], [network('10.1.0.0/16')], []],
  ['it only observes', [network('10.0.0.0/16', OBSERVE)], [network('10.1.0.0/16', OBSERVE)], []],
  [
    'it has only observed so far',
    [network('10.0.0.0/16', OBSERVE)],
    [network('10.1.0.0/16')],
    ['warning rejected VPC/a'],
  ],
  [
    'the role of an IAM member',
    [member('roles/owner')],
    [member('roles/viewer')],
    ['error rejected ProjectIAMMember/m'],
  ],
]);
