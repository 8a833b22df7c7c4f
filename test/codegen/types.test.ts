import { ACME, LEGACY_NET, NET, ODD_KINDS, STORE } from './crds';
import { GeneratedCode } from './generated-code';

const code = GeneratedCode.of([...ACME, ...ODD_KINDS]);

const GIVENS = `
import type { Chart } from 'cdk8s';
import type { Secret } from 'cdk8s-plus-28';
import { ManagedResource, ResolvePolicy, Secrets } from 'cdk8s-crossplane';
import * as acme from './acme.m.example.org';
import * as legacy from './${LEGACY_NET}';
import * as net from './${NET}';
import * as platform from './platform.example.org';
import * as store from './${STORE}';
import * as vault from './vault.acme.m.example.org';
declare const chart: Chart, secret: Secret, untyped: ManagedResource;
declare const vpc: net.Vpc, subnet: net.Subnet, legacyVpc: legacy.Vpc, bucket: store.Bucket, otherBucket: net.Bucket;`;

const subnet = (fields: string) => `new net.Subnet(chart, 'a', { forProvider: { ${fields} } });`;
const database = (fields: string) => `new store.Database(chart, 'a', { forProvider: { ${fields} } });`;

const RIGHT = [
  subnet('vpcIdRef: vpc'),
  subnet('vpcIdRef: net.Vpc.fromName("shared", { namespace: "network" })'),
  subnet('vpcIdRef: net.Vpc.fromResource(untyped, { resolve: ResolvePolicy.ALWAYS })'),
  subnet('vpcIdSelector: { matchLabels: { tier: "core" } }'),
  'new legacy.Subnet(chart, "a", { forProvider: { vpcIdRef: legacyVpc } });',
  'new net.Subnet(chart, "a", { initProvider: { vpcIdRef: vpc } });',
  'new net.Vpc(chart, "a", { forProvider: { region: "north" }, providerConfig: acme.ClusterProviderConfig.fromName("prod") }).protect("why");',
  database('placement: [{ subnetIdRefs: [subnet, net.Subnet.fromName("b")] }], backupBucketRef: bucket'),
  database('keyArnRef: vault.Key.fromName("main")'),
  database('ownerRef: untyped'),
  database(
    'passwordSecretRef: { secret, key: "password" }, settingsSecretRef: { secret: Secrets.fromName("settings") }',
  ),
  database('tier: store.Database.Tier.COLD'),
  'new store.Database(chart, "a", { spec: { rollbackLimit: 3 } });',
  'new acme.ProviderConfig(chart, "a", { spec: { credentials: { source: acme.ProviderConfig.CredentialsSource.SECRET, secretRef: { secret, key: "k" } } } });',
  'new platform.App(chart, "a", { spec: { image: "web", crossplane: { compositionRef: { name: "small" } } } });',
];

const WRONG: [string, string, RegExp][] = [
  [
    'another kind',
    subnet('vpcIdRef: bucket'),
    /Bucket.store.acme.m.example.org.* not assignable .*VPC.net.acme.m.example.org/,
  ],
  [
    'the other generation',
    subnet('vpcIdRef: legacyVpc'),
    /VPC.net.acme.example.org.* not assignable .*VPC.net.acme.m.example.org/,
  ],
  [
    'the other generation, by name',
    'new legacy.Subnet(chart, "a", { forProvider: { vpcIdRef: net.Vpc.fromName("x") } });',
    /groupKind/,
  ],
  [
    'a namesake from another group',
    database('backupBucketRef: otherBucket'),
    /Bucket.net.acme.* not assignable .*Bucket.store.acme/,
  ],
  [
    'another kind in a nested list',
    database('placement: [{ subnetIdRefs: [subnet, vpc] }]'),
    /VPC.net.* not assignable .*Subnet.net/,
  ],
  ['one where a list belongs', database('placement: [{ subnetIdRefs: subnet }]'), /ISubnet\[\]/],
  ['another kind for a target that was not imported', database('keyArnRef: bucket'), /Key.vault.acme/],
  ['another kind in initProvider', 'new net.Subnet(chart, "a", { initProvider: { vpcIdRef: bucket } });', /groupKind/],
  ['a resource of no known kind', subnet('vpcIdRef: untyped'), /groupKind/],
  ['a bare name', subnet('vpcIdRef: { name: "vpc" }'), /IVpc/],
  ['a Secret without its key', database('passwordSecretRef: { secret }'), /'key' is missing/],
  ['a value outside an enum', database('tier: "warm"'), /Tier/],
  ['a misspelled field', subnet('vpcIdd: "x"'), /vpcIdd/],
  ['no value for what the schema requires', 'new net.Vpc(chart, "a", { forProvider: {} });', /'region' is missing/],
  ['a composite without a required field', 'new platform.App(chart, "a", { spec: {} });', /'image' is missing/],
  ['defining a kind that was not imported', 'new vault.Key();', /private/],
];

describe('under the strict compiler', () => {
  let errorsOf: (file: string) => { line: number; message: string }[];
  let errorFiles: string[];
  beforeAll(() => {
    const program = [GIVENS.replaceAll('\n', ' '), ...WRONG.map(([, source]) => source), ...RIGHT].join('\n');
    const { errors } = code.compile(['index.ts', code.add('app.ts', program)]);
    errorsOf = (file) => errors.filter((error) => error.file === file);
    errorFiles = [...new Set(errors.map(({ file }) => file))];
  });

  test('generated files have no errors', () => expect(errorFiles).toEqual(['app.ts']));

  test('correct uses compile', () => {
    expect(errorsOf('app.ts').filter(({ line }) => line === 0 || line > WRONG.length)).toEqual([]);
  });

  test.each(WRONG.map(([name, , message], index) => ({ name, message, line: index + 1 })))(
    'refuses $name',
    ({ message, line }) => {
      expect(
        errorsOf('app.ts')
          .filter((error) => error.line === line)
          .map((error) => error.message),
      ).toEqual([expect.stringMatching(message)]);
    },
  );
});

test('one kind compiles without the types of its targets, and loads alone', () => {
  expect(code.compile([`${STORE}/database.ts`])).toEqual({
    errors: [],
    files: [
      `interfaces/${NET}.ts`,
      `interfaces/${STORE}.ts`,
      'interfaces/vault.acme.m.example.org.ts',
      `${STORE}/database.ts`,
    ],
  });
  code.load(`${STORE}/database`);
  expect([...code.modules.keys()]).toEqual([`${STORE}/database.ts`]);
});
