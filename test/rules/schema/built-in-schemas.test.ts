import { Testing } from 'cdk8s';
import { crd, mapping, text } from './validate';
import { Checks, ManagedResource } from '../../../src';
import { runChecks } from '../../../src/check/run-checks';
import { RULES } from '../../../src/rules';
import { bucket, clusterConfig, managed, modelOf, object, provider } from '../../fixtures';

const findingsOf = (...manifests) =>
  runChecks(modelOf(manifests), {}, RULES).findings.filter(({ outcome }) => ['rejected', 'ignored'].includes(outcome));
const verdictsOf = (...manifests) => findingsOf(...manifests).map(({ severity, rule }) => `${severity} ${rule}`);
const misspelt = bucket('ns/a', { forProvider: { forceDestory: true } });
const installed = (name) => provider('p', `xpkg.crossplane.io/crossplane-contrib/${name}`);

test('a misspelt field is a warning that names the release', () => {
  expect(findingsOf(misspelt)).toMatchObject([
    {
      severity: 'warning',
      rule: 'unknown-field',
      message: expect.stringContaining('provider-upjet-aws v2.6.0'),
      fix: expect.stringContaining('did you mean forceDestroy?'),
    },
  ]);
});

test.each([
  ['provider-aws-s3:v2.6.0', 'error'],
  [`provider-aws-s3:v2.6.0@sha256:${'a'.repeat(64)}`, 'error'],
  ['provider-aws-s3:v2.7.0', 'warning'],
  ['provider-aws-s3:v2', 'warning'],
  ['provider-aws-ec2:v2.6.0', 'warning'],
])('with %s it is a %s', (name, severity) => {
  expect(verdictsOf(misspelt, installed(name)).filter((line) => line.endsWith('unknown-field'))).toEqual([
    `${severity} unknown-field`,
  ]);
});

test("the user's own definition wins", () => {
  const definition: any = crd(
    mapping({ forProvider: mapping({ region: text, forceDestory: { type: 'boolean' } }) }),
    'Bucket',
  );
  definition.spec.group = 's3.aws.m.upbound.io';
  definition.spec.versions[0].name = 'v1beta1';
  expect(verdictsOf(misspelt, definition)).toEqual([]);
});

test.each([
  ['missing-field', bucket('ns/a', { forProvider: { region: undefined } })],
  ['unknown-field', managed('storage.gcp.upbound.io/Bucket', 'ns/a', { forProvider: { location: 'EU', lables: {} } })],
  ['invalid-value', managed('azure.upbound.io/ResourceGroup', 'ns/a', { forProvider: { location: 1 } })],
  ['invalid-value', managed('helm.crossplane.io/Release', 'ns/a', { forProvider: { chart: { digest: 'latest' } } })],
  [
    'invalid-value',
    object('kubernetes.m.crossplane.io/v1alpha1', 'Object', 'ns/a', {
      spec: {
        forProvider: { manifest: { apiVersion: 'v1', kind: 'Pod' } },
        readiness: { policy: 'DeriveFromCelQuery', celQuery: '' },
      },
    }),
  ],
  [
    'invalid-value',
    object('postgresql.sql.m.crossplane.io/v1alpha1', 'Grant', 'ns/a', {
      spec: { forProvider: { withInherit: true } },
    }),
  ],
  [
    'unknown-field',
    object('pkg.crossplane.io/v1', 'Function', 'a', { spec: { package: 'example.org/a/b:v1', pullPolicy: 'Always' } }),
  ],
  ['unserved-version', { ...bucket('ns/a'), apiVersion: 's3.aws.m.upbound.io/v1beta2' }],
  ['misspelled-kind', { ...bucket('ns/a'), kind: 'Buckett' }],
])('%s is found with no set-up, row %#', (rule, manifest) => {
  expect(verdictsOf(manifest)).toEqual([`warning ${rule}`]);
});

test('what another rule explains is reported once', () => {
  expect(verdictsOf(bucket('ns/a', { orphan: true }))).toEqual(['error unsupported-field']);
  expect(verdictsOf(clusterConfig('a', { credentials: { source: 'Irsa' } }))).toHaveLength(1);
});

test('a group is never read as a path', () => {
  expect(verdictsOf(object('../schemas/s3.aws.upbound.io/v1beta1', 'Bucket', 'a'))).toEqual([]);
});

test('ManagedResource is checked at synth', () => {
  const chart = Testing.chart();
  new ManagedResource(chart, 'Photos', {
    apiVersion: 's3.aws.m.upbound.io/v1beta1',
    kind: 'Bucket',
    metadata: { namespace: 'ns' },
    forProvider: misspelt.spec.forProvider,
  });
  expect(Checks.of(chart).findings()).toContainEqual(expect.objectContaining({ rule: 'unknown-field' }));
});
