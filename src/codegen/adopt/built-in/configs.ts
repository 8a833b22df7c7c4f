// The way back from a manifest to the typed configs of src/providers.
import { legacyGroupOf } from '../../../catalog/groups';
import { secretLookupOf } from '../../../catalog/lore/credentials';
import { Fields } from '../../../model/manifest';
import { call, Code, data, enumMember, imported, list, Members, optional, optionalRecord, record } from '../code';
import { commonCredentials, otherFields } from '../constructs/configs';
import { Context, expectFit, isTextList, only, orElse, presentIn, someText } from '../constructs/context';
import { secretAndKey, secretCode } from '../constructs/references';

interface ConfigClass {
  readonly name: string;
  props(context: Context, spec: Fields): Members;
}

const CLASSES: ReadonlyMap<string, ConfigClass> = new Map([
  ['aws.upbound.io', { name: 'AwsProviderConfig', props: awsProps }],
  ['gcp.upbound.io', { name: 'GcpProviderConfig', props: gcpProps }],
  ['azure.upbound.io', { name: 'AzureProviderConfig', props: azureProps }],
  ['helm.crossplane.io', { name: 'HelmProviderConfig', props: clusterProps }],
  ['kubernetes.crossplane.io', { name: 'KubernetesProviderConfig', props: clusterProps }],
  ['postgresql.sql.crossplane.io', { name: 'PostgreSqlProviderConfig', props: postgreSqlProps }],
  ['mysql.sql.crossplane.io', { name: 'MySqlProviderConfig', props: mySqlProps }],
  ['mssql.sql.crossplane.io', { name: 'MsSqlProviderConfig', props: msSqlProps }],
]);

const IDENTITY_TYPES: Readonly<Record<string, string>> = {
  GoogleApplicationCredentials: 'GOOGLE_APPLICATION',
  AzureServicePrincipalCredentials: 'AZURE_SERVICE_PRINCIPAL',
  AzureWorkloadIdentityCredentials: 'AZURE_WORKLOAD_IDENTITY',
  AWSWebIdentityCredentials: 'AWS_WEB_IDENTITY',
  UpboundTokens: 'UPBOUND_TOKENS',
};
const AZURE_IDENTITIES: Readonly<Record<string, string>> = {
  SystemAssignedManagedIdentity: 'systemAssignedIdentity',
  UserAssignedManagedIdentity: 'userAssignedIdentity',
  OIDCTokenFile: 'oidcTokenFile',
  Upbound: 'upbound',
};
const MYSQL_TLS: Readonly<Record<string, string>> = {
  'true': 'verify',
  'skip-verify': 'skipVerify',
  'preferred': 'preferred',
};
const SSL_MODES: readonly unknown[] = ['disable', 'require', 'verify-ca', 'verify-full'];

export function providerConfigClassOf(group: string): ConfigClass | undefined {
  return CLASSES.get(legacyGroupOf(group));
}

function text(value: unknown): Code {
  return data(someText(value));
}

function optionalText(value: unknown): Code | undefined {
  return value === undefined ? undefined : text(value);
}

function lookUp(table: Readonly<Record<string, string>>, key: unknown): string {
  expectFit(typeof key === 'string' && Object.hasOwn(table, key));
  return table[key];
}

function awsProps(context: Context, { credentials, ...fields }: Fields): Members {
  const { assumeRoleChain: chain, ...others } = fields;
  const assumeRoleChain = orElse(() => {
    expectFit(Array.isArray(chain));
    return list(chain.map(assumedRole));
  });
  return {
    credentials: awsCredentials(context, credentials),
    assumeRoleChain,
    spec: otherFields(assumeRoleChain ? others : fields),
  };
}

function assumedRole(role: unknown): Code {
  const { roleARN, externalID, transitiveTagKeys } = only(role, ['roleARN', 'externalID', 'transitiveTagKeys']);
  expectFit(isTextList(transitiveTagKeys ?? []));
  return record({
    roleArn: text(roleARN),
    externalId: optionalText(externalID),
    transitiveTagKeys: optional(transitiveTagKeys),
  });
}

function awsCredentials(context: Context, block: unknown): Code {
  const { source } = presentIn(block);
  if (source === 'IRSA' || source === 'PodIdentity') {
    only(block, ['source']);
    return call(imported(`AwsCredentials.${source === 'IRSA' ? 'irsa' : 'podIdentity'}`));
  }
  if (source === 'WebIdentity') {
    const identity = only(only(block, ['source', 'webIdentity']).webIdentity, ['roleARN', 'roleSessionName']);
    const options = { roleArn: text(identity.roleARN), roleSessionName: optionalText(identity.roleSessionName) };
    return call(imported('AwsCredentials.webIdentity'), record(options));
  }
  if (source === 'Upbound') {
    const { webIdentity } = only(only(block, ['source', 'upbound']).upbound, ['webIdentity']);
    return call(imported('AwsCredentials.upbound'), text(only(webIdentity, ['roleARN']).roleARN));
  }
  return commonCredentials(context, 'AwsCredentials', block, ['Secret', 'None']);
}

