import { App, JsonPatch, Lazy } from 'cdk8s';
import { Secret } from 'cdk8s-plus-28';
import { ImportedKind, ManagedResource, ManagementPolicy, ProviderConfig, ResolvePolicy, Secrets } from '../../../src';
import { memberNamesOf } from '../../../src/codegen/names';
import {
  ACME,
  crd,
  LEGACY_NET,
  managed,
  NET,
  object,
  ODD,
  ODD_FIELDS,
  ODD_KINDS,
  ODD_VALUES,
  STORE,
  text,
} from '../../codegen/crds';
import { GeneratedCode } from '../../codegen/generated-code';
import { chartIn, findingsOf, holdsOf } from '../helpers';

const settings = crd('tools.example.org', 'Settings', {});
settings.spec.versions[0].schema.openAPIV3Schema = object({ data: { type: 'object' }, build: text });
const code = GeneratedCode.of([
  ...ACME,
  ...ODD_KINDS,
  settings,
  crd('tools.example.org', 'Schema', object({ deletionPolicy: text }), {
    names: { kind: 'Schema', plural: 'schemas', categories: ['managed'] },
  }),
  crd('plain.example.org', 'Disk', managed(NET, 'Disk').spec.versions[0].schema.openAPIV3Schema.properties.spec, {
    scope: 'Namespaced',
  }),
]);
const [net, legacy, store, vault, acme, platform, odd, tools, plain] = [
  NET,
  LEGACY_NET,
  STORE,
  'vault.acme.m.example.org',
  'acme.m.example.org',
  'platform.example.org',
  ODD,
  'tools.example.org',
  'plain.example.org',
].map((group) => code.load(group));

const rulesOf = (chart: any) => findingsOf(chart).map(({ rule }) => rule);

describe('references', () => {
  test('render by name, at any depth and across groups', () => {
    const chart = chartIn('shop');
    const database = new store.Database(chart, 'orders', {
      forProvider: {
        placement: [
          {
            subnetIdRefs: [new net.Subnet(chart, 'PrivateA'), net.Subnet.fromName('shared', { namespace: 'network' })],
          },
        ],
        keyArnRef: vault.Key.fromName('main'),
        backupBucketRef: store.Bucket.fromResource(new store.Bucket(chart, 'backups'), {
          resolve: ResolvePolicy.ALWAYS,
        }),
        passwordSecretRef: { secret: new Secret(chart, 'login', { metadata: { name: 'login' } }), key: 'password' },
      },
    });
    expect(database).toBeInstanceOf(ManagedResource);
    expect(database.toJson().spec.forProvider).toEqual({
      placement: [{ subnetIdRefs: [{ name: 'private-a' }, { name: 'shared', namespace: 'network' }] }],
      keyArnRef: { name: 'main' },
      backupBucketRef: { name: 'backups', policy: { resolve: 'Always' } },
      passwordSecretRef: { name: 'login', key: 'password' },
    });
  });

  test('of the wrong kind throw where no compiler has looked, while an untyped resource lets them through', () => {
    const chart = chartIn('shop');
    const forProvider = { vpcIdRef: new store.Bucket(chart, 'logs') };
    expect(
      new ManagedResource(chart, 'untyped', { apiVersion: `${NET}/v1`, kind: 'Subnet', forProvider }).toJson().spec
        .forProvider,
    ).toEqual({ vpcIdRef: { name: 'logs' } });
    expect(() => new net.Subnet(chart, 'typed', { forProvider })).toThrow(
      /vpcIdRef is given Bucket "logs" .* would look for a VPC of that name in net.acme.m/,
    );
    expect(() =>
      new net.Subnet(chart, 'lazy', { forProvider: Lazy.any({ produce: () => forProvider }) }).toJson(),
    ).toThrow(/would look for a VPC/);
    expect(
      () => new odd.Names(chart, 'renamed', { forProvider: { nestedList: [{ thingIdRef: forProvider.vpcIdRef }] } }),
    ).toThrow(/would look for a Thing/);
    expect(() => net.Vpc.fromResource(forProvider.vpcIdRef)).toThrow(/Bucket "logs" .* cannot stand for a VPC/);
  });

  test('take an untyped resource of the right kind', () => {
    const chart = chartIn('shop');
    const vpc = new ManagedResource(chart, 'main', { apiVersion: `${NET}/v1`, kind: 'VPC' });
    expect(
      new net.Subnet(chart, 'a', { forProvider: { vpcIdRef: net.Vpc.fromResource(vpc) } }).toJson().spec.forProvider,
    ).toEqual({ vpcIdRef: { name: 'main' } });
  });

  test('to a kind that was not imported can neither define it nor put a guessed version in a Usage', () => {
    const chart = chartIn('shop');
    const bucket = new store.Bucket(chart, 'logs');
    expect(() => new vault.Key(chart, 'main')).toThrow(/Key of vault.acme.m.example.org was not imported/);
    expect(() => bucket.uses(vault.Key.fromName('main'))).toThrow(/API version of "main" is unknown: import that kind/);
    expect(bucket.uses(net.Vpc.fromName('main')).toJson().spec.of).toMatchObject({
      apiVersion: `${NET}/v1`,
      kind: 'VPC',
    });
  });

  test('are known to the checks', () => {
    const chart = chartIn('shop');
    new store.Bucket(chart, 'main');
    new net.Subnet(chart, 'a', { forProvider: { vpcIdRef: net.Vpc.fromName('main') } });
    expect(findingsOf(chart)).toMatchObject([
      { rule: 'reference-not-found', message: expect.stringMatching(/to VPC.* cannot resolve to Bucket/) },
    ]);
  });
});

