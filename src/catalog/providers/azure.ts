import { ProviderLore } from '../lore';

export const azure: ProviderLore = {
  name: 'azure',
  repository: 'crossplane-contrib/provider-upjet-azure',
  version: 'v2.7.0',
  rootGroup: 'azure.upbound.io',
  family: true,
  namespacedSince: 2,

  configs: [
    {
      group: 'azure.upbound.io',
      version: 'v1beta1',
      sources: [
        'None',
        'Secret',
        'UserAssignedManagedIdentity',
        'SystemAssignedManagedIdentity',
        'OIDCTokenFile',
        'Upbound',
        'Filesystem',
      ],
    },
  ],
  credentialsLookup: 'replaced',
  secretFreeSources: ['UserAssignedManagedIdentity', 'SystemAssignedManagedIdentity', 'OIDCTokenFile', 'Upbound'],
  sourceNeeds: {
    UserAssignedManagedIdentity: ['subscriptionID', 'tenantID'],
    SystemAssignedManagedIdentity: ['subscriptionID', 'tenantID'],
    OIDCTokenFile: ['subscriptionID', 'tenantID', 'clientID'],
    Upbound: ['subscriptionID', 'tenantID', 'clientID'],
  },
  accountFields: [{ path: ['subscriptionID'] }],

  needsConfigToOrphan: true,

  fullId: /^\/subscriptions\//i,
  // Azure finds a resource by its group and name, so a new location is a refused replacement and not a new address.
  notInAddress: ['location'],

  // Azure Resource Manager ignores case. A blob's name is not one of its names.
  kindPatterns: [[/./, { ignoresCase: true, immutable: ['location'] }]],
  kinds: {
    'ResourceGroup': { withChildren: 'refuses' },
    'authorization/RoleAssignment': { immutable: ['scope', 'principalId', 'roleDefinitionId', 'roleDefinitionName'] },
    'containerservice/KubernetesCluster': {
      immutable: ['dnsPrefix', 'nodeResourceGroup'],
      kubeconfigKey: 'kubeconfig',
      withChildren: 'deletes-them',
    },
    'dbformysql/FlexibleServer': { withChildren: 'deletes-them' },
    'dbforpostgresql/FlexibleServer': { withChildren: 'deletes-them' },
    'dbforpostgresql/Server': { withChildren: 'deletes-them' },
    'network/NetworkInterface': { withChildren: 'refuses' },
    'network/PublicIP': { withChildren: 'refuses' },
    'network/Route': { isSetting: true },
    'network/Subnet': { withChildren: 'refuses' },
    'network/VirtualNetwork': { withChildren: 'refuses' },
    'sql/MSSQLServer': { withChildren: 'deletes-them' },
    'storage/Account': { immutable: ['accountTier', 'isHnsEnabled'], globalName: true, withChildren: 'deletes-them' },
    'storage/Blob': { ignoresCase: false },
  },
};
