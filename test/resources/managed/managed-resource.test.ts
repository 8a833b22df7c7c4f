import { ApiObject, App, JsonPatch, Lazy, ResolutionContext, Size, Yaml } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import * as kplus33 from 'cdk8s-plus-33';
import fc from 'fast-check';
import {
  ManagedResource,
  ManagementPolicy,
  ProviderConfig,
  ResolvePolicy,
  ResourceReference,
  Secrets,
} from '../../../src/resources';
import { Checks } from '../../../src/synth';
import { BUCKET, bucket, chartBeside, chartIn, LEGACY_BUCKET, legacyBucket } from '../helpers';

describe('rendering', () => {
  test('a namespaced resource', () => {
    const chart = chartIn('shop');
    const resource = bucket(chart, 'Receipts', {
      providerConfig: new ProviderConfig(chart, 'prod', { apiVersion: 'aws.m.upbound.io/v1beta1' }),
      managementPolicy: ManagementPolicy.full({ orphan: true }),
      externalName: 'acme-receipts',
      paused: true,
      writeConnectionSecretToRef: { name: 'receipts' },
      forProvider: { region: 'eu-west-1' },
      initProvider: { forceDestroy: false },
    });
    expect(resource.toJson()).toStrictEqual({
      ...BUCKET,
      metadata: {
        name: 'receipts',
        namespace: 'shop',
        annotations: { 'crossplane.io/external-name': 'acme-receipts', 'crossplane.io/paused': 'true' },
        labels: { 'cdk8s-crossplane/provider-config': 'prod' },
      },
      spec: {
        forProvider: { region: 'eu-west-1' },
        initProvider: { forceDestroy: false },
        managementPolicies: ['Observe', 'Create', 'Update', 'LateInitialize'],
        providerConfigRef: { kind: 'ProviderConfig', name: 'prod' },
        writeConnectionSecretToRef: { name: 'receipts' },
      },
    });
  });

  test('a legacy resource', () => {
    const chart = chartIn('shop');
    const providerConfig = new ProviderConfig(chart, 'prod', { apiVersion: 'aws.upbound.io/v1beta1' });
    expect(
      legacyBucket(chart, 'receipts', { providerConfig, writeConnectionSecretToRef: { name: 'receipts' } }).toJson(),
    ).toStrictEqual({
      ...LEGACY_BUCKET,
      metadata: { name: 'receipts', labels: { 'cdk8s-crossplane/provider-config': 'prod' } },
      spec: {
        forProvider: {},
        providerConfigRef: { name: 'prod' },
        writeConnectionSecretToRef: { name: 'receipts', namespace: 'shop' },
      },
    });
  });

  test('a namespaced kind of a provider that does not mark its groups', () => {
    const chart = chartIn('shop');
    const providerConfig = ProviderConfig.fromAttributes({
      apiVersion: 'acme.example/v1',
      name: 'main',
      scope: 'Cluster' as any,
    });
    const manifest = new ManagedResource(chart, 'vm', {
      apiVersion: 'compute.acme.example/v1',
      kind: 'Vm',
      namespaced: true,
      providerConfig,
    }).toJson();
    expect([manifest.metadata.namespace, manifest.spec.providerConfigRef]).toEqual([
      'shop',
      { kind: 'ClusterProviderConfig', name: 'main' },
    ]);
  });

  test('a kind without forProvider gets none', () => {
    expect(
      bucket(chartIn('shop'), 'db', { apiVersion: 'mssql.sql.m.crossplane.io/v1alpha1', kind: 'Database' }).toJson()
        .spec,
    ).toEqual({});
  });

  test('empty, false and null values reach the YAML', () => {
    const forProvider = { list: [], map: {}, no: false, zero: 0, text: '', nothing: null, constructor: 'x' };
    const yaml = Yaml.stringify(
      bucket(chartIn('shop'), 'b', { forProvider, managementPolicy: ManagementPolicy.paused() }).toJson(),
    );
    for (const line of [
      'list: []',
      'map: {}',
      'zero: 0',
      'text: ""',
      'nothing: null',
      'constructor: x',
      'managementPolicies: []',
    ]) {
      expect(yaml).toContain(line);
    }
  });

  test('a paused policy stays paused if its empty list is dropped, and draws no warning', () => {
    const resource = bucket(chartIn('shop'), 'b', {
      forProvider: { region: 'eu-north-1' },
      managementPolicy: ManagementPolicy.paused(),
    });
    expect(resource.toJson().metadata.annotations).toEqual({ 'crossplane.io/paused': 'true' });
    expect(
      Checks.of(resource)
        .findings()
        .filter(({ severity }) => severity !== 'note'),
    ).toEqual([]);
  });

  test('plain data renders as it does in an ApiObject, in the same order', () => {
    const key = fc.stringMatching(/^[a-zA-Z]{1,4}$/);
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.string(),
        fc.integer(),
        fc.boolean(),
        fc.array(tie('value')),
        fc.dictionary(key, tie('value'), { noNullPrototype: true }),
      ),
    }));
    fc.assert(
      fc.property(value, (data) => {
        const chart = chartIn('shop');
        const plain = new ApiObject(chart, 'plain', { ...BUCKET, spec: { forProvider: { data } } });
        expect(JSON.stringify(bucket(chart, 'b', { forProvider: { data } }).toJson().spec)).toBe(
          JSON.stringify(plain.toJson().spec),
        );
      }),
      { seed: 1 },
    );
  });

  test('Lazy values and tokens are produced at each render, and may produce references', () => {
    const chart = chartIn('shop');
    let target = bucket(chart, 'first');
    const resource = bucket(chart, 'b', {
      externalName: Lazy.any({ produce: () => target.name }),
      forProvider: {
        ref: Lazy.any({ produce: () => target }),
        gone: Lazy.any({ produce: () => undefined }),
        token: { resolve: () => 7 },
      },
    });
    expect(resource.toJson().spec.forProvider).toStrictEqual({ ref: { name: 'first' }, token: 7 });
    target = bucket(chart, 'second');
    expect(resource.toJson()).toMatchObject({
      metadata: { annotations: { 'crossplane.io/external-name': 'second' } },
      spec: { forProvider: { ref: { name: 'second' } } },
    });
  });

  test("the app's resolvers see each value with its key", () => {
    const resolve = (context: ResolutionContext) =>
      context.value === 'TOKEN' && context.replaceValue(context.key.join('/'));
    const resource = bucket(chartIn('shop', new App({ resolvers: [{ resolve }] })), 'b', {
      forProvider: { list: [{ value: 'TOKEN' }] },
    });
    expect(resource.toJson().spec.forProvider).toEqual({ list: [{ value: 'spec/forProvider/list/0/value' }] });
  });

  test('later metadata and patches count, and rendering twice changes nothing', () => {
    const resource = bucket(chartIn('shop'), 'b', { forProvider: { list: [1] } });
    resource.metadata.addLabel('team', 'orders');
    resource.addJsonPatch(
      JsonPatch.add('/spec/forProvider/list/-', 2),
      JsonPatch.add('/spec/providerConfigRef', { kind: 'ProviderConfig', name: 'patched' }),
    );
    resource.toJson();
    expect(resource.toJson().spec.forProvider.list).toEqual([1, 2]);
    expect(resource.toJson().metadata.labels).toEqual({
      'team': 'orders',
      'cdk8s-crossplane/provider-config': 'patched',
    });
  });

  test('a patch cannot silently switch mustCreate off', () => {
    const resource = bucket(chartIn('shop'), 'b', { managementPolicy: ManagementPolicy.full({ mustCreate: true }) });
    resource.addJsonPatch(JsonPatch.add('/metadata/labels', { team: 'orders' }));
    expect(() => resource.toJson()).toThrow('mustCreate would not be enforced');
  });

  test('what is not data is refused by its path', () => {
    expect(() => bucket(chartIn('shop'), 'b', { forProvider: { disks: [Size.gibibytes(1)] } }).toJson()).toThrow(
      'spec.forProvider.disks[0] holds a Size',
    );
  });
});

