import { App, Chart } from 'cdk8s';
import { Checks, ManagedResource, ManagementPolicy } from '../../../src';
import { builtInFacts } from '../../../src/catalog/built-in';
import { loreOf } from '../../../src/catalog/lore/kind-lore';
import { BUILT_IN_PROVIDERS } from '../../../src/catalog/providers';
import { runChecks } from '../../../src/check/run-checks';
import { keptWithoutData } from '../../../src/rules/teardown/kept-without-data';
import { bucket, config, end, inFile, KEEP, managed, modelOf, usage, uses } from '../../fixtures';
import { ruleTable } from '../table';

const ORPHAN = { managementPolicies: KEEP };
const HELM_KEEP = { annotations: { 'helm.sh/resource-policy': 'keep' } };
const argo = (option) => ({ annotations: { 'argocd.argoproj.io/sync-options': option } });
const protect = (of) => usage(`keep-${of.metadata.name}`, { of: end(of), reason: 'data' });

const instance = (body?) => managed('sql.gcp.upbound.io/DatabaseInstance', 'shop', body);
const BY_REFERENCE = { instanceRef: { name: 'shop' } };
const database = (body?, name = 'orders') =>
  managed('sql.gcp.upbound.io/Database', name, { forProvider: BY_REFERENCE, ...body });
const databaseWith = (forProvider) => database({ forProvider });
const LOST = ['warning destroyed Database/orders DatabaseInstance/shop'];
const app = bucket('app');

const writes = (name) => ({ writeConnectionSecretToRef: { namespace: 'n', name } });
const login = (name, secret) =>
  config(
    name,
    { credentials: { source: 'PostgreSQLConnectionSecret', connectionSecretRef: { namespace: 'n', name: secret } } },
    'postgresql.sql.crossplane.io',
  );
const postgres = (kind, name, body?) => managed(`postgresql.sql.crossplane.io/${kind}`, name, body);
const rds = (kind, body?) => managed(`rds.aws.upbound.io/${kind}`, kind.toLowerCase(), body);
const auroraInstance = (body?) =>
  rds('ClusterInstance', { forProvider: { clusterIdentifierRef: { name: 'cluster' } }, ...body });
const azureZone = managed('network.azure.upbound.io/DNSZone', 'zone', {
  ...ORPHAN,
  forProvider: { resourceGroupName: 'a' },
});
const azureRecord = (resourceGroupName) =>
  managed('network.azure.upbound.io/DNSARecord', 'www', { forProvider: { zoneName: 'zone', resourceGroupName } });
const dataset = managed('bigquery.gcp.upbound.io/Dataset', 'sales', ORPHAN);
const table = (forProvider) => managed('bigquery.gcp.upbound.io/Table', 'daily', { forProvider });

