import { bucket, config, end, guard, object, secret, usage, uses } from '../../fixtures';
import { ruleTable } from '../table';

const [a, m, z] = ['a', 'm', 'z'].map((name) => object('v1', 'ConfigMap', `shop/${name}`));
const [b, y] = ['b', 'y'].map((name) => secret(`shop/${name}`));
const OVER_USAGES = guard('namespace', { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' });
const ofProd = { providerConfigRef: { kind: 'ProviderConfig', name: 'prod' } };
const [first, last, prod] = [bucket('shop/first'), bucket('shop/last', ofProd), config('shop/prod')];

ruleTable('usage-hangs-namespace', [
  [
    'the target comes first',
    [a, z, uses(z, a)],
    ['warning stuck Usage/z-a ConfigMap/z ConfigMap/a'],
    'delete ConfigMap shop/z before',
  ],
  ['the user comes first', [a, z, uses(a, z)], []],
  ['two kinds', [b, z, uses(z, b)], []],
  [
    'two Usages that cross between two kinds',
    [a, b, y, z, uses(z, b), uses(y, a)],
    ['warning stuck Usage/y-a ConfigMap/z ConfigMap/a'],
  ],
  [
    'a chain through another kind',
    [a, b, z, uses(z, b), uses(b, a)],
    ['warning stuck Usage/b-a ConfigMap/z ConfigMap/a'],
  ],
  ['a chain in the order of the names', [a, m, z, uses(a, m), uses(m, z)], []],
  [
    'a config whose resource comes later',
    [first, last, prod, uses(prod, first)],
    ['warning stuck Usage/prod-first Bucket/last Bucket/first'],
  ],
  ['without the label', [a, z, usage('shop/u', { of: end(a), by: end(z) })], []],
  ['with the guard', [a, z, uses(z, a), ...OVER_USAGES], []],
  ['cluster-scoped', [bucket('a'), bucket('z'), uses(bucket('z'), bucket('a'))], []],
]);
