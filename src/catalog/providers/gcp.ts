import { COMMON_SOURCES } from '../conventions';
import { ProviderLore } from '../lore';

export const gcp: ProviderLore = {
  name: 'gcp',
  repository: 'crossplane-contrib/provider-upjet-gcp',
  version: 'v3.0.0',
  rootGroup: 'gcp.upbound.io',
  family: true,
  namespacedSince: 2,

  configs: [
    {
      group: 'gcp.upbound.io',
      version: 'v1beta1',
      sources: [...COMMON_SOURCES, 'AccessToken', 'ImpersonateServiceAccount', 'Upbound'],
    },
  ],
  credentialsLookup: 'replaced',
  secretFreeSources: ['ImpersonateServiceAccount', 'Upbound'],
  sourceNeeds: {
    AccessToken: ['.secretRef'],
    ImpersonateServiceAccount: ['.impersonateServiceAccount'],
    Upbound: ['.upbound'],
  },
  accountFields: [{ path: ['projectID'] }],

  needsConfigToOrphan: true,

  fullId: /^projects\/[^/]+\//,
  accountParameter: 'project',

  kindPatterns: [[/IAMMember$/, { immutable: ['role', 'member'] }]],
  kinds: {
    'alloydb/Cluster': { isDatabaseServer: true },
    'alloydb/Instance': { isDatabaseServer: true, servesDataOf: 'Cluster' },
    'bigquery/Dataset': { immutable: ['location'], dataIn: ['bigquery/Table'] },
    'bigquery/Table': { guardedByDefault: 'deletionProtection' },
    'bigtable/Instance': { dataIn: ['bigtable/Table'] },
    'cloudplatform/Folder': { idShape: /^(folders\/)?\d+$/ },
    'cloudplatform/Project': { immutable: ['projectId'] },
    'compute/Network': { immutable: ['autoCreateSubnetworks'], withChildren: 'refuses' },
    'compute/Route': { isSetting: true },
    'compute/Subnetwork': { immutable: ['network'], withChildren: 'refuses' },
    'container/Cluster': {
      immutable: ['network', 'subnetwork', 'enableAutopilot'],
      kubeconfigKey: 'kubeconfig',
      guardedByDefault: 'deletionProtection',
      withChildren: 'deletes-them',
    },
    'datacatalog/EntryGroup': { dataIn: ['datacatalog/Entry'] },
    'dns/ManagedZone': { immutable: ['dnsName', 'visibility'], withChildren: 'refuses', dataIn: ['dns/RecordSet'] },
    'healthcare/Dataset': { dataIn: ['healthcare/ConsentStore'] },
    'kms/CryptoKey': { dataIn: ['kms/CryptoKeyVersion'] },
    'kms/KeyRing': { dataIn: ['kms/CryptoKey'] },
    'privateca/CAPool': { dataIn: ['privateca/CertificateAuthority'] },
    'secretmanager/Secret': { dataIn: ['secretmanager/SecretVersion'] },
    'secretmanager/SecretVersion': { sparedBy: { deletionPolicy: ['ABANDON', 'DISABLE'] } },
    'spanner/Database': { guardedByDefault: 'deletionProtection' },
    'spanner/Instance': { dataIn: ['spanner/Database'] },
    'sql/Database': { sparedBy: { deletionPolicy: ['ABANDON'] } },
    'sql/DatabaseInstance': {
      guardedByDefault: 'deletionProtection',
      withChildren: 'deletes-them',
      dataIn: ['sql/Database'],
      isDatabaseServer: true,
    },
    'storage/Bucket': {
      immutable: ['location'],
      globalName: true,
      dataIn: ['storage/BucketObject'],
      emptiedBy: 'forceDestroy',
    },
    'storage/BucketObject': { sparedBy: { deletionPolicy: ['ABANDON'] } },
    'vertexai/Featurestore': { dataIn: ['vertexai/FeaturestoreEntitytype'] },
  },
};