ruleTable('kept-without-data', [
  ['nothing is kept', [instance(), database()], []],
  ['a protected parent', [instance(), protect(instance()), database()], LOST, 'is protected by a Usage'],
  ['an orphaned parent', [instance({ deletionPolicy: 'Orphan' }), database()], LOST, 'write deletionPolicy: Orphan'],
  ['an observed parent', [instance({ managementPolicies: ['Observe'] }), database()], LOST, 'is only observed'],
  ['a parent that Helm keeps', [instance(HELM_KEEP), database()], LOST, 'a teardown still destroys Database orders'],
  ['a parent that is never pruned', [instance(argo('Prune=false')), database()], LOST, 'a prune still destroys'],
  [
    'a parent with deletion protection',
    [instance({ forProvider: { settings: { deletionProtectionEnabled: true } } }), database()],
    LOST,
    'settings.deletionProtectionEnabled',
  ],
  ['a parent that is only paused', [instance({ managementPolicies: [] }), database()], []],
  ['a parent that is only ordered', [instance(), database(), uses(database(), instance())], []],
  ['a parent that is not in the input', [database(), protect(instance())], []],

  ['an orphaned child', [instance(ORPHAN), database(ORPHAN)], []],
  ['a protected child', [instance(ORPHAN), database(), protect(database())], []],
  ['a child that Helm keeps', [instance(HELM_KEEP), database(HELM_KEEP)], []],
  ['a child kept on the other occasion', [instance(argo('Delete=false')), database(argo('Prune=false'))], LOST],
  ['a child that is abandoned', [instance(ORPHAN), databaseWith({ ...BY_REFERENCE, deletionPolicy: 'ABANDON' })], []],
  ['a child that is guarded', [instance(ORPHAN), databaseWith({ ...BY_REFERENCE, deletionPolicy: 'PREVENT' })], []],
  ['a child used by what stays', [instance(ORPHAN), database(), app, protect(app), uses(app, database())], []],
  ['a child used by what goes', [instance(ORPHAN), database(), app, uses(app, database())], LOST],
  [
    'only the children that are lost',
    [instance(ORPHAN), database(), database(ORPHAN, 'kept'), database({}, 'users')],
    ['warning destroyed Database/orders Database/users DatabaseInstance/shop'],
    'keep them too',
  ],
  [
    'a child that holds no data',
    [instance(ORPHAN), managed('sql.gcp.upbound.io/User', 'app', { forProvider: BY_REFERENCE })],
    [],
  ],
  [
    'a child that is guarded only by default',
    [dataset, table({ datasetId: 'sales' })],
    ['warning destroyed Table/daily Dataset/sales'],
    'or else hangs because deletionProtection is on by default',
  ],

  ['by name', [instance(ORPHAN), databaseWith({ instance: 'shop' })], LOST],
  ['by external name', [instance({ ...ORPHAN, externalName: 'prod' }), databaseWith({ instance: 'prod' })], LOST],
  [
    'by selector',
    [instance({ ...ORPHAN, labels: { a: 'b' } }), databaseWith({ instanceSelector: { matchLabels: { a: 'b' } } })],
    LOST,
  ],
  [
    'by full id',
    [
      managed('keyvault.azure.upbound.io/Vault', 'n/vault', ORPHAN),
      managed('keyvault.azure.upbound.io/Key', 'n/key', {
        forProvider: { keyVaultId: '/subscriptions/1/resourceGroups/g/providers/Microsoft.KeyVault/vaults/Vault' },
      }),
    ],
    ['warning destroyed Key/key Vault/vault'],
    'managementPolicies: [Observe, Create, Update, LateInitialize]',
  ],
  ['a name that outranks the reference', [instance(ORPHAN), databaseWith({ ...BY_REFERENCE, instance: 'x' })], []],
  [
    'the same name in another account',
    [instance({ ...ORPHAN, providerConfigRef: { name: 'other' } }), databaseWith({ instance: 'shop' })],
    [],
  ],
  [
    'the same name in another environment',
    [inFile('prod/a.yaml', instance(ORPHAN)), inFile('dev/a.yaml', databaseWith({ instance: 'shop' }))],
    [],
  ],
  ['the same resource group', [azureZone, azureRecord('A')], ['warning destroyed DNSARecord/www DNSZone/zone']],
  ['the same name in another resource group', [azureZone, azureRecord('b')], []],
  [
    "a bucket's name, which is the same in every account",
    [
      bucket('logs', { ...ORPHAN, providerConfigRef: { name: 'other' } }),
      managed('s3.aws.upbound.io/Object', 'file', { forProvider: { bucket: 'logs' } }),
    ],
    ['warning destroyed Object/file Bucket/logs'],
  ],
  [
    'a foreign key into a kept dataset',
    [
      dataset,
      table({
        datasetId: 'scratch',
        tableConstraints: { foreignKeys: [{ referencedTable: { datasetIdRef: { name: 'sales' } } }] },
      }),
    ],
    [],
  ],

  [
    'a provider-sql database on a kept server',
    [rds('Instance', { ...ORPHAN, ...writes('db') }), login('default', 'db'), postgres('Database', 'orders')],
    ['warning destroyed Database/orders Instance/instance'],
  ],
  [
    'a provider-sql role, which holds no data',
    [rds('Instance', { ...ORPHAN, ...writes('db') }), login('default', 'db'), postgres('Role', 'app')],
    [],
  ],
  [
    'a provider-sql database on a server that goes too',
    [rds('Instance', writes('db')), login('default', 'db'), postgres('Database', 'orders')],
    [],
  ],
  [
    "a provider-sql schema made with a role's login",
    [
      rds('Instance', { ...ORPHAN, ...writes('db') }),
      login('default', 'db'),
      postgres('Role', 'app', { ...ORPHAN, ...writes('app') }),
      login('app', 'app'),
      postgres('Schema', 'orders', { providerConfigRef: { name: 'app' } }),
    ],
    ['warning destroyed Schema/orders Instance/instance'],
  ],
  [
    'a provider-sql database that a Usage ties to its server',
    [instance(ORPHAN), postgres('Database', 'orders'), uses(postgres('Database', 'orders'), instance())],
    LOST,
  ],
  [
    'a provider-sql database that logs in through an instance of a kept Aurora cluster',
    [rds('Cluster', ORPHAN), auroraInstance(writes('db')), login('default', 'db'), postgres('Database', 'orders')],
    ['warning destroyed Database/orders Cluster/cluster'],
  ],
  ['an Aurora instance, which stores nothing', [rds('Cluster', ORPHAN), auroraInstance()], []],
]);

