import { App, Chart } from 'cdk8s';
import { Adopted, sorted, typeErrorsIn, yaml } from './adopted';
import { bucket, core, EC2, end, legacyBucket, network, object, region, S3, usage, wrapping } from './manifests';
import { ManagedResource, ManagementPolicy } from '../../../src';
import { configManifests, resourceManifests, usageManifests } from '../../providers/fixtures';
import { manifestsOf } from '../../resources/helpers';

const folders: string[] = [];

/** Gives the code, after making sure that it writes the very same objects. */
async function codeOf(...manifests: any[]) {
  const project = await Adopted.objects(...manifests);
  expect(sorted(project.synthesized())).toEqual(sorted(manifests));
  folders.push(project.folder);
  return project.code;
}

const vpc = network('VPC', 'main', { cidrBlock: '10.0.0.0/16' });
const subnet = (vpcIdRef: object, metadata = {}) => network('Subnet', 'a', { vpcIdRef }, metadata);
const group = (name: string, other: string) =>
  object('iam.aws.m.upbound.io/v1beta1', 'Role', name, { forProvider: { assumeRolePolicy: '{}', description: other } });
const irsa = { credentials: { source: 'IRSA' } };
const clusterConfig = object('aws.m.upbound.io/v1beta1', 'ClusterProviderConfig', 'prod', irsa);
const usesProd = { providerConfigRef: { kind: 'ClusterProviderConfig', name: 'prod' } };
const release = (forProvider: object) =>
  object('helm.m.crossplane.io/v1beta1', 'Release', 'podinfo', {
    forProvider: { chart: { repository: 'https://charts.example.org', name: 'podinfo' }, ...forProvider },
  });
const GITLAB = 'projects.gitlab.m.crossplane.io/v1alpha1';
const OCUL = ['Observe', 'Create', 'Update', 'LateInitialize'];

