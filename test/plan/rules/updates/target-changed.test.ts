import { bucket, config, fromSecret, managed, release, secret, topic, vpc } from '../../../fixtures';
import { OBSERVE, ORPHAN, widget, wrapper } from '../../fixtures';
import { planTable } from '../table';

const leaked = (severity, ...names) => [`${severity} leaked ${names.join(' ')}`];
const account = (name, id) =>
  config(name, { credentials: { source: 'IRSA' }, assumeRoleChain: [{ roleARN: `arn:aws:iam::${id}:role/${name}` }] });
const on = (name) => topic('a', { providerConfigRef: { name } });
const nodes = (forProvider) => managed('eks.aws.upbound.io/NodeGroup', 'n', { forProvider });
const group = (location) => managed('azure.upbound.io/ResourceGroup', 'g', { forProvider: { location } });
const LOGINS = ['x', 'y'].map((name) => config(name, fromSecret(`system/${name}`)));
const grant = (role) => managed('postgresql.sql.crossplane.io/Grant', 'g', { forProvider: { role, database: 'shop' } });

planTable('target-changed', [
  [
    'the external name',
    [topic('a', { externalName: 'x' })],
    [topic('a', { externalName: 'y' })],
    leaked('error', 'Topic/a'),
    'from "x" to "y"',
  ],
  ['from the default name', [topic('ns/a')], [topic('ns/a', { externalName: 'y' })], leaked('error', 'Topic/a')],
  ['the default name is written out', [topic('a')], [topic('a', { externalName: 'a' })], []],
  ['an assigned id is written out', [vpc('a')], [vpc('a', { externalName: 'vpc-1' })], []],
  ['an assigned id is dropped', [vpc('a', { externalName: 'vpc-1' })], [vpc('a')], leaked('warning', 'VPC/a')],
  [
    'an unknown provider gets a name',
    [widget('a')],
    [widget('a', { externalName: 'y' })],
    leaked('warning', 'Widget/a'),
  ],
  [
    'it only observes',
    [topic('a', { externalName: 'x', ...OBSERVE })],
    [topic('a', { externalName: 'y', ...OBSERVE })],
    [],
  ],
  ['it orphans', [topic('a', ORPHAN)], [topic('a', { externalName: 'y', ...ORPHAN })], leaked('warning', 'Topic/a')],
  [
    'another object takes the old one',
    [topic('a')],
    [topic('a', { externalName: 'y' }), topic('b', { externalName: 'a' })],
    [],
  ],
  ['the region', [vpc('a')], [vpc('a', { forProvider: { region: 'us-east-1' } })], leaked('error', 'VPC/a')],
  [
    'the region of a global name',
    [bucket('a')],
    [bucket('a', { forProvider: { region: 'us-east-1' } })],
    leaked('error', 'Bucket/a'),
  ],
  [
    'a placeholder takes the region',
    [vpc('a')],
    [vpc('a', { forProvider: { region: '${REGION}' } })],
    leaked('warning', 'VPC/a'),
  ],
  ['the parent', [nodes({ clusterName: 'x' })], [nodes({ clusterName: 'y' })], leaked('error', 'NodeGroup/n')],
  ['a value turns into a reference', [nodes({ clusterName: 'x' })], [nodes({ clusterNameRef: { name: 'y' } })], []],
  ['an Azure location is no address', [group('westeurope')], [group('northeurope')], []],
  [
    'another parameter',
    [widget('a', { forProvider: { displayName: 'x' } })],
    [widget('a', { forProvider: { displayName: 'y' } })],
    [],
  ],
  [
    'the namespace of a release',
    [release('a', { forProvider: { namespace: 'x' } })],
    [release('a', { forProvider: { namespace: 'y' } })],
    leaked('error', 'Release/a'),
  ],
  ['a wrapped name', [wrapper('o', secret('ns/x'))], [wrapper('o', secret('ns/y'))], leaked('error', 'Object/o')],
  [
    'a config of another account',
    [account('x', 1), on('x')],
    [account('y', 2), on('y')],
    leaked('error', 'Topic/a'),
    'from account 1 to account 2',
  ],
  ['a config of the same account', [account('x', 1), on('x')], [account('y', 1), on('y')], []],
  ['a config with other credentials', [LOGINS, on('x')], [LOGINS, on('y')], leaked('warning', 'Topic/a')],
  [
    'its config changes account',
    [account('x', 1), on('x')],
    [account('x', 2), on('x')],
    leaked('error', 'ProviderConfig/x', 'Topic/a'),
  ],
  [
    'its config logs in differently',
    [LOGINS[0], on('x')],
    [config('x'), on('x')],
    leaked('warning', 'ProviderConfig/x', 'Topic/a'),
  ],
  ['the role of a SQL grant', [grant('old')], [grant('new')], ['error leaked Grant/g']],
]);
