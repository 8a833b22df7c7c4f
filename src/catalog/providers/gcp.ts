import { COMMON_SOURCES } from '../lore/conventions';
import { ProviderLore } from '../lore/lore';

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

  kinds: {
    'alloydb/Cluster': { isDatabaseServer: true },
    'alloydb/Instance': { isDatabaseServer: true, servesDataOf: 'Cluster' },
    'bigquery/Dataset': { dataIn: ['bigquery/Table'] },
    'bigtable/Instance': { withChildren: 'deletes-them', dataIn: ['bigtable/Table'] },
    'cloudplatform/Folder': { idShape: /^(folders\/)?\d+$/ },
    // Earlier releases disable the service by default, so only a written false counts as keeping it.
    'cloudplatform/ProjectService': { deleteSettings: { disableOnDestroy: { keeps: [false] } } },
    'compute/Disk': { replaceOnly: { size: 'shrink' } },
    'compute/InstanceGroupManager': {
      rivals: [{ type: 'scaled', other: 'compute/Autoscaler', join: 'target', fields: ['targetSize'] }],
    },
    'compute/Network': { withChildren: 'refuses' },
    'compute/RegionDisk': { replaceOnly: { size: 'shrink' } },
    'compute/RegionInstanceGroupManager': {
      rivals: [{ type: 'scaled', other: 'compute/RegionAutoscaler', join: 'target', fields: ['targetSize'] }],
    },
    'compute/Route': { isSetting: true },
    'compute/Subnetwork': { withChildren: 'refuses' },
    'container/Cluster': { kubeconfigKey: 'kubeconfig', withChildren: 'deletes-them' },
    'container/NodePool': { autoscaled: { size: 'nodeCount', by: 'autoscaling' } },
    'datacatalog/EntryGroup': { dataIn: ['datacatalog/Entry'] },
    'dns/ManagedZone': { withChildren: 'refuses', dataIn: ['dns/RecordSet'] },
    'healthcare/Dataset': { dataIn: ['healthcare/ConsentStore'] },
    'kms/CryptoKey': { dataIn: ['kms/CryptoKeyVersion'] },
    'kms/KeyRing': { dataIn: ['kms/CryptoKey'] },
    'privateca/CAPool': { dataIn: ['privateca/CertificateAuthority'] },
    'secretmanager/Secret': { dataIn: ['secretmanager/SecretVersion'] },
    'spanner/Instance': { withChildren: 'deletes-them', dataIn: ['spanner/Database'] },
    'sql/DatabaseInstance': {
      replaceOnly: { 'settings.diskSize': 'shrink' },
      withChildren: 'deletes-them',
      dataIn: ['sql/Database'],
      isDatabaseServer: true,
    },
    'storage/Bucket': { dataIn: ['storage/BucketObject'] },
    'vertexai/Featurestore': { dataIn: ['vertexai/FeaturestoreEntitytype'] },
  },
};
