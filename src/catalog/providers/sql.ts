import { ProviderLore } from '../lore';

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

  // What a grant or an extension is about. With another subject, the old one is never revoked.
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
    'mssql/Database': { noForProvider: true },
    'postgresql/ClusterProviderConfig': { noInUseFinalizer: true },
  },
};
