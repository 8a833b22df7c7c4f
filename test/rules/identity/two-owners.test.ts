import { bucket, clusterConfig, config, inFile, KEEP, managed, namespace, release, topic, vpc } from '../../fixtures';
import { ruleTable } from '../table';

const THING = 'x.acme.crossplane.io/Thing';
const via = (name) => ({ providerConfigRef: { kind: 'ClusterProviderConfig', name } });
const role = (name, account) =>
  clusterConfig(name, {
    credentials: { source: 'IRSA' },
    assumeRoleChain: [{ roleARN: `arn:aws:iam::${account}:role/${name}` }],
  });
const nodes = (path, forProvider) => managed('eks.aws.upbound.io/NodeGroup', path, { forProvider });
const wrap = (path, name) =>
  managed('kubernetes.crossplane.io/Object', path, { forProvider: { manifest: namespace(name) } });

ruleTable('two-owners', [
  ['one written, one defaulted', [topic('a'), topic('b', { externalName: 'a' })], ['error destroyed Topic/a Topic/b']],
  ['one name in two namespaces', [topic('x/a'), topic('y/a')], ['error destroyed Topic/a Topic/a']],
  [
    'across generations, with one login',
    [config('default'), clusterConfig('default'), topic('a'), topic('x/a')],
    ['error destroyed Topic/a Topic/a'],
  ],
  [
    'two configs for one account',
    [role('p', '1'), role('q', '1'), topic('x/a', via('p')), topic('y/a', via('q'))],
    ['error destroyed Topic/a Topic/a'],
  ],
  ['two accounts', [role('p', '1'), role('q', '2'), topic('x/a', via('p')), topic('y/a', via('q'))], []],
  ['two regions', [topic('x/a'), topic('y/a', { forProvider: { region: 'us-east-1' } })], []],
  [
    'buckets, whose names are global',
    [bucket('x/a', via('p')), bucket('y/a', { forProvider: { region: 'us-east-1' } })],
    ['error destroyed Bucket/a Bucket/a'],
  ],
  ['an owner and an observer', [topic('x/a'), topic('y/a', { managementPolicies: ['Observe'] })], []],
  [
    'both orphan and update',
    [topic('x/a', { managementPolicies: KEEP }), topic('y/a', { managementPolicies: KEEP })],
    ['error adopted Topic/a Topic/a'],
  ],
  ['ids that the cloud assigns', [vpc('x/a'), vpc('y/a')], []],
  [
    'one assigned id twice',
    [vpc('x/a', { externalName: 'vpc-1' }), vpc('y/b', { externalName: 'vpc-1' })],
    ['error destroyed VPC/a VPC/b'],
  ],
  ['one name under two parents', [nodes('x/a', { clusterName: 'p' }), nodes('y/a', { clusterName: 'q' })], []],
  [
    'one parent, by value and by reference',
    [
      nodes('x/a', { clusterName: 'p' }),
      nodes('y/a', { clusterNameRef: { name: 'p' } }),
      managed('eks.aws.upbound.io/Cluster', 'y/p'),
    ],
    ['error destroyed NodeGroup/a NodeGroup/a'],
  ],
  [
    'a name held in a parameter',
    ['a', 'b'].map((name) => managed('rds.aws.upbound.io/Instance', name, { forProvider: { identifier: 'db' } })),
    ['error destroyed Instance/a Instance/b'],
  ],
  ['releases in their own namespaces', [release('x/a'), release('y/a')], []],
  [
    'releases in one namespace',
    [release('x/a'), release('y/a', { forProvider: { namespace: 'x' } })],
    ['error destroyed Release/a Release/a'],
  ],
  ['one wrapped object', [wrap('a', 'one'), wrap('b', 'one')], ['error destroyed Object/a Object/b']],
  ['two wrapped objects', [wrap('a', 'one'), wrap('b', 'two')], []],
  [
    'an unknown provider, defaulted',
    [managed(THING, 'x/a'), managed(THING, 'y/a')],
    ['warning destroyed Thing/a Thing/a'],
  ],
  [
    'an unknown provider, written',
    [managed(THING, 'x/a', { externalName: 'z' }), managed(THING, 'y/b', { externalName: 'z' })],
    ['error destroyed Thing/a Thing/b'],
  ],
  [
    'two environments',
    [inFile('envs/a/all.yaml', topic('x/a')), inFile('envs/b/all.yaml', topic('y/a'))],
    ['warning destroyed Topic/a Topic/a'],
  ],
  [
    'two teams',
    [inFile('teams/a/all.yaml', topic('x/a')), inFile('teams/b/all.yaml', topic('y/a'))],
    ['error destroyed Topic/a Topic/a'],
  ],
  [
    'Azure names that differ in case',
    [
      managed('azure.upbound.io/ResourceGroup', 'a'),
      managed('azure.upbound.io/ResourceGroup', 'b', { externalName: 'A' }),
    ],
    ['error destroyed ResourceGroup/a ResourceGroup/b'],
  ],
  [
    'a GCP project, written once and taken from the config once',
    [
      config('default', { projectID: 'shop' }, 'gcp.upbound.io'),
      managed('pubsub.gcp.upbound.io/Topic', 'a'),
      managed('pubsub.gcp.upbound.io/Topic', 'b', { externalName: 'a', forProvider: { project: 'shop' } }),
    ],
    ['error destroyed Topic/a Topic/b'],
  ],
  [
    'wrapped, and declared on its own',
    [
      config('default', { credentials: { source: 'InjectedIdentity' } }, 'kubernetes.crossplane.io'),
      managed('kubernetes.crossplane.io/Object', 'o', { forProvider: { manifest: namespace('shop') } }),
      namespace('shop'),
    ],
    ['warning destroyed Object/o Namespace/shop'],
  ],
  [
    'both generations, with namesake configs elsewhere',
    [topic('a'), topic('n/a')],
    ['warning destroyed Topic/a Topic/a'],
  ],
  [
    'one cluster-scoped object, wrapped in two namespaces',
    ['m/o', 'n/o'].map((path) =>
      managed('kubernetes.crossplane.io/Object', path, { forProvider: { manifest: namespace('shop') } }),
    ),
    ['error destroyed Object/o Object/o'],
  ],
  [
    'two logins to one cluster',
    ['m/a', 'n/a'].map((path) =>
      managed('eks.aws.upbound.io/ClusterAuth', path, { forProvider: { clusterName: 'k' } }),
    ),
    [],
  ],
]);