describe('references', () => {
  test('constructs and stand-ins render at any depth', () => {
    const chart = chartIn('shop');
    const [near, far] = [bucket(chart, 'near'), bucket(chartBeside(chart, 'shared'), 'far')];
    const forProvider = {
      refs: [near, far],
      nested: [{ ref: new ResourceReference({ ...BUCKET, name: 'elsewhere' }) }],
      always: ResourceReference.to(far, { resolve: ResolvePolicy.ALWAYS }),
    };
    expect(bucket(chart, 'b', { forProvider }).toJson().spec.forProvider).toStrictEqual({
      refs: [{ name: 'near' }, { name: 'far', namespace: 'shared' }],
      nested: [{ ref: { name: 'elsewhere' } }],
      always: { name: 'far', namespace: 'shared', policy: { resolve: 'Always' } },
    });
  });

  test('a resource from another library is a reference too', () => {
    const chart = chartIn('shop');
    const [modern, legacy] = [BUCKET, LEGACY_BUCKET].map(
      (type, index) => new ApiObject(chart, `${index}`, { ...type, metadata: { name: 'foreign' } }),
    );
    expect(bucket(chart, 'a', { forProvider: { ref: modern } }).toJson().spec.forProvider).toStrictEqual({
      ref: { name: 'foreign' },
    });
    expect(legacyBucket(chart, 'b', { forProvider: { ref: legacy } }).toJson().spec.forProvider).toStrictEqual({
      ref: { name: 'foreign' },
    });
    expect(() => bucket(chart, 'c', { forProvider: { ref: legacy } })).toThrow('other API generation');
  });

  test('the other generation is refused in the constructor, both ways', () => {
    const chart = chartIn('shop');
    const [modern, legacy] = [bucket(chart, 'modern'), legacyBucket(chart, 'legacy')];
    expect(() => bucket(chart, 'a', { initProvider: { rule: [{ ref: legacy }] } })).toThrow(
      /spec.initProvider.rule\[0\].ref names Bucket "legacy".*other API generation/,
    );
    expect(() => legacyBucket(chart, 'b', { forProvider: { ref: modern } })).toThrow('other API generation');
    expect(() => new ResourceReference({ ...LEGACY_BUCKET, name: 'x', namespace: 'shop' })).toThrow(
      'drop the namespace',
    );
  });

  test.each([
    ['28', kplus.Secret],
    ['33', kplus33.Secret],
  ])('a Secret of cdk8s-plus-%s renders per generation', (_version, Secret) => {
    const chart = chartIn('shop');
    const secret: kplus.ISecret = new Secret(chart, 'login', { metadata: { name: 'login' } });
    const forProvider = { key: { secret, key: 'password' }, whole: { secret }, bare: secret };
    expect(bucket(chart, 'a', { forProvider }).toJson().spec.forProvider).toStrictEqual({
      key: { name: 'login', key: 'password' },
      whole: { name: 'login' },
      bare: { name: 'login' },
    });
    expect(legacyBucket(chart, 'b', { forProvider }).toJson().spec.forProvider.key).toStrictEqual({
      name: 'login',
      namespace: 'shop',
      key: 'password',
    });
  });

  test('a Secret that the provider would not find is refused', () => {
    const chart = chartIn('shop');
    expect(() => bucket(chart, 'a', { forProvider: { ref: Secrets.fromName('x', { namespace: 'vault' }) } })).toThrow(
      'looks only in "shop"',
    );
    expect(() => legacyBucket(chart, 'b', { forProvider: { ref: Secrets.fromName('x') } })).toThrow(
      'needs the namespace of Secret "x"',
    );
  });

  test('a connection Secret works in cdk8s-plus', () => {
    const database = bucket(chartIn('shop'), 'db', { writeConnectionSecretToRef: { name: 'db-login' } });
    expect(database.connectionSecret.envValue('password').valueFrom).toEqual({
      secretKeyRef: { name: 'db-login', key: 'password' },
    });
    expect(() => bucket(chartIn('shop'), 'db').connectionSecret).toThrow('set writeConnectionSecretToRef');
  });
});