test.each<[string, any[], string[]]>([
  [
    'a reference is a variable, defined first',
    [subnet({ name: 'main' }), vpc],
    ["const mainVpc = new ec2.Vpc(this, 'main', {", 'vpcIdRef: mainVpc'],
  ],
  [
    'a reference with a policy',
    [vpc, subnet({ name: 'main', policy: { resolve: 'Always' } })],
    ['ec2.Vpc.fromResource(mainVpc, { resolve: ResolvePolicy.ALWAYS })'],
  ],
  ['a reference to what is defined elsewhere', [subnet({ name: 'shared' })], ["ec2.Vpc.fromName('shared')"]],
  [
    'a reference into another namespace',
    [vpc, subnet({ name: 'main', namespace: 'shop' }, { namespace: 'other' })],
    ['const { mainVpc } = props;', 'this.mainVpc = mainVpc;'],
  ],
  [
    'a reference that spells out its own namespace',
    [vpc, subnet({ name: 'main', namespace: 'shop' })],
    ['cannot write spec.forProvider.vpcIdRef.namespace', "vpcIdRef: { name: 'main', namespace: 'shop' }"],
  ],
  [
    'resources that refer to each other',
    [
      network('VPCIpamPool', 'a', { addressFamily: 'ipv4', sourceIpamPoolIdRef: { name: 'b' } }),
      network('VPCIpamPool', 'b', { addressFamily: 'ipv4', sourceIpamPoolIdRef: { name: 'a' } }),
    ],
    ['sourceIpamPoolIdRef: ec2.VpcIpamPool.fromName(', 'VpcIpamPool }'],
  ],
  [
    'names that collide, or are no identifiers',
    [
      { ...vpc, metadata: { name: '1.a', namespace: 'shop' } },
      { ...vpc, metadata: { name: '1-a', namespace: 'shop' } },
      network('Subnet', '1-a', { vpcIdRef: { name: '1.a' } }),
      network('Subnet', 'class', { vpcIdRef: { name: '1-a' } }),
      group('a--b.c', ''),
    ],
    ['const vpc1A = ', 'const vpc1A2 = ', "metadata: { name: 'a--b.c' }"],
  ],
  [
    'an external name, a pause and a config of another chart',
    [
      bucket('b', usesProd, { annotations: { 'crossplane.io/external-name': 'acme', 'crossplane.io/paused': 'true' } }),
      clusterConfig,
    ],
    ["externalName: 'acme', paused: true, providerConfig: prodConfig", 'scope: ProviderConfigScope.CLUSTER'],
  ],
  [
    'a config that is defined elsewhere',
    [bucket('a', usesProd), bucket('b', usesProd)],
    ["const prodConfig = AwsProviderConfig.fromName('prod', { scope: ProviderConfigScope.CLUSTER });"],
  ],
  ['orphan', [bucket('b', { managementPolicies: OCUL })], ['ManagementPolicy.full({ orphan: true })']],
  ['observe', [bucket('b', { managementPolicies: ['Observe'] })], ['ManagementPolicy.observeOnly()']],
  [
    'actions in an order of their own',
    [bucket('b', { managementPolicies: ['Create', 'Observe'] })],
    ['ManagementPolicy.fromActions([ManagementAction.CREATE, ManagementAction.OBSERVE])'],
  ],
  [
    'deletionPolicy alone',
    [legacyBucket('b', { deletionPolicy: 'Orphan' })],
    ['ManagementPolicy.fromDeletionPolicy(DeletionPolicy.ORPHAN)'],
  ],
  [
    'deletionPolicy beside all actions',
    [legacyBucket('b', { deletionPolicy: 'Delete', managementPolicies: ['*'] })],
    ['ManagementPolicy.fromDeletionPolicy(DeletionPolicy.DELETE, [ManagementAction.ALL])'],
  ],
  [
    'a legacy list without Delete',
    [
      legacyBucket('a', { managementPolicies: OCUL }),
      legacyBucket('b', { managementPolicies: OCUL, deletionPolicy: 'Orphan' }),
    ],
    ['ManagementPolicy.fromActions(', 'ManagementPolicy.full({ orphan: true })'],
  ],
  [
    'a connection Secret',
    [
      object('helm.m.crossplane.io/v1beta1', 'ProviderConfig', 'eks', {
        credentials: { source: 'Secret', secretRef: { name: 'access', namespace: 'shop', key: 'kubeconfig' } },
      }),
      object(
        'eks.aws.m.upbound.io/v1beta1',
        'ClusterAuth',
        'main',
        {
          forProvider: { region, clusterName: 'main' },
          writeConnectionSecretToRef: { name: 'access' },
        },
        { namespace: 'shop' },
      ),
    ],
    ["KubernetesCredentials.fromSecret(mainClusterAuth.connectionSecret, 'kubeconfig')"],
  ],
  [
    'a Helm release, with a null among its values',
    [release({ namespace: 'apps', values: { resources: null }, skipCRDs: true })],
    ['new HelmRelease(', "targetNamespace: 'apps', values: { resources: null }, forProvider: { skipCRDs: true }"],
  ],
  [
    'a wrapped object',
    [wrapping('o', core('ConfigMap', 'c'))],
    ["new KubernetesObject(this, 'o', { manifest: new ApiObject("],
  ],
  [
    'a wrapped object without a namespace',
    [wrapping('o', core('ConfigMap', 'c', {}, {}))],
    ['new kubernetes.KubernetesObject('],
  ],
  [
    'a provider that is not built in',
    [
      object(GITLAB, 'Project', 'shop', {
        forProvider: {},
        providerConfigRef: { kind: 'ProviderConfig', name: 'git' },
      }),
      object(GITLAB, 'Hook', 'ci', { forProvider: { projectIdRef: { name: 'shop' } } }),
      object('gitlab.m.crossplane.io/v1beta1', 'ProviderConfig', 'git', {
        credentials: { source: 'Secret', secretRef: { name: 'login', namespace: 'shop', key: 'token' } },
      }),
    ],
    [
      'providerConfig: gitConfig',
      'projectIdRef: shopProject',
      "ProviderCredentials.fromSecret(Secrets.fromName('login'), 'token')",
    ],
  ],
  [
    'a namespace on a kind whose scope is only a guess',
    [object('db.example.org/v1', 'Table', 't', { forProvider: {} }, { namespace: 'shop' })],
    ["super(scope, id, { namespace: 'shop' })", 'new ApiObject('],
  ],
  [
    'a field that the schema lacks',
    [bucket('b', { forProvider: { region, newer: 1 } })],
    ['cannot write spec.forProvider.newer', 'new ManagedResource('],
  ],
  [
    'a Usage that a person named',
    [vpc, bucket('b'), usage('order', { of: end(vpc), by: end(bucket('b')) })],
    ["new Usage(this, 'order', { metadata: { name: 'order' }, of: mainVpc, by: bBucket }).allowRemoval();"],
  ],
  [
    'a Usage with a selector',
    [
      vpc,
      usage('keep', { of: { apiVersion: EC2, kind: 'VPC', resourceSelector: { matchLabels: {} } }, reason: 'shared' }),
    ],
    ["new ApiObject(this, 'keep'"],
  ],
  [
    'a Namespace beside its resources, which only a synth takes for an error',
    [core('Namespace', 'shop', {}, {}), bucket('b')],
    ["new ApiObject(this, 'shop'"],
  ],
  [
    'what cdk8s would drop',
    [
      { ...object('batch/v1', 'Job', '', { template: { a: null } }), metadata: { generateName: 'migrate-' } },
      core('ConfigMap', 'c', { data: JSON.parse('{"__proto__":"a","constructor":"b"}') }),
    ],
    ["JsonPatch.add('/spec/template/a', null)", "['__proto__']: 'a'"],
  ],
])('%s', async (_name, manifests, parts) => {
  const code = await codeOf(...manifests);
  parts.forEach((part) => expect(code).toContain(part));
});

