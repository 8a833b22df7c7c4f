import { findingsOf, inCluster, kubectlGet, READY, reportOf, runWith, snapshot } from './fixtures';
import { bucket, clusterConfig, object, secret } from '../../fixtures';
import { composition, entry, store, XRD } from '../../plan/fixtures';

const CONFIG = clusterConfig('default');
const REGION = { forProvider: { region: 'eu-north-1' } };
const listing = (...names) => composition(names.map((name) => ready(entry(name, REGION))));
const ready = (each) => ({ ...each, readinessChecks: [{ type: 'None' }] });
const platform = (made) => [CONFIG, XRD, made];

const templated = (template) =>
  composition({
    apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
    kind: 'GoTemplate',
    source: 'Inline',
    inline: { template },
  });
const document = (name, tags = '{}') => `
---
apiVersion: s3.aws.m.upbound.io/v1beta1
kind: Bucket
metadata:
  annotations:
    gotemplating.fn.crossplane.io/composition-resource-name: ${name}
    gotemplating.fn.crossplane.io/ready: "True"
spec:
  forProvider: {region: eu-north-1, tags: ${tags}}
`;
const observed = (field) => `(dig "resources" "data" "resource" "status" "atProvider" "${field}" "" .observed)`;

/** The Store and its Buckets as the cluster has them. */
function deployed(entries: string[], settings = {}, status: object = READY) {
  const owner = { apiVersion: 'example.org/v1', kind: 'Store', name: 'store', controller: true };
  const buckets = entries.map((name) =>
    inCluster(bucket(`orders/store-${name}-4f2a`), {
      id: `acme-${name}`,
      annotations: { 'crossplane.io/composition-resource-name': name },
      metadata: { ownerReferences: [owner], labels: { 'crossplane.io/composite': 'store' } },
      status,
    }),
  );
  const resourceRefs = buckets.map(({ apiVersion, kind, metadata }) => ({ apiVersion, kind, name: metadata.name }));
  const crossplane = {
    compositionRef: { name: 'stores' },
    compositionUpdatePolicy: 'Automatic',
    resourceRefs,
    ...settings,
  };
  return [inCluster(CONFIG), inCluster(store({ crossplane })), ...buckets];
}

const revision = (name, number, { spec }) =>
  object('apiextensions.crossplane.io/v1', 'CompositionRevision', name, {
    labels: { 'crossplane.io/composition-name': 'stores' },
    spec: { ...spec, revision: number },
  });
const pinnedTo = (name) => ({ compositionUpdatePolicy: 'Manual', compositionRevisionRef: { name } });
const destroyed = ({ changes }) =>
  changes.filter(({ action }) => action === 'destroy').map(({ object: { name } }) => name);

describe('removing an entry', () => {
  const revisions = [platform(listing('data', 'logs')), platform(listing('data'))];

  test('destroys the resource of a composite that is kept elsewhere, which is named with its real id', async () => {
    const report = await reportOf(revisions, snapshot(deployed(['data', 'logs'])));
    expect(report.findings.map(({ rule }) => rule)).toEqual(['unapproved-destruction']);
    expect(report.findings[0].objects[0]).toMatchObject({ kind: 'Composition', file: '1.yaml' });
    expect(destroyed(report).sort()).toEqual(['store-logs-4f2a', 'stores']);
    expect(
      await findingsOf(revisions, snapshot(deployed(['data', 'logs'])), '--approve', 'Composition/stores#logs'),
    ).toEqual([]);
  });

  test('needs no approval if the cluster has no composite, and still does if the snapshot may lack one', async () => {
    expect(await findingsOf(revisions, snapshot(revisions[0].map((each) => inCluster(each))))).toEqual([]);
    expect(await findingsOf(revisions, kubectlGet([inCluster(CONFIG)]))).toEqual(['error unapproved-destruction']);
    expect(await findingsOf(revisions, kubectlGet(deployed(['data', 'logs'])))).toEqual([
      'error unapproved-destruction',
    ]);
  });

  test('spares a composite that was pinned in the cluster', async () => {
    const cluster = [
      ...deployed(['data', 'logs'], pinnedTo('stores-1')),
      revision('stores-1', 1, listing('data', 'logs')),
    ];
    const withStore = revisions.map((each) => [...each, store()]);
    expect(await findingsOf(withStore)).toEqual(['error unapproved-destruction']);
    expect(await findingsOf(withStore, snapshot(cluster))).toEqual(['note composition-edit-ignored']);
  });
});

