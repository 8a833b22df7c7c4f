import { ProviderLore } from '../lore/lore';

export const sql: ProviderLore = {
  name: 'sql',
  repository: 'crossplane-contrib/provider-sql',
  version: 'v0.16.0',
  rootGroup: 'sql.crossplane.io',
  hostedIn: 'server',

  configs: [
    { group: 'mssql.sql.crossplane.io', version: 'v1alpha1', sources: ['MSSQLConnectionSecret'] },
    { group: 'mysql.sql.crossplane.io', version: 'v1alpha1', sources: ['MySQLConnectionSecret'] },
    { group: 'postgresql.sql.crossplane.io', version: 'v1alpha1', sources: ['PostgreSQLConnectionSecret'] },
  ],
  secretSlots: [
    { path: ['credentials', 'connectionSecretRef'], bySource: false },
    { path: ['tlsConfig', 'caCert', 'secretRef'], bySource: false },
    { path: ['tlsConfig', 'clientCert', 'secretRef'], bySource: false },
    { path: ['tlsConfig', 'clientKey', 'secretRef'], bySource: false },
  ],
  credentialsLookup: 'local',
  sourceNeeds: {
    MSSQLConnectionSecret: ['.connectionSecretRef'],
    MySQLConnectionSecret: ['.connectionSecretRef'],
    PostgreSQLConnectionSecret: ['.connectionSecretRef'],
  },

  readsSecretsToDelete: true,

  // These identify a grant or an extension. If one changes, the provider creates a new one and never revokes the old.
  identifyingParameters: ['role', 'user', 'memberOf', 'targetRole', 'table', 'extension', 'database', 'schema'],
  referenceTargets: {
    databaseRef: 'Database',
    loginDatabaseRef: 'Database',
    memberOfRef: 'Role',
    ownerRef: 'Role',
    roleRef: 'Role',
    schemaRef: 'Schema',
    userRef: 'User',
  },

  kinds: {
    'mssql/ClusterProviderConfig': { noInUseFinalizer: true },
    'mssql/Database': { naming: 'name', holdsServerData: true, noForProvider: true },
    'mssql/Grant': { naming: 'provider' },
    'mssql/User': { naming: 'name' },
    'mysql/Database': { naming: 'name', holdsServerData: true },
    'mysql/Grant': { naming: 'provider' },
    'mysql/User': { naming: 'name' },
    'postgresql/ClusterProviderConfig': { noInUseFinalizer: true },
    'postgresql/Database': { naming: 'name', holdsServerData: true },
    'postgresql/DefaultPrivileges': { naming: 'provider' },
    'postgresql/Extension': { naming: 'provider' },
    'postgresql/Grant': { naming: 'provider' },
    'postgresql/Role': { naming: 'name' },
    'postgresql/Schema': { naming: 'name', holdsServerData: true },
  },
};
