import { crd, mapping, queue } from './validate';
import { managed, object } from '../../fixtures';
import { ruleTable } from '../table';

const account = (version) => ({
  ...managed('storage.azure.upbound.io/Account', 'a'),
  apiVersion: `storage.azure.upbound.io/${version}`,
});
const definition: any = crd(mapping({}));
definition.spec.versions = [
  { name: 'v1', deprecated: true },
  { name: 'v2', storage: true },
];

ruleTable('deprecated-version', [
  [
    'by a built-in schema',
    [account('v1beta1')],
    ['warning rejected Account/a'],
    'provider-upjet-azure v2.7.0 marks as deprecated',
  ],
  [
    'an XRD of the only version that offers claims',
    [object('apiextensions.crossplane.io/v1', 'CompositeResourceDefinition', 'a')],
    [],
  ],
  ['its successor', [account('v1beta2')], []],
  ['by a definition', [definition, queue({})], ['warning rejected Queue/orders'], 'use example.org/v2'],
]);