test.each([
  ['to another revision', pinnedTo('stores-2')],
  ['to the newest', { compositionUpdatePolicy: 'Automatic' }],
])('moving a pinned composite %s shows what its old revision had', async (_, crossplane) => {
  const revisions = [pinnedTo('stores-1'), crossplane].map((each) => [
    ...platform(listing('data')),
    store({ crossplane: each }),
  ]);
  const cluster = [
    ...deployed(['data', 'logs'], pinnedTo('stores-1')),
    revision('stores-1', 1, listing('data', 'logs')),
    revision('stores-2', 2, listing('data')),
  ];
  expect(await findingsOf(revisions)).toEqual(['warning unseen-change']);
  const report = await reportOf(revisions, snapshot(cluster));
  expect(report.findings.map(({ rule }) => rule)).toEqual(['unapproved-destruction']);
  expect(destroyed(report)).toContain('store-logs-4f2a');
  expect((await reportOf([revisions[0], revisions[0]], snapshot(cluster))).findings).toEqual([]);
});

test('a condition on a status is decided by the real status', async () => {
  const always = templated(document('data') + document('logs'));
  const gated = templated(
    `${document('data')}{{ if eq ${observed('region')} "eu-north-1" }}${document('logs')}{{ end }}`,
  );
  const revisions = [always, gated].map((each) => [...platform(each), store()]);
  const inRegion = (region) => snapshot(deployed(['data', 'logs'], {}, { ...READY, atProvider: { region } }));
  expect(await findingsOf(revisions)).toContain('error unapproved-destruction');
  expect(await findingsOf(revisions, inRegion('eu-north-1'))).toEqual([]);
  expect(await findingsOf(revisions, inRegion('us-east-1'))).toEqual(['error unapproved-destruction']);
  // Crossplane deletes it at once, although it would come back when the Bucket is ready.
  expect(await findingsOf(revisions, snapshot(deployed(['data', 'logs'], {}, {})))).toContain(
    'error unapproved-destruction',
  );
});

test('render gives real names and observed values, and only what the input makes', async () => {
  const input = [
    ...platform(templated(document('data') + document('logs', `{of: "{{ ${observed('arn')} }}"}`))),
    store(),
  ];
  const cluster = [
    ...deployed(['data'], {}, { ...READY, atProvider: { arn: 'arn:aws:s3:::acme-data' } }),
    inCluster(bucket('theirs')),
  ];
  const buckets = async (live) =>
    JSON.parse((await runWith('render', [input], live, '--format', 'json')).stdout)
      .filter(({ kind }) => kind === 'Bucket')
      .map(({ metadata, spec }) => [metadata.name, spec.forProvider.tags.of]);
  const unknown = expect.stringContaining('$(unknown.');
  expect(await buckets(undefined)).toEqual([
    [unknown, undefined],
    [unknown, unknown],
  ]);
  expect(await buckets(snapshot(cluster))).toEqual([
    ['store-data-4f2a', undefined],
    [unknown, 'arn:aws:s3:::acme-data'],
  ]);
});

test('a Composition that only the cluster has renders the composites of the input', async () => {
  const cluster = snapshot([...deployed(['data']), inCluster(XRD), inCluster(listing('data'))]);
  expect(await reportOf([[store()]], cluster)).toMatchObject({ findings: [] });
  expect(destroyed(await reportOf([[CONFIG, store()], [CONFIG]], cluster)).sort()).toEqual([
    'store',
    'store-data-4f2a',
  ]);
});

test('resources of a function that cannot be run still count as users, and are no change', async () => {
  const opaque = composition({ apiVersion: 'python.fn.crossplane.io/v1beta1', kind: 'Script', script: 'compose()' });
  const input = [XRD, opaque, store()];
  const cluster = snapshot(deployed(['data']));
  expect(await findingsOf([[CONFIG, ...input], input])).toEqual([]);
  expect(await findingsOf([[CONFIG, ...input], input], cluster)).toEqual(['error config-removed']);
  expect(
    await reportOf(
      [
        [CONFIG, ...input],
        [CONFIG, ...input],
      ],
      cluster,
    ),
  ).toMatchObject({ findings: [], changes: [] });
});

test.each([
  ['its Composition', [CONFIG, XRD], ['error composition-removed']],
  ['its XRD', [CONFIG, listing('data')], ['error definition-removed', 'error unapproved-destruction']],
])('a composite that is kept elsewhere needs %s', async (_, after, expected) => {
  expect((await findingsOf([platform(listing('data')), after], snapshot(deployed(['data'])))).sort()).toEqual(expected);
});

test('an object is known to be a composite by its resources in the cluster, even without its XRD', async () => {
  const revisions = [[CONFIG, store()], [CONFIG]];
  expect(await findingsOf(revisions)).toEqual(['note effect-unknown']);
  for (const cluster of [deployed(['data']), deployed(['data']).filter(({ kind }) => kind === 'Bucket')]) {
    expect(destroyed(await reportOf(revisions, kubectlGet(cluster))).sort()).toEqual(['store', 'store-data-4f2a']);
  }
});