function gcpProps(context: Context, { credentials, projectID, ...others }: Fields): Members {
  return { projectId: text(projectID), credentials: gcpCredentials(context, credentials), spec: otherFields(others) };
}

function gcpCredentials(context: Context, block: unknown): Code {
  const beside = (field: string): unknown => only(block, ['source', field])[field];
  switch (presentIn(block).source) {
    case 'AccessToken': {
      const lookup = secretLookupOf(context.object.group, ['credentials']);
      return call(imported('GcpCredentials.fromAccessToken'), ...secretAndKey(context, beside('secretRef'), lookup));
    }
    case 'ImpersonateServiceAccount':
      return call(
        imported('GcpCredentials.impersonate'),
        text(only(beside('impersonateServiceAccount'), ['name']).name),
      );
    case 'Upbound': {
      const federation = only(only(beside('upbound'), ['federation']).federation, ['providerID', 'serviceAccount']);
      return call(imported('GcpCredentials.upbound'), text(federation.providerID), text(federation.serviceAccount));
    }
    default:
      return commonCredentials(context, 'GcpCredentials', block);
  }
}

function azureProps(context: Context, { credentials: block, environment, ...fields }: Fields): Members {
  const { source } = presentIn(block);
  const props = (credentials: Code, others: Fields): Members => ({
    credentials,
    environment: optionalText(environment),
    spec: otherFields(others),
  });
  if (!Object.hasOwn(AZURE_IDENTITIES, String(source))) {
    return props(commonCredentials(context, 'AzureCredentials', block, ['Secret', 'Filesystem', 'None']), fields);
  }
  only(block, ['source']);
  const { subscriptionID, tenantID, ...others } = fields;
  const options = { subscriptionId: text(subscriptionID), tenantId: text(tenantID) };
  const factory = imported(`AzureCredentials.${lookUp(AZURE_IDENTITIES, source)}`);
  if (source === 'SystemAssignedManagedIdentity') {
    return props(call(factory, record(options)), others);
  }
  const { clientID, ...rest } = others;
  return props(call(factory, record({ ...options, clientId: text(clientID) })), rest);
}

function clusterProps(context: Context, spec: Fields): Members {
  const { credentials, identity } = only(spec, ['credentials', 'identity']);
  const sources = ['Secret', 'Environment', 'Filesystem', 'InjectedIdentity'];
  return {
    credentials: commonCredentials(context, 'KubernetesCredentials', credentials, sources),
    identity: identity === undefined ? undefined : clusterIdentity(context, identity),
  };
}

function clusterIdentity(context: Context, identity: unknown): Code {
  const { type, source, secretRef } = only(identity, ['type', 'source', 'secretRef']);
  const member = imported(`KubernetesIdentityType.${lookUp(IDENTITY_TYPES, type)}`);
  if (source === 'Secret') {
    return call(imported('KubernetesIdentity.fromSecret'), member, ...secretAndKey(context, secretRef, 'written'));
  }
  expectFit(source === 'InjectedIdentity' && secretRef === undefined);
  return call(imported('KubernetesIdentity.injectedIdentity'), member);
}

function postgreSqlProps(context: Context, spec: Fields): Members {
  const { credentials, defaultDatabase, sslMode } = only(spec, ['credentials', 'defaultDatabase', 'sslMode']);
  expectFit(sslMode === undefined || SSL_MODES.includes(sslMode));
  return {
    credentials: sqlCredentials(context, credentials, 'PostgreSQLConnectionSecret'),
    defaultDatabase: optionalText(defaultDatabase),
    sslMode: sslMode === undefined ? undefined : enumMember('PostgreSqlSslMode', sslMode as string),
  };
}

function mySqlProps(context: Context, spec: Fields): Members {
  const { credentials, tls } = only(spec, ['credentials', 'tls']);
  return {
    credentials: sqlCredentials(context, credentials, 'MySQLConnectionSecret'),
    tls: tls === undefined ? undefined : call(imported(`MySqlTls.${lookUp(MYSQL_TLS, tls)}`)),
  };
}

function msSqlProps(context: Context, spec: Fields): Members {
  return { credentials: sqlCredentials(context, only(spec, ['credentials']).credentials, 'MSSQLConnectionSecret') };
}

function sqlCredentials(context: Context, block: unknown, expected: string): Code {
  const { source, connectionSecretRef, secretKeyMapping } = only(block, [
    'source',
    'connectionSecretRef',
    'secretKeyMapping',
  ]);
  expectFit(source === expected);
  only(connectionSecretRef, ['name', 'namespace']);
  const secret = secretCode(context, connectionSecretRef, secretLookupOf(context.object.group, ['credentials']));
  const keys = Object.entries(only(secretKeyMapping ?? {}, ['endpoint', 'port', 'username', 'password']));
  const mapping = optionalRecord(Object.fromEntries(keys.map(([field, key]) => [field, text(key)])));
  expectFit(mapping ?? secretKeyMapping === undefined);
  return call(imported('SqlCredentials.fromSecret'), secret, mapping);
}
