import {
  bucket,
  clusterConfig,
  config,
  fromSecret,
  KEEP,
  managed,
  modelOf,
  namespace,
  object,
  provider,
  release,
  secret,
  subnet,
  uses,
  vpc,
} from '../fixtures';

const edgesOf = (manifests) =>
  modelOf(manifests)
    .edges.filter(({ kind }) => kind !== 'namespace')
    .map(
      ({ from, kind, to, strength }) =>
        `${from} -${kind}${strength === 'retries' ? '?' : ''}-> ${to}${to.declared ? '' : ' (elsewhere)'}`,
    )
    .sort();

test('follows a release through its config and Secret to its cluster', () => {
  expect(
    edgesOf([
      clusterConfig('default'),
      managed('eks.aws.upbound.io/Cluster', 'n/c'),
      managed('eks.aws.upbound.io/ClusterAuth', 'n/auth', {
        forProvider: { clusterName: 'c' },
        writeConnectionSecretToRef: { name: 'kube' },
      }),
      config('n/helm', fromSecret('ignored/kube'), 'helm.crossplane.io'),
      release('n/app', { providerConfigRef: { kind: 'ProviderConfig', name: 'helm' } }),
      provider('helm', 'example.com/x/provider-helm:v1'),
    ]),
  ).toEqual([
    'Cluster n/c -config-> ClusterProviderConfig default',
    'ClusterAuth n/auth -cluster-> Cluster n/c',
    'ClusterAuth n/auth -config-> ClusterProviderConfig default',
    'ProviderConfig n/helm -credentials-> Secret n/kube (elsewhere)',
    'ProviderConfig n/helm -provider-> Provider helm',
    'Release n/app -config-> ProviderConfig n/helm',
    'Release n/app -provider-> Provider helm',
    'Secret n/kube -writer-> ClusterAuth n/auth',
  ]);
});

test('finds references in nested fields, in lists and by selector', () => {
  const references = edgesOf([
    vpc('v', { labels: { net: 'a' } }),
    subnet('s', { vpcIdSelector: { matchLabels: { net: 'a' } } }),
    managed('eks.aws.upbound.io/Cluster', 'c', {
      forProvider: { vpcConfig: [{ subnetIdRefs: [{ name: 's' }, { name: 't' }] }] },
    }),
  ]).filter((edge) => edge.includes('reference'));
  expect(references).toEqual([
    'Cluster c -reference?-> Subnet s',
    'Cluster c -reference?-> Subnet t (elsewhere)',
    'Subnet s -reference?-> VPC v',
  ]);
});

test("reads no links from the user's own data", () => {
  expect(edgesOf([release('r', { forProvider: { values: { passwordSecretRef: { name: 's', key: 'k' } } } })])).toEqual([
    'Release r -config-> ProviderConfig default (elsewhere)',
  ]);
});

test('a source that reads no Secret does not need the one beside it', () => {
  expect(
    edgesOf([config('p', { credentials: { ...fromSecret('n/s').credentials, source: 'IRSA' } }), secret('n/s')]),
  ).toEqual([]);
});

test('a cluster-scoped object is in no namespace, whatever it says', () => {
  const model = modelOf([namespace('n'), bucket('a', { metadata: { namespace: 'n' } }), bucket('n/b')]);
  expect(model.neededBy(model.objects[0]).map(({ from }) => `${from}`)).toEqual(['Bucket n/b']);
});

test("an unknown provider's config is found in either place, and its references by name", () => {
  expect(
    edgesOf([
      config('default', {}, 'disk.acme.crossplane.io'),
      managed('disk.acme.crossplane.io/Pool', 'p'),
      managed('disk.acme.crossplane.io/Disk', 'd', { forProvider: { poolRef: { name: 'p' } } }),
    ]),
  ).toEqual([
    'Disk d -config-> ProviderConfig default',
    'Disk d -reference?-> Pool p',
    'Pool p -config-> ProviderConfig default',
  ]);
});

test('a Usage that does not work is no edge', () => {
  const [modern, legacy] = [bucket('n/a'), bucket('b')];
  expect(
    edgesOf([modern, legacy, uses(modern, legacy), uses(legacy, modern)]).filter((edge) => edge.includes('usage')),
  ).toEqual(['Bucket b -usage-> Bucket n/a']);
});

test.each([
  [{}, 'destroyed', 'destroyed'],
  [{ deletionPolicy: 'Orphan' }, 'kept', 'destroyed'],
  [{ deletionPolicy: 'Orphan', managementPolicies: ['Observe', 'Delete'] }, 'destroyed', 'destroyed'],
  [{ managementPolicies: KEEP }, 'kept', 'kept'],
  [{ managementPolicies: [] }, 'stuck', 'stuck'],
  [{ managementPolicies: ['Create'] }, 'stuck', 'stuck'],
  [{ managementPolicies: KEEP, annotations: { 'crossplane.io/paused': 'true' } }, 'stuck', 'stuck'],
  [{ managementPolicies: ['${ACTION}'] }, 'unknown', 'unknown'],
])('with %j a legacy resource is %s and a namespaced one %s', (spec, legacy, namespaced) => {
  expect(['a', 'n/a'].map((path) => modelOf([bucket(path, spec)]).resources[0].fate)).toEqual([legacy, namespaced]);
});

test('a namespaced config of a provider without the .m. mark keeps its namespace', () => {
  const thing = object('x.acme.io/v1', 'Thing', 'n/t', {
    spec: { forProvider: {}, providerConfigRef: { kind: 'ProviderConfig', name: 'p' } },
  });
  expect(
    edgesOf([thing, object('acme.io/v1', 'ProviderConfig', 'm/p'), object('acme.io/v1', 'ProviderConfig', 'n/p')]),
  ).toEqual(['Thing n/t -config-> ProviderConfig n/p']);
});

test("finds a Secret that an unknown provider's config names right under spec", () => {
  expect(
    edgesOf([
      config('n/c', { credentialsSecretRef: { name: 's', key: 'key' } }, 'keycloak.crossplane.io'),
      secret('n/s'),
    ]),
  ).toEqual(['ProviderConfig n/c -credentials-> Secret n/s']);
});

test.each([
  ['Default', 'destroyed'],
  ['ObserveDelete', 'destroyed'],
  ['ObserveCreateUpdate', 'kept'],
  ['Observe', 'kept'],
])('a v1alpha1 Object with the policy %s is %s', (managementPolicy, fate) => {
  const manifest = object('kubernetes.crossplane.io/v1alpha1', 'Object', 'o', {
    spec: { forProvider: {}, managementPolicy },
  });
  expect(modelOf([manifest]).resources[0].fate).toBe(fate);
});