const PAIRS = BUILT_IN_PROVIDERS.flatMap(({ rootGroup, kinds }) => {
  const kindOf = (key) => ({ group: `${key.split('/')[0]}.${rootGroup}`, kind: key.split('/')[1] });
  return Object.entries(kinds).flatMap(([key, { dataIn = [] }]) => dataIn.map((child) => [kindOf(key), kindOf(child)]));
});

test.each(['', 'n/'])('every child in the catalog is found through a field that its CRD has, at %j', (prefix) => {
  const missed = PAIRS.filter(([parent, child]) => {
    const reference = builtInFacts(child)!.references.find(
      ({ path, target }) => !path.includes('.') && target?.kind === parent.kind && target.group === parent.group,
    );
    const forProvider = reference ? { [reference.path]: { name: 'p' } } : { [loreOf(child).parentParameter!]: 'p' };
    const findingsWith = (policy) => {
      const manifests = [
        managed(`${parent.group}/${parent.kind}`, `${prefix}p`, { ...ORPHAN, externalName: 'p' }),
        managed(`${child.group}/${child.kind}`, `${prefix}c`, { ...policy, forProvider }),
      ];
      return runChecks(modelOf(manifests), {}, [keptWithoutData]).findings.length;
    };
    return findingsWith({}) !== 1 || findingsWith(ORPHAN) !== 0;
  });
  expect(PAIRS.length).toBeGreaterThan(80);
  expect(missed).toEqual([]);
});

test.each([
  [false, 1],
  [true, 0],
])('at synth, a protected instance whose Database has orphan: %s gets %d warnings', (orphan, count) => {
  const root = new App();
  const chart = new Chart(root, 'shop', { namespace: 'shop' });
  const apiVersion = 'sql.gcp.m.upbound.io/v1beta1';
  const server = new ManagedResource(chart, 'server', { apiVersion, kind: 'DatabaseInstance' });
  server.protect('it holds every order');
  new ManagedResource(chart, 'orders', {
    apiVersion,
    kind: 'Database',
    managementPolicy: ManagementPolicy.full({ orphan }),
    forProvider: { instanceRef: server },
  });
  const findings = Checks.of(root).findings();
  expect(findings.filter(({ rule }) => rule === 'kept-without-data')).toHaveLength(count);
});
