import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { snapshotOf } from '../../../src/input/snapshot/read-snapshot';
import { isComplete } from '../../../src/model/sources/coverage';
import { folderWith, NO_PROGRAMS, runCli } from '../run-cli';

jest.setTimeout(120_000);

const BUCKET = { apiVersion: 's3.aws.m.upbound.io/v1beta1', kind: 'Bucket', categories: 'crossplane,managed,aws' };
const OBJECT = { apiVersion: 'kubernetes.m.crossplane.io/v1alpha1', kind: 'Object', categories: 'crossplane,managed' };
const CONFIG = { apiVersion: 'aws.m.upbound.io/v1beta1', kind: 'ProviderConfig' };
const DATABASE = { apiVersion: 'platform.example.org/v1', kind: 'Database', categories: 'composite' };
const USAGE = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' };
const COMPOSITION = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' };
const CRD = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };
const [SECRET, NAMESPACE, CONFIG_MAP] = ['Secret', 'Namespace', 'ConfigMap'].map((kind) => ({
  apiVersion: 'v1',
  kind,
}));
const KINDS = [SECRET, NAMESPACE, CONFIG_MAP, CRD, BUCKET, OBJECT, CONFIG, DATABASE, USAGE, COMPOSITION];

const object = ({ apiVersion, kind }, name, rest: any = {}) => ({
  apiVersion,
  kind,
  ...rest,
  metadata: { name, namespace: 'orders', ...rest.metadata },
});
const forbidden = (resource) =>
  `Error from server (Forbidden): ${resource} is forbidden: User "dev" cannot list resource at the cluster scope`;

async function snapshot(cluster, ...args: string[]) {
  const folder = folderWith({
    'kubectl': `#!${process.execPath}\n${readFileSync(join(__dirname, 'fake-kubectl.js'))}`,
    'cluster.json': JSON.stringify({ kinds: KINDS, ...cluster }),
    'calls.log': '',
  });
  chmodSync(join(folder, 'kubectl'), 0o755);
  const result = await runCli(['snapshot', ...args], { path: folder });
  const lines = readFileSync(join(folder, 'calls.log'), 'utf8').split('\n').filter(Boolean);
  const read = result.stdout ? snapshotOf([{ file: 'out', text: result.stdout }], 'out') : undefined;
  return {
    ...result,
    calls: lines.map((line) => JSON.parse(line)) as string[][],
    coverage: read?.coverage!,
    objects: read?.documents.map(({ manifest }) => manifest) as any[],
  };
}

test("prints Crossplane's objects, what Usages name and the CRDs in use, and nothing else", async () => {
  const kept = [
    object(NAMESPACE, 'orders'),
    object(BUCKET, 'receipts', { status: { atProvider: { texts: ['yes', '010', '1e3', '2026-01-02', '~', ''] } } }),
    object(CONFIG, 'prod'),
    object(DATABASE, 'main'),
    object(USAGE, 'keep', { spec: { of: { ...CONFIG_MAP, resourceRef: { name: 'used' } } } }),
    object(CONFIG_MAP, 'used', { data: { a: 'b' } }),
    object(CRD, 'buckets.s3.aws.m.upbound.io'),
  ];
  const others = [
    object(CONFIG_MAP, 'unused'),
    object(CONFIG_MAP, 'used', { metadata: { namespace: 'elsewhere' } }),
    object(CRD, 'objects.kubernetes.m.crossplane.io'),
  ];
  const { status, objects, coverage, calls, stderr } = await snapshot({ objects: [...kept, ...others] });
  expect(status).toBe(0);
  expect(objects).toEqual(kept);
  expect(isComplete(coverage)).toBe(true);
  expect(['Secret', 'ConfigMap'].map((kind) => coverage.covers({ group: '', kind }))).toEqual([true, false]);
  expect(stderr).toMatch(/Listing objects: 8 of 8 kinds\nRead 7 objects from context prod\.\n$/);
  expect(new Set(calls.map(([verb]) => verb))).toEqual(new Set(['config', 'api-resources', 'get']));
  expect(calls.slice(1).map((call) => call.at(-1))).toEqual(calls.slice(1).map(() => '--context=prod'));
});

test('--context goes to every call as it is', async () => {
  const { calls } = await snapshot({}, '--context', 'a b;$(c)');
  expect(new Set(calls.map((call) => call.at(-1)))).toEqual(new Set(['--context=a b;$(c)']));
});

test('a thousand kinds take about ten calls, and each that is forbidden is named', async () => {
  const many = Array.from({ length: 1000 }, (_, index) => ({ ...BUCKET, kind: `Kind${index}` }));
  const errors = Object.fromEntries(['secrets', 'kind7s.s3.aws.m.upbound.io'].map((name) => [name, forbidden(name)]));
  const { status, calls, objects, coverage, stderr } = await snapshot({
    kinds: [...KINDS, ...many],
    objects: [object(many[8], 'first'), object(many[999], 'last')],
    errors,
  });
  expect([status, calls.length]).toEqual([0, 15]);
  expect(objects.map(({ metadata }) => metadata.name)).toEqual(['first', 'last']);
  expect(stderr).toContain('warning: the snapshot could not list Secret, Kind7.s3.aws.m.upbound.io: forbidden');
  expect(['Kind7', 'Kind8'].map((kind) => coverage.covers({ group: 's3.aws.m.upbound.io', kind }))).toEqual([
    false,
    true,
  ]);
});

