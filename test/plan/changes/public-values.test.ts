import { config, managed, object, provider, release } from '../../fixtures';
import { composition, planOf, widget, wrapper } from '../fixtures';

const aws = (type, forProvider) => managed(type.replace('/', '.aws.upbound.io/'), 'a', { forProvider });
const pod = (container) =>
  object('apps/v1', 'Deployment', 'ns/a', { spec: { template: { spec: { containers: [container] } } } });
const changeOf = (build, before, after) =>
  planOf([build(before)], [build(after)], { checkRules: [] }).changes[0].fields;

test.each<[string, (value) => any, unknown, unknown]>([
  ['a size', (instanceClass) => aws('rds/Instance', { instanceClass }), 'db.t3.micro', 'db.m5.large'],
  ['a typed number', (port) => aws('rds/Instance', { port }), 5432, 5433],
  ['a list of ids', (subnetIds) => aws('eks/Cluster', { vpcConfig: [{ subnetIds }] }), ['subnet-1'], ['subnet-2']],
  ['an ARN', (roleArn) => aws('eks/Cluster', { roleArn }), 'arn:aws:iam::1:role/a', 'arn:aws:iam::1:role/b'],
  ['a range', (cidrBlock) => aws('ec2/VPC', { cidrBlock }), '10.0.0.0/16', '10.1.0.0/16'],
  ['a tag', (team) => aws('s3/Bucket', { tags: { team } }), 'Équipe A', 'shop'],
  ["a chart's version", (version) => release('r', { forProvider: { chart: { version } } }), '1.0.0', '1.1.0'],
  ['a small number in Helm values', (replicas) => release('r', { forProvider: { values: { replicas } } }), 2, 3],
  ['a switch in Helm values', (on) => release('r', { forProvider: { values: { on } } }), true, false],
  ['a package', (image) => provider('p', image), 'xpkg.crossplane.io/a/b:v1', 'xpkg.crossplane.io/a/b@sha256:00'],
  ['an image', (image) => pod({ image }), 'app:1', 'app:2'],
  ["a config's source", (source) => config('c', { credentials: { source } }), 'IRSA', 'PodIdentity'],
  ['the region of an unknown kind', (region) => widget('w', { forProvider: { region } }), 'north', 'south'],
  ['a reference of an unknown kind', (key) => widget('w', { forProvider: { loginSecretRef: { key } } }), 'a', 'b'],
  ['a wrapped name', (name) => wrapper('o', object('v1', 'ConfigMap', name)), 'a', 'b'],
  ['a label', (tier) => widget('w', { labels: { tier } }), 'a', 'b'],
  [
    "an engine's annotation",
    (options) => widget('w', { annotations: { 'argocd.argoproj.io/sync-options': options } }),
    'Prune=false',
    'Prune=confirm',
  ],
  [
    'a policy in a Composition',
    (deletionPolicy) => composition([{ name: 'a', base: { spec: { deletionPolicy } } }]),
    'Orphan',
    'Delete',
  ],
])('%s is shown', (_, build, before, after) => {
  expect(changeOf(build, before, after)).toEqual([{ path: expect.any(String), change: 'changed', before, after }]);
});

test.each([
  'https://hooks.example.org/T0/abc',
  'app:abc@tcp(db:3306)/x',
  'Server=db;Pwd=abc',
  'line one\nline two',
  '{"a":"abc"}',
])('%j is hidden even in a field that is usually shown', (text) => {
  expect(changeOf((description) => aws('iam/Role', { description }), 'a', text)).toEqual([
    { path: 'spec.forProvider.description', change: 'changed', hidden: true, freeForm: true },
  ]);
});

test.each<[string, (value) => any]>([
  ['an access key id', (accessKeyId) => aws('iam/AccessKey', { accessKeyId })],
  ["a role's external id", (externalID) => config('c', { assumeRoleChain: [{ externalID }] })],
  [
    'a name in a manifest of a kind that wraps none',
    (name) => widget('w', { forProvider: { manifest: { metadata: { name } } } }),
  ],
])('%s is hidden', (_, build) => {
  expect(changeOf(build, 'a', 'b')).toEqual([
    { path: expect.any(String), change: 'changed', hidden: true, freeForm: true },
  ]);
});

test.each([['https://app:hunter3@host'], [undefined]])(
  'a password in an external name is not quoted when it becomes %s',
  (externalName) => {
    const before = aws('ec2/VPC', {});
    const named = (name) => ({
      ...before,
      metadata: { ...before.metadata, annotations: { 'crossplane.io/external-name': name } },
    });
    const result = planOf([named('https://app:hunter2@host')], [named(externalName)], { checkRules: [] });
    expect(result.findings.map(({ rule }) => rule)).toContain('target-changed');
    expect(JSON.stringify(result)).not.toContain('hunter');
  },
);