describe('required parameters of a provider that the library does not know', () => {
  const findings = (props: object) => rulesOf(new net.Vpc(chartIn('shop'), 'main', props));

  test('fail synth, which an untyped resource cannot do', () => {
    const [typed, untyped] = [new App(), new App()];
    new net.Vpc(chartIn('shop', typed), 'main', { forProvider: { region: 'north' } });
    new ManagedResource(chartIn('shop', untyped), 'main', {
      apiVersion: `${NET}/v1`,
      kind: 'VPC',
      forProvider: { region: 'north' },
    });
    expect(() => typed.synthYaml()).toThrow(/lacks forProvider.cidr/);
    expect(untyped.synthYaml()).toContain('kind: VPC');
  });

  test('include what the schema requires outright', () =>
    expect(findings({ forProvider: { cidr: 'x' } })).toEqual(['required-parameter']));

  test('may be left out when observing', () => {
    expect(
      findings({
        forProvider: { region: 'north' },
        externalName: 'vpc-1',
        managementPolicy: ManagementPolicy.observeOnly(),
      }),
    ).toEqual([]);
  });

  test('may stand in initProvider only where the CRD says so', () => {
    expect(findings({ forProvider: { region: 'north' }, initProvider: { cidr: 'x' } })).not.toContain(
      'required-parameter',
    );
    const passwordSecretRef = { secret: Secrets.fromName('login'), key: 'password' };
    expect(rulesOf(new store.Database(chartIn('shop'), 'a', { initProvider: { passwordSecretRef } }))).toContain(
      'required-parameter',
    );
  });
});