test('what the library wrote comes back as uses and protect, and needs no setting', async () => {
  const app = new App();
  const chart = new Chart(app, 'shop', { namespace: 'shop' });
  const managementPolicy = ManagementPolicy.full({ orphan: true });
  const [a, b] = ['a', 'b'].map(
    (id) =>
      new ManagedResource(chart, id, { apiVersion: S3, kind: 'Bucket', managementPolicy, forProvider: { region } }),
  );
  a.uses(b);
  b.protect("it's the ledger");
  const manifests = manifestsOf(app);
  const code = await codeOf(...manifests);
  expect(code).toContain('aBucket.uses(bBucket);');
  expect(code).toContain(`bBucket.protect("it's the ledger");`);
  expect(code).not.toContain('metadata');
  expect((await Adopted.objects(...manifests)).text('main.ts')).not.toContain('Defaults');
});

test.each<[string, () => any[], RegExp, number]>([
  ['config', configManifests, /new (Aws|Gcp|Azure|Helm|Kubernetes|\w+Sql)ProviderConfig\(/g, 0.7],
  ['Usage', usageManifests, /new Usage\(|\.uses\(|\.protect\(/g, 0.7],
  [
    'release, object and provider',
    resourceManifests,
    /new (HelmRelease|KubernetesObject|Provider|DeploymentRuntimeConfig)\(/g,
    0.5,
  ],
])('every sort of %s that the library writes is written again', async (_name, build, typed, share) => {
  // The samples reuse names, and some lack what the checks ask for.
  const manifests = build().map((each, index) => ({ ...each, metadata: { ...each.metadata, name: `n${index}` } }));
  const project = await Adopted.of({ 'objects.yaml': yaml(...manifests) });
  expect(sorted(project.unchecked())).toEqual(sorted(manifests));
  expect(project.code.match(typed)!.length).toBeGreaterThanOrEqual(share * manifests.length);
  folders.push(project.folder);
});

test('all of these projects type-check', () => {
  expect(typeErrorsIn(folders)).toEqual([]);
}, 120_000);
