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
    'bigquery/Dataset': { immutable: ['location'] },
    'bigquery/Table': { guardedByDefault: 'deletionProtection' },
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
    'dns/ManagedZone': { immutable: ['dnsName', 'visibility'], withChildren: 'refuses' },
    'spanner/Database': { guardedByDefault: 'deletionProtection' },
    'sql/DatabaseInstance': { guardedByDefault: 'deletionProtection', withChildren: 'deletes-them' },
    'storage/Bucket': {
      immutable: ['location'],
      globalName: true,
      dataIn: ['storage/BucketObject'],
      emptiedBy: 'forceDestroy',
    },
  },
};