describe('nothing is dropped', () => {
  test('unknown fields, empty values and patches survive', () => {
    const forProvider = { region: 'north', addedUpstream: { list: [], map: {}, off: false, zero: 0 } };
    const vpc = new net.Vpc(chartIn('shop'), 'main', { forProvider, spec: { future: 1 } });
    vpc.addJsonPatch(JsonPatch.add('/spec/forProvider/patched', 'yes'));
    expect(vpc.toJson().spec).toEqual({ forProvider: { ...forProvider, patched: 'yes' }, future: 1 });
  });

  test('an unknown prop throws', () => {
    expect(() => new store.Database(chartIn('shop'), 'a', { rollbackLimit: 3 })).toThrow(
      /rollbackLimit is not a prop, so it would be lost/,
    );
    expect(() => new platform.App(chartIn('shop'), 'a', { image: 'web' })).toThrow(/image is not a prop/);
  });

  test('odd fields and enum values keep their wire names', () => {
    const fields = [...ODD_FIELDS].sort();
    const forProvider = Object.fromEntries(memberNamesOf(fields).map((prop, index) => [prop, fields[index]]));
    expect(forProvider).toMatchObject({
      buildValue: 'build',
      fetchPasswordData2: 'getPasswordData',
      xHeader: 'X-Header',
      field2fa: '2fa',
      class: 'class',
    });
    expect(new odd.Names(chartIn('shop'), 'a', { forProvider }).toJson().spec.forProvider).toEqual(
      Object.fromEntries(fields.map((field) => [field, field])),
    );
    expect(Object.values(odd.Names.Choice).sort()).toEqual([...ODD_VALUES].sort());
  });

  test('wire names are restored in lists, maps and Lazy values, and before patches apply', () => {
    const names = new odd.Names(chartIn('shop'), 'a', {
      initProvider: {
        nestedList: [Lazy.any({ produce: () => ({ equalsValue: 'x' }) })],
        byKey: { buildValue: { buildValue: 'y' } },
      },
    });
    names.addJsonPatch(JsonPatch.replace('/spec/initProvider/nested_list/0/equals', 'z'));
    expect(names.toJson().spec.initProvider).toEqual({
      nested_list: [{ equals: 'z' }],
      byKey: { buildValue: { build: 'y' } },
    });
  });

  test('a field given under both names throws', () => {
    expect(() =>
      new odd.Names(chartIn('shop'), 'a', { forProvider: { build: 'x', buildValue: 'y' } }).toJson(),
    ).toThrow(/same field, so one would be lost/);
  });
});

describe('shapes', () => {
  test('the scope comes from the definition, not from the group', () => {
    const chart = chartIn('shop');
    const objects = [
      new plain.Disk(chart, 'a'),
      new legacy.Vpc(chart, 'b'),
      new platform.App(chart, 'c', {}),
      new platform.XQueue(chart, 'd'),
      new platform.Queue(chart, 'e'),
    ];
    expect(objects.map((each) => each.toJson().metadata.namespace)).toEqual([
      'shop',
      undefined,
      'shop',
      undefined,
      'shop',
    ]);
  });

  test('a legacy kind names its Secret with a namespace', () => {
    const tokenSecretRef = { secret: Secrets.fromName('token', { namespace: 'ops' }), key: 'k' };
    expect(
      new legacy.Subnet(chartIn('shop'), 'a', { forProvider: { tokenSecretRef } }).toJson().spec.forProvider,
    ).toEqual({ tokenSecretRef: { name: 'token', namespace: 'ops', key: 'k' } });
  });

  test('a config serves resources and protects its Secret', () => {
    const chart = chartIn('shop');
    const secretRef = { secret: new Secret(chart, 'login', { metadata: { name: 'login' } }), key: 'token' };
    const config = new acme.ProviderConfig(chart, 'prod', {
      spec: { credentials: { source: acme.ProviderConfig.CredentialsSource.SECRET, secretRef } },
    });
    const bucket = new store.Bucket(chart, 'logs', { providerConfig: config });
    expect(config).toBeInstanceOf(ProviderConfig);
    expect(config.toJson().spec).toEqual({
      credentials: { source: 'Secret', secretRef: { name: 'login', namespace: 'shop', key: 'token' } },
    });
    expect(config.users).toEqual([bucket]);
    expect(holdsOf(chart)).toEqual(['ProviderConfig/prod -> Secret/login']);
    expect(
      new store.Bucket(chart, 'other', { providerConfig: acme.ClusterProviderConfig.fromName('shared') }).toJson().spec
        .providerConfigRef,
    ).toEqual({ kind: 'ClusterProviderConfig', name: 'shared' });
  });

  test('a kind without forProvider or without a spec gets none', () => {
    const chart = chartIn('shop');
    expect(new tools.Schema(chart, 'a', { spec: { deletionPolicy: 'Orphan' } }).toJson().spec).toEqual({
      deletionPolicy: 'Orphan',
    });
    expect(new tools.Settings(chart, 'b', { data: { a: 1 }, buildValue: 'x' }).toJson()).toEqual({
      apiVersion: 'tools.example.org/v1',
      kind: 'Settings',
      metadata: { name: 'b' },
      data: { a: 1 },
      build: 'x',
    });
  });
});

test('code in a format that this release cannot read says to import again', () => {
  expect(() => new ImportedKind({ format: 99, group: NET, kind: 'VPC' })).toThrow(/run the import again/);
});
