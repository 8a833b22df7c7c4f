import { bucket, inFile, namespace, object, wave } from '../../fixtures';
import { ruleTable } from '../table';

const map = (value) => object('v1', 'ConfigMap', 'n/m', { data: { value } });

ruleTable('duplicate-object', [
  ['one name, two groups or namespaces', [bucket('a'), bucket('n/a'), bucket('m/a')], []],
  [
    'generated names',
    [1, 2].map(() => ({ apiVersion: 'batch/v1', kind: 'Job', metadata: { generateName: 'x-' } })),
    [],
  ],
  ['a resource twice', [bucket('n/a'), bucket('n/a')], ['error ignored Bucket/a Bucket/a']],
  [
    'in two versions',
    [bucket('a'), { ...bucket('a'), apiVersion: 's3.aws.upbound.io/v1beta1' }],
    ['error ignored Bucket/a Bucket/a'],
  ],
  [
    'cluster-scoped, with two stamped namespaces',
    ['n', 'm'].map((ns) => bucket('a', { metadata: { namespace: ns } })),
    ['error ignored Bucket/a Bucket/a'],
  ],
  ['a Namespace word for word', [namespace('n'), namespace('n')], ['warning ignored Namespace/n Namespace/n']],
  ['a Namespace in two ways', [namespace('n'), namespace('n', wave(1))], ['error ignored Namespace/n Namespace/n']],
  ['another kind, in one file', [map('1'), map('2')], ['error ignored ConfigMap/m ConfigMap/m']],
  [
    'another kind, in two files',
    [inFile('a.yaml', map('1')), inFile('b.yaml', map('2'))],
    ['warning ignored ConfigMap/m ConfigMap/m'],
  ],
  [
    'in two folders',
    [inFile('dev/a.yaml', bucket('a')), inFile('prod/a.yaml', bucket('a'))],
    ['note ignored Bucket/a Bucket/a'],
  ],
  [
    'in two folders that may share a cluster',
    ['orders', 'billing'].flatMap((folder) =>
      [bucket('a'), namespace('n')].map((manifest) => inFile(`${folder}/a.yaml`, manifest)),
    ),
    ['warning ignored Bucket/a Bucket/a Namespace/n Namespace/n'],
  ],
]);
