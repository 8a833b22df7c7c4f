import { ApiObject, App, Chart } from 'cdk8s';
import { KubeObject, realConfigCrds, useCluster, waitFor } from './harness';
import { allowMistake, guardrails, synthesize } from './stack';
import { Guardrails } from '../../src';

const CRDS = realConfigCrds();
const schemalessConfigCrd = (group: string) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `providerconfigs.${group}` },
  spec: {
    group,
    scope: 'Namespaced',
    names: { kind: 'ProviderConfig', plural: 'providerconfigs' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
});

const cluster = useCluster({ runtime: false, crds: () => [...CRDS, schemalessConfigCrd('other.m.example.io')] });
const namespace = (name: string) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
const secret = (name: string, inNamespace: string) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, namespace: inNamespace },
});
const refusalOf = (object: KubeObject) => cluster.api.tryDelete(object, { dryRun: ['All'] });
const storedVersion = ({ spec }: KubeObject) => spec.versions.find((version: any) => version.storage);

/** Every place in a schema that names a Secret. */
function secretPaths(schema: any, above: string[] = []): string[][] {
  return Object.entries<any>(schema.properties ?? {}).flatMap(([field, below]) =>
    /secretRef$/i.test(field) ? [[...above, field]] : secretPaths(below, [...above, field]),
  );
}

/** The least that the schema accepts with a Secret named at this path. */
function leastWith(schema: any, path: string[] | undefined, reference: Record<string, string>): any {
  if (path?.length === 0) {
    return Object.fromEntries(Object.keys(schema.properties).map((field) => [field, reference[field]]));
  }
  if (schema.type !== 'object') {
    return (
      schema.enum?.find((value: string) => path === undefined || value.endsWith('Secret')) ?? schema.enum?.[0] ?? 'x'
    );
  }
  const fields = new Set<string>([...(schema.required ?? []), ...(path?.slice(0, 1) ?? [])]);
  return Object.fromEntries(
    [...fields].map((field) => {
      const takesSecret = field === 'source' && path?.length === 1;
      const value = takesSecret
        ? schema.properties.source.enum.find((source: string) => source.endsWith('Secret'))
        : leastWith(schema.properties[field], field === path?.[0] ? path.slice(1) : undefined, reference);
      return [field, value];
    }),
  );
}

const SLOTS = CRDS.filter(({ spec }) => spec.names.kind !== 'ProviderConfigUsage').flatMap((crd) => {
  const { name: version, schema } = storedVersion(crd);
  const { spec: specSchema } = schema.openAPIV3Schema.properties;
  return secretPaths(specSchema).map((path) => {
    const name = `${crd.metadata.name}.${path.join('.')}`.toLowerCase();
    const namespaced = crd.spec.scope === 'Namespaced';
    const config = {
      apiVersion: `${crd.spec.group}/${version}`,
      kind: crd.spec.names.kind,
      metadata: { name, namespace: namespaced ? 'own' : undefined },
      spec: leastWith(specSchema, path, { name, namespace: 'written', key: 'key' }),
    };
    const readsOwn = namespaced && path[0] === 'credentials' && !crd.spec.group.startsWith('kubernetes.');
    return { name, config, read: readsOwn ? 'own' : 'written', unread: readsOwn ? 'written' : 'own' };
  });
});

describe('guardrails in an app of their own', () => {
  beforeAll(() => cluster.apply([...guardrails({}), ...['own', 'written', 'unrelated'].map(namespace)]));

  test.each(
    CRDS.filter(({ spec }) => spec.names.kind === 'ProviderConfigUsage' && spec.scope === 'Namespaced').map((crd) => [
      crd.spec.group,
      crd,
    ]),
  )('guard the namespace of a resource of %s', async (group, crd) => {
    const home = namespace(group.replace(/\./g, '-'));
    await cluster.apply([home]);
    expect(await refusalOf(home)).toBeUndefined();
    await cluster.api.apply({
      apiVersion: `${group}/${storedVersion(crd).name}`,
      kind: 'ProviderConfigUsage',
      metadata: { name: 'usage', namespace: home.metadata.name },
      providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' },
      resourceRef: { apiVersion: 'any/v1', kind: 'Thing', name: 'holder' },
    });
    expect(await waitFor('a refusal', () => refusalOf(home))).toContain('holds Thing holder');
  });

  test('guard a Secret through a config that they have never seen', async () => {
    const { config, name } = SLOTS.find(
      (slot) => slot.name === 'clusterproviderconfigs.aws.m.upbound.io.credentials.secretref',
    )!;
    await cluster.apply([config, secret(name, 'written')]);
    expect(await waitFor('a refusal', () => refusalOf(secret(name, 'written')))).toContain(
      `reads Secret written/${name}`,
    );
  });
});

