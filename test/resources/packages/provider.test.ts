import { DeploymentRuntimeConfig, Provider, Secrets } from '../../../src/resources';
import { chartIn, manifestsOf } from '../helpers';

const PACKAGE = 'xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.6.0';

test('a provider with its runtime config and activation policy', () => {
  const chart = chartIn('crossplane-system');
  const runtimeConfig = new DeploymentRuntimeConfig(chart, 'irsa', {
    serviceAccountAnnotations: { role: 'arn' },
    args: ['--poll=5m'],
    env: { A: '1' },
    replicas: 0,
    container: { env: [{ name: 'B', value: '2' }] },
  });
  new Provider(chart, 'ProviderAwsS3', {
    package: PACKAGE,
    runtimeConfig,
    activate: ['*.s3.aws.m.upbound.io'],
    packagePullSecrets: [Secrets.fromName('pull')],
  });
  const container = {
    name: 'package-runtime',
    args: ['--poll=5m'],
    env: [
      { name: 'A', value: '1' },
      { name: 'B', value: '2' },
    ],
  };
  expect(manifestsOf(chart)).toStrictEqual([
    {
      apiVersion: 'pkg.crossplane.io/v1beta1',
      kind: 'DeploymentRuntimeConfig',
      metadata: { name: 'irsa' },
      spec: {
        deploymentTemplate: { spec: { replicas: 0, selector: {}, template: { spec: { containers: [container] } } } },
        serviceAccountTemplate: { metadata: { annotations: { role: 'arn' } } },
      },
    },
    {
      apiVersion: 'pkg.crossplane.io/v1',
      kind: 'Provider',
      metadata: { name: 'provider-aws-s3' },
      spec: { package: PACKAGE, runtimeConfigRef: { name: 'irsa' }, packagePullSecrets: [{ name: 'pull' }] },
    },
    {
      apiVersion: 'apiextensions.crossplane.io/v1alpha1',
      kind: 'ManagedResourceActivationPolicy',
      metadata: { name: 'provider-aws-s3' },
      spec: { activate: ['*.s3.aws.m.upbound.io'] },
    },
  ]);
});

test.each(['registry.example:5000/a/b:v1', `registry.example/a@sha256:${'0'.repeat(64)}`, '${REGISTRY}/a:v1'])(
  'accepts the package %s',
  (name) => {
    expect(new Provider(chartIn(undefined), 'p', { package: name }).toJson().spec).toEqual({ package: name });
  },
);

test.each(['crossplane-contrib/provider-aws-s3:v2.6.0', 'xpkg.crossplane.io/crossplane-contrib/provider-aws-s3', ''])(
  'refuses the package "%s"',
  (name) => {
    expect(() => new Provider(chartIn(undefined), 'p', { package: name })).toThrow('Crossplane 2 refuses the package');
  },
);