test('an error that names no kind is traced to its kind, and the others are listed once', async () => {
  const reason = 'Error from server: conversion webhook failed: connection refused';
  const { objects, coverage } = await snapshot({
    objects: [object(CONFIG, 'prod')],
    errors: { 'buckets.s3.aws.m.upbound.io': reason },
  });
  expect(objects).toEqual([object(CONFIG, 'prod')]);
  expect(coverage.unlisted).toEqual([{ group: 's3.aws.m.upbound.io', kind: 'Bucket', reason }]);
});

test("a group that is down is a gap, unless it is one of Kubernetes' add-ons", async () => {
  const { status, coverage } = await snapshot({
    discoveryError:
      'error: unable to retrieve the complete list of server APIs: down.example.org/v1: stale GroupVersion ' +
      'discovery: down.example.org/v1, metrics.k8s.io/v1beta1: stale GroupVersion discovery: metrics.k8s.io/v1beta1',
  });
  expect([status, coverage.unlisted.map(({ group }) => group)]).toEqual([0, ['down.example.org']]);
});

test('says so if the cluster has no Crossplane', async () => {
  expect((await snapshot({ kinds: [SECRET] })).stderr).toContain("does not serve Crossplane's own kinds");
});

test("no Secret's value is printed, wherever it stands, and other fields stay", async () => {
  const [value, encoded] = ['hunter2', btoa('hunter2')];
  const plain = object(SECRET, 'login', { data: { password: encoded } });
  const annotations = {
    'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(plain),
    'openshift.io/token-secret.value': value,
    'argocd.argoproj.io/sync-wave': '1',
  };
  const secret = { ...plain, metadata: { ...plain.metadata, annotations, managedFields: [{ manager: 'kubectl' }] } };
  const copied = object(CONFIG_MAP, 'copy', { data: { url: `https://${value}.example.org` } });
  const forProvider = {
    httpTokens: 'required',
    creationToken: 'once',
    values: { auth: { password: 'in-no-secret', existingSecret: 'login' }, secrets: [value] },
    set: [{ name: 'db.password', value: 'in-no-secret' }],
  };
  const { stdout, objects } = await snapshot({
    objects: [
      secret,
      object(BUCKET, 'settings', { spec: { forProvider } }),
      object(OBJECT, 'wrapper', {
        metadata: { annotations: { 'kapp.k14s.io/original': JSON.stringify(plain) } },
        spec: { forProvider: { manifest: object(SECRET, 'inner', { stringData: { a: 'in-no-secret' } }) } },
        status: {
          atProvider: { manifest: secret },
          conditions: [{ message: `cannot apply ${JSON.stringify(plain)}` }],
        },
      }),
      object(OBJECT, 'patched', {
        spec: { references: [{ patchesFrom: { ...SECRET, name: 'login' } }] },
        status: { atProvider: { manifest: copied } },
      }),
    ],
  });
  expect(stdout).not.toMatch(new RegExp(`${value}|${encoded}|in-no-secret|managedFields`));
  expect(objects[0]).toMatchObject({
    data: { password: '(hidden)' },
    metadata: { name: 'login', annotations: { 'argocd.argoproj.io/sync-wave': '1' } },
  });
  expect(objects[1].spec.forProvider).toMatchObject({
    httpTokens: 'required',
    creationToken: 'once',
    values: { auth: { existingSecret: 'login' } },
  });
});

const REFUSED =
  'The connection to the server api.example.invalid was refused - did you specify the right host or port?';

test.each([
  ['is out of reach', { kinds: [], discoveryError: `E1226 10:00:00.0 1 memcache.go:265] noise\n${REFUSED}` }, REFUSED],
  ['is lost on the way', { getError: REFUSED }, REFUSED],
  ['logs us out', { getError: 'error: You must be logged in to the server (Unauthorized)' }, 'must be logged in'],
  ['is read through a wrapper that talks', { banner: 'hunter2' }, 'no Kubernetes object'],
])('prints nothing if the cluster %s', async (_, cluster, message) => {
  const { status, stdout, stderr } = await snapshot(cluster);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/noise|hunter2/);
});

test('says that kubectl is missing', async () => {
  const { status, stderr } = await runCli(['snapshot'], { path: NO_PROGRAMS });
  expect([status, stderr]).toEqual([2, expect.stringContaining('kubectl, which is not on your PATH')]);
});

test('an empty --context is not taken for the current one', async () => {
  expect(await snapshot({}, '--context', '')).toMatchObject({ status: 2, calls: [] });
});
