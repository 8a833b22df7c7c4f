import { runCli } from './run-cli';
import { clusterConfig, KEEP, object } from '../fixtures';
import { repository } from '../input/repositories';
import {
  base,
  claim,
  composition,
  entry,
  kcl,
  LEGACY_BUCKET,
  legacyXrd,
  patching,
  pipeline,
  studio,
  TOPIC,
  xrd,
} from '../render/fixtures';

const run = (files, ...args) => runCli(args, { cwd: repository(files) });
const json = async (files, ...args) => JSON.parse((await run(files, ...args, '--format', 'json')).stdout);
const KEPT = base('s3.aws.m.upbound.io', 'Bucket', { managementPolicies: KEEP });
const PLATFORM = [
  xrd(),
  composition([entry('photos', KEPT), entry('events', TOPIC)]),
  studio(),
  clusterConfig('default'),
];

describe('render', () => {
  test('prints composed objects under the names of their entries, and no sample', async () => {
    const unused = composition([entry('other')], { name: 'kiln', kind: 'Kiln' });
    const objects = await json({ 'a.yaml': [...PLATFORM, unused] }, 'render', 'a.yaml');
    expect(
      objects.flatMap(({ kind, metadata }) =>
        metadata.ownerReferences ? `${kind} ${metadata.annotations['crossplane.io/composition-resource-name']}` : [],
      ),
    ).toEqual(['Bucket photos', 'Topic events']);
    expect(objects).toHaveLength(7);
  });

  test.each([
    ['a composite', PLATFORM],
    ['a claim', [legacyXrd(), composition([entry('a', LEGACY_BUCKET)]), claim()]],
  ])('of %s can be read back, and means the same', async (_, manifests) => {
    const files = { 'a.yaml': manifests, 'b.yaml': (await run({ 'a.yaml': manifests }, 'render', 'a.yaml')).stdout };
    expect(await json(files, 'plan', 'a.yaml', 'b.yaml')).toMatchObject({ changes: [], findings: [] });
  });
});

describe('graph', () => {
  test('has the composed objects, their needs and their fates', async () => {
    const { nodes, steps, caveats } = await json({ 'a.yaml': PLATFORM }, 'graph', 'a.yaml');
    expect(nodes.filter(({ fate }) => fate).map(({ label, fate }) => `${label}: ${fate}`)).toEqual([
      'Bucket pottery/east-<photos>: kept',
      'Studio pottery/east: destroyed',
      'Topic pottery/east-<events>: destroyed',
    ]);
    const stepOf = (kind) => steps.findIndex((ids) => ids.some((id) => id.startsWith(kind)));
    expect([stepOf('Studio'), stepOf('Topic'), stepOf('ClusterProviderConfig')]).toEqual([0, 1, 2]);
    expect(caveats).toEqual([]);
  });

  test('names a composite among the users of the config that its resources use', async () => {
    const { stdout } = await run(
      { 'a.yaml': PLATFORM },
      'graph',
      'a.yaml',
      '--users-of',
      'ClusterProviderConfig/default',
    );
    expect(stdout).toContain('Studio pottery/east');
  });
});

test('check says in one line what it could not render', async () => {
  const { status, stdout } = await run(
    { 'a.yaml': [xrd(), pipeline([kcl('items = []'), patching([entry('a')])]), studio()] },
    'check',
    'a.yaml',
    '--strict',
  );
  expect([status, stdout]).toEqual([0, expect.stringContaining('Not seen: the resources of Composition studio.')]);
});

test('--crds gives the schemas of the kinds that only a Composition names', async () => {
  const forProvider = { type: 'object', properties: { region: { type: 'string' } } };
  const openAPIV3Schema = { type: 'object', properties: { spec: { type: 'object', properties: { forProvider } } } };
  const crd = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'widgets.acme.m.example.io', {
    spec: {
      group: 'acme.m.example.io',
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [{ name: 'v1beta1', served: true, schema: { openAPIV3Schema } }],
    },
  });
  const reading = {
    type: 'ToCompositeFieldPath',
    fromFieldPath: 'spec.forProvider.zone',
    toFieldPath: 'metadata.labels.zone',
  };
  const files = {
    'crd.yaml': [crd],
    'a.yaml': [xrd(), composition([entry('a', base('acme.m.example.io', 'Widget', {}, { colour: 'red' }), [reading])])],
  };
  const { findings } = await json(files, 'check', 'a.yaml', '--crds', 'crd.yaml');
  expect(findings.map(({ rule, severity }) => `${severity} ${rule}`)).toEqual([
    'error unknown-field',
    'warning patch-field-unknown',
  ]);
});

test('plan takes the approval of one entry from the command line and from the configuration', async () => {
  const files = {
    'a.yaml': PLATFORM,
    'b.yaml': [xrd(), composition([entry('photos', KEPT)]), studio(), clusterConfig('default')],
  };
  const configuration = 'version: 1\napprovals:\n  - {object: "Composition/studio#events", reason: unused}\n';
  expect((await run(files, 'plan', 'a.yaml', 'b.yaml')).status).toBe(1);
  expect((await run(files, 'plan', 'a.yaml', 'b.yaml', '--approve', 'Composition/studio#events')).status).toBe(0);
  expect(await run({ ...files, 'cdk8s-crossplane.yaml': configuration }, 'plan', 'a.yaml', 'b.yaml')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('approved: unused'),
  });
});