describe('guardrails beside the configs', () => {
  const reference = (name: string) => ({ name, namespace: 'written', key: 'key' });
  const other = (name: string, spec: unknown) => ({
    apiVersion: 'other.m.example.io/v1',
    kind: 'ProviderConfig',
    metadata: { name, namespace: 'own' },
    spec,
  });
  const leftover = {
    apiVersion: 'aws.upbound.io/v1beta1',
    kind: 'ProviderConfig',
    metadata: { name: 'leftover' },
    spec: { credentials: { source: 'IRSA', secretRef: reference('leftover') } },
  };
  const shapes = {
    listed: { credentials: [{ source: 'Filesystem' }, { source: 'Secret', secretRef: reference('listed') }] },
    odd: { credentials: { secretRef: reference('odd') }, identity: 'text', tlsConfig: [1] },
  };

  beforeAll(async () => {
    const app = new App();
    const chart = new Chart(app, 'chart');
    new Guardrails(chart, 'guardrails');
    const others = [other('bare', undefined), ...Object.entries(shapes).map(([name, spec]) => other(name, spec))];
    const configs = [leftover, ...others, ...SLOTS.map(({ config }) => config)];
    configs.forEach((config, index) => new ApiObject(chart, `config-${index}`, config));
    allowMistake(app, 'incomplete-credentials');
    const secrets = configs.flatMap(({ metadata }) =>
      ['own', 'written', 'unrelated'].map((each) => secret(metadata.name, each)),
    );
    await cluster.apply([...['own', 'written', 'unrelated'].map(namespace), ...synthesize(app), ...secrets]);
  });

  test('the real CRDs name a Secret in 45 places', () => {
    expect(SLOTS).toHaveLength(45);
  });

  test.each(SLOTS)('guard the Secret of $name in the $read namespace only', async ({ name, read, unread }) => {
    expect(await waitFor('a refusal', () => refusalOf(secret(name, read)))).toContain(`reads Secret ${read}/${name}`);
    expect(await refusalOf(secret(name, unread))).toBeUndefined();
    expect(await refusalOf(secret(name, 'unrelated'))).toBeUndefined();
  });

  test.each(Object.keys(shapes))(
    'guard both Secrets that the %s config of an unknown provider may read',
    async (name) => {
      for (const each of ['own', 'written']) {
        expect(await waitFor('a refusal', () => refusalOf(secret(name, each)))).toContain(`own/${name}`);
      }
      expect(await refusalOf(secret(name, 'unrelated'))).toBeUndefined();
    },
  );

  test('ignore a secretRef that the source does not read', async () => {
    expect(await refusalOf(secret('leftover', 'written'))).toBeUndefined();
  });

  test('hold the namespace of the Secrets, but not that of the configs', async () => {
    expect(await refusalOf(namespace('written'))).toContain('reads Secret written/');
    expect(await refusalOf(namespace('own'))).toBeUndefined();
    expect(await refusalOf(namespace('unrelated'))).toBeUndefined();
  });
});

test('a guard that is installed before its provider takes effect by itself', async () => {
  const apiVersion = 'late.m.example.io/v1';
  await cluster.apply([...guardrails({ providers: [apiVersion] }), namespace('late'), secret('login', 'late')]);
  expect(await refusalOf(secret('login', 'late'))).toBeUndefined();
  await cluster.installCrds([schemalessConfigCrd('late.m.example.io')]);
  const spec = { credentials: { secretRef: { name: 'login' } } };
  await cluster.api.apply({ apiVersion, kind: 'ProviderConfig', metadata: { name: 'late', namespace: 'late' }, spec });
  expect(await waitFor('a refusal', () => refusalOf(secret('login', 'late')))).toContain('reads Secret late/login');
});
