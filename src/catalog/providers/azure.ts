import { Rival } from '../lore/cloud-lore';
import { ProviderLore } from '../lore/lore';

const ROTATED_IN_ANY_POOL = [
  'fipsEnabled',
  'hostEncryptionEnabled',
  'kubeletConfig',
  'kubeletDiskType',
  'linuxOsConfig',
  'maxPods',
  'nodePublicIpEnabled',
  'osDiskSizeGb',
  'osDiskType',
  'snapshotId',
  'ultraSsdEnabled',
  'vmSize',
  'zones',
];
const SCALE_SET_AUTOSCALER: Rival = {
  type: 'scaled',
  other: 'insights/MonitorAutoscaleSetting',
  join: 'targetResourceId',
  fields: ['instances'],
};

function inDefaultPool(field: string): string {
  return `defaultNodePool.${field}`;
}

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
  // Azure finds a resource by its resource group and name. A new location therefore means replacing the same resource,
  // which the provider refuses to do.
  notInAddress: ['location'],

  // Azure Resource Manager ignores case in names. The exceptions are things inside a data store, such as blobs.
  kindPatterns: [[/./, { ignoresCase: true }]],
  kinds: {
    'ResourceGroup': { withChildren: 'refuses' },
    'appconfiguration/Configuration': { dataIn: ['appconfiguration/Key'] },
    'cache/RedisEnterpriseCluster': { dataIn: ['cache/RedisEnterpriseDatabase'] },
    'appconfiguration/Key': { ignoresCase: false },
    'compute/LinuxVirtualMachineScaleSet': { rivals: [SCALE_SET_AUTOSCALER] },
    'compute/OrchestratedVirtualMachineScaleSet': { rivals: [SCALE_SET_AUTOSCALER] },
    'compute/WindowsVirtualMachineScaleSet': { rivals: [SCALE_SET_AUTOSCALER] },
    'containerservice/KubernetesCluster': {
      autoscaled: { size: 'defaultNodePool.nodeCount', by: 'defaultNodePool.autoScalingEnabled' },
      rotation: {
        parameter: inDefaultPool('temporaryNameForRotation'),
        fields: [...ROTATED_IN_ANY_POOL, 'onlyCriticalAddonsEnabled'].map(inDefaultPool),
      },
      kubeconfigKey: 'kubeconfig',
      withChildren: 'deletes-them',
    },
    'containerservice/KubernetesClusterNodePool': {
      autoscaled: { size: 'nodeCount', by: 'autoScalingEnabled' },
      rotation: {
        parameter: 'temporaryNameForRotation',
        fields: [...ROTATED_IN_ANY_POOL, 'podSubnetId', 'vnetSubnetId'],
      },
    },
    'cosmosdb/Account': {
      dataIn: [
        'cosmosdb/SQLDatabase',
        'cosmosdb/SQLContainer',
        'cosmosdb/MongoDatabase',
        'cosmosdb/MongoCollection',
        'cosmosdb/GremlinDatabase',
        'cosmosdb/GremlinGraph',
        'cosmosdb/CassandraKeySpace',
        'cosmosdb/Table',
      ],
    },
    'cosmosdb/CassandraCluster': { dataIn: ['cosmosdb/CassandraDatacenter'] },
    'cosmosdb/CassandraKeySpace': { dataIn: ['cosmosdb/CassandraTable'] },
    'cosmosdb/GremlinDatabase': { dataIn: ['cosmosdb/GremlinGraph'] },
    'cosmosdb/MongoDatabase': { dataIn: ['cosmosdb/MongoCollection'] },
    'cosmosdb/SQLDatabase': { dataIn: ['cosmosdb/SQLContainer'] },
    'dataprotection/BackupVault': {
      dataIn: [
        'dataprotection/BackupInstanceBlobStorage',
        'dataprotection/BackupInstanceDisk',
        'dataprotection/BackupInstanceKubernetesCluster',
        'dataprotection/BackupInstancePostgreSQL',
        'dataprotection/BackupInstancePostgreSQLFlexibleServer',
      ],
    },
    'dbformysql/FlexibleServer': {
      replaceOnly: { 'storage.sizeGb': 'shrink' },
      withChildren: 'deletes-them',
      dataIn: ['dbformysql/FlexibleDatabase'],
      isDatabaseServer: true,
    },
    'dbforpostgresql/FlexibleServer': {
      replaceOnly: { 'storageMb': 'shrink', 'cluster.size': 'shrink' },
      withChildren: 'deletes-them',
      dataIn: ['dbforpostgresql/FlexibleServerDatabase'],
      isDatabaseServer: true,
    },
    'dbforpostgresql/Server': {
      withChildren: 'deletes-them',
      dataIn: ['dbforpostgresql/Database'],
      isDatabaseServer: true,
    },
    'eventhub/EventHubNamespace': { dataIn: ['eventhub/EventHub'] },
    'keyvault/Vault': { dataIn: ['keyvault/Key', 'keyvault/Secret', 'keyvault/Certificate'] },
    'kusto/Cluster': { dataIn: ['kusto/Database'] },
    'netapp/Account': { dataIn: ['netapp/Volume'] },
    'netapp/Pool': { dataIn: ['netapp/Volume'] },
    'network/DNSZone': {
      dataIn: [
        'network/DNSARecord',
        'network/DNSAAAARecord',
        'network/DNSCAARecord',
        'network/DNSCNAMERecord',
        'network/DNSMXRecord',
        'network/DNSNSRecord',
        'network/DNSPTRRecord',
        'network/DNSSRVRecord',
        'network/DNSTXTRecord',
      ],
    },
    'network/ExpressRouteCircuit': { replaceOnly: { bandwidthInMbps: 'shrink' } },
    'network/NetworkInterface': { withChildren: 'refuses' },
    'network/PrivateDNSZone': {
      dataIn: [
        'network/PrivateDNSARecord',
        'network/PrivateDNSAAAARecord',
        'network/PrivateDNSCNAMERecord',
        'network/PrivateDNSMXRecord',
        'network/PrivateDNSPTRRecord',
        'network/PrivateDNSSRVRecord',
        'network/PrivateDNSTXTRecord',
      ],
    },
    'network/PublicIP': { withChildren: 'refuses' },
    'network/Route': { isSetting: true },
    'network/Subnet': { withChildren: 'refuses' },
    'network/VirtualNetwork': { withChildren: 'refuses' },
    'recoveryservices/Vault': {
      dataIn: ['recoveryservices/BackupProtectedVM', 'recoveryservices/BackupProtectedFileShare'],
    },
    'servicebus/ServiceBusNamespace': { dataIn: ['servicebus/Queue', 'servicebus/Topic'] },
    'sql/MSSQLElasticPool': { dataIn: ['sql/MSSQLDatabase'] },
    'sql/MSSQLManagedInstance': { dataIn: ['sql/MSSQLManagedDatabase'], isDatabaseServer: true },
    'sql/MSSQLServer': { withChildren: 'deletes-them', dataIn: ['sql/MSSQLDatabase'], isDatabaseServer: true },
    'storage/Account': {
      withChildren: 'deletes-them',
      dataIn: [
        'storage/Container',
        'storage/Blob',
        'storage/Share',
        'storage/Queue',
        'storage/Table',
        'storage/DataLakeGen2FileSystem',
      ],
    },
    'storage/Blob': { ignoresCase: false },
    'storage/Container': { dataIn: ['storage/Blob'] },
    'storage/DataLakeGen2FileSystem': { dataIn: ['storage/DataLakeGen2Path'] },
    'storage/Share': { dataIn: ['storage/ShareDirectory'] },
    'storage/Table': { dataIn: ['storage/TableEntity'] },
    'storage/DataLakeGen2Path': { ignoresCase: false },
    'storage/TableEntity': { ignoresCase: false },
    'synapse/Workspace': { dataIn: ['synapse/SQLPool'] },
  },
};