test('a Function or a Composition is missing only if a full snapshot lacks it too', async () => {
  const builder = object('pkg.crossplane.io/v1', 'Function', 'builder', {
    spec: { package: 'xpkg.crossplane.io/crossplane-contrib/function-patch-and-transform:v0.10.0' },
  });
  const input = [...platform(listing('data')), store()];
  expect(await findingsOf([input], snapshot([]))).toEqual(['error function-not-installed']);
  expect(await findingsOf([input], snapshot([inCluster(builder)]))).toEqual([]);
  expect(await findingsOf([input], kubectlGet([]))).toEqual([]);
  expect(await findingsOf([[XRD, store()]], snapshot([]))).toEqual(['error composition-not-found']);
  expect(await findingsOf([[XRD, store()]], kubectlGet([]))).toEqual([]);
});

test('the cluster has made its choice among several Compositions', async () => {
  const input = [...platform(listing('data')), { ...listing('logs'), metadata: { name: 'other' } }, store()];
  expect(await findingsOf([input])).toContain('warning composition-ambiguous');
  expect(await findingsOf([input], kubectlGet(deployed(['data'])))).not.toContain('warning composition-ambiguous');
});

test('a claim stands for the composite that the cluster made of it', async () => {
  const xrd = {
    ...XRD,
    apiVersion: 'apiextensions.crossplane.io/v1',
    spec: { ...XRD.spec, scope: undefined, claimNames: { kind: 'Shop', plural: 'shops' } },
  };
  const claim = object('example.org/v1', 'Shop', 'orders/shop', { spec: {} });
  const legacy = (...names) =>
    composition(names.map((name) => ready({ name, base: { ...bucket(name), metadata: undefined } })));
  const made = inCluster(bucket('shop-x1-data'), {
    annotations: { 'crossplane.io/composition-resource-name': 'data' },
    metadata: { ownerReferences: [{ apiVersion: 'example.org/v1', kind: 'Store', name: 'shop-x1', controller: true }] },
  });
  const claimRef = { apiVersion: 'example.org/v1', kind: 'Shop', namespace: 'orders', name: 'shop' };
  const cluster = snapshot([
    inCluster(claim, { spec: { resourceRef: { name: 'shop-x1' } } }),
    inCluster(
      object('example.org/v1', 'Store', 'shop-x1', {
        spec: { claimRef, resourceRefs: [{ kind: 'Bucket', name: 'shop-x1-data' }] },
      }),
    ),
    made,
  ]);
  for (const own of [[claim], []]) {
    const revisions = [legacy('data', 'logs'), legacy('logs')].map((each) =>
      JSON.parse(JSON.stringify([xrd, each, ...own])),
    );
    expect(destroyed(await reportOf(revisions, cluster, '--cluster', 'default')).sort()).toEqual([
      'shop-x1-data',
      'stores',
    ]);
  }
});

test.each([
  ['render', '--format', 'yaml'],
  ['graph', '--format', 'html'],
  ['check', '--format', 'json'],
  ['plan', '--show-values'],
])("%s prints no Secret's value from a snapshot", async (command, ...flags) => {
  const encoded = Buffer.from('hunter2').toString('base64');
  const login = secret('orders/login', { stringData: undefined, data: { key: encoded } });
  const asking = `
---
apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
kind: ExtraResources
requirements:
  login: {apiVersion: v1, kind: Secret, namespace: orders, matchName: login}
`;
  const asked =
    '(dig "login" "items" (list dict) (.extraResources | default dict) | first | dig "resource" "data" "key" "")';
  const wrapped = `(${observed('manifest')} | default dict | dig "data" "key" "")`;
  const everything = `{ all: "{{ ${observed('arn')} }} {{ ${asked} }} {{ ${wrapped} }}" }`;
  const input = [...platform(templated(asking + document('data') + document('logs', everything))), store()];
  const plain = JSON.parse(JSON.stringify(login));
  const cluster = kubectlGet([
    inCluster(plain, { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(plain) } }),
    ...deployed(['data'], {}, { ...READY, atProvider: { arn: 'arn:of:data', manifest: plain } }),
  ]);
  const before = [...platform(templated(document('data') + document('logs'))), store()];
  const { stdout, stderr } = await runWith(command, command === 'plan' ? [before, input] : [input], cluster, ...flags);
  expect(stdout + stderr).not.toMatch(new RegExp(`hunter2|${encoded}`));
  if (command === 'render') {
    expect(stdout).toMatch(/arn:of:data.*unknown\.Secret\.orders\.login\.key.*unknown\.hidden/);
  }
});