test.each<[object, string]>([
  [{ apiVersion: 's3.aws.m.upbound.io' }, 'group/version'],
  [{ kind: undefined }, 'needs a kind'],
  [{ externalName: '' }, 'externalName is empty'],
  [{ externalName: null }, 'externalName is empty'],
  [{ externalName: 123456789012 }, 'pass it as a string'],
  [{ externalName: 'a', metadata: { annotations: { 'crossplane.io/external-name': 'b' } } }, 'drop one of them'],
  [{ deletionPolicy: 'Orphan' }, 'deletionPolicy is not a prop'],
  [{ managementPolicies: ['Observe'] }, 'use managementPolicy'],
  [{ managementPolicy: ['Observe'] }, 'build it with a factory'],
  [{ providerConfig: 'prod' }, 'is not a provider config'],
  [{ spec: { providerConfigRef: { name: 'x' } } }, 'use the prop providerConfig'],
  [{ writeConnectionSecretToRef: { name: 'x', namespace: 'other' } }, "always written to the resource's own namespace"],
  [
    { ...LEGACY_BUCKET, spec: { deletionPolicy: 'Delete' }, managementPolicy: ManagementPolicy.full({ orphan: true }) },
    'contradicts the orphan policy',
  ],
])('refuses %j', (props, message) => {
  expect(() => bucket(chartIn('shop'), 'b', props)).toThrow(message);
});
