import { cloudOf, typeOf } from '../catalog/groups';
import { ModelObject } from '../model/model-object';

/** Parameters that can be changed only by replacing the external resource, which a provider refuses to do. */
const PARAMETERS: Readonly<Record<string, string>> = {
  'ec2.aws.upbound.io/VPC': 'cidrBlock',
  'ec2.aws.upbound.io/Subnet': 'cidrBlock availabilityZone availabilityZoneId vpcId',
  'ec2.aws.upbound.io/SecurityGroup': 'name description vpcId',
  'ec2.aws.upbound.io/RouteTable': 'vpcId',
  'ec2.aws.upbound.io/NATGateway': 'subnetId allocationId connectivityType',
  'ec2.aws.upbound.io/Instance': 'ami availabilityZone subnetId keyName',
  'ec2.aws.upbound.io/EBSVolume': 'availabilityZone encrypted kmsKeyId snapshotId',
  'rds.aws.upbound.io/Instance': 'engine dbName username storageEncrypted kmsKeyId availabilityZone characterSetName',
  'rds.aws.upbound.io/Cluster': 'engine databaseName masterUsername storageEncrypted kmsKeyId dbSubnetGroupName',
  'rds.aws.upbound.io/ParameterGroup': 'family description',
  'dynamodb.aws.upbound.io/Table': 'hashKey rangeKey',
  'eks.aws.upbound.io/Cluster': 'roleArn',
  'eks.aws.upbound.io/NodeGroup': 'amiType capacityType diskSize instanceTypes nodeRoleArn subnetIds',
  'efs.aws.upbound.io/FileSystem': 'encrypted kmsKeyId performanceMode',
  'elbv2.aws.upbound.io/LB': 'name internal loadBalancerType',
  'elbv2.aws.upbound.io/LBTargetGroup': 'name port protocol targetType vpcId',
  'iam.aws.upbound.io/Role': 'path',
  'iam.aws.upbound.io/Policy': 'path description',
  'iam.aws.upbound.io/RolePolicyAttachment': 'role policyArn',
  'iam.aws.upbound.io/UserPolicyAttachment': 'user policyArn',
  'iam.aws.upbound.io/GroupPolicyAttachment': 'group policyArn',
  'ec2.aws.upbound.io/SecurityGroupRule':
    'type protocol fromPort toPort cidrBlocks securityGroupId sourceSecurityGroupId',
  'ec2.aws.upbound.io/Route': 'routeTableId destinationCidrBlock',
  'elasticache.aws.upbound.io/ReplicationGroup': 'subnetGroupName kmsKeyId port',
  'acm.aws.upbound.io/Certificate': 'domainName subjectAlternativeNames validationMethod',
  'route53.aws.upbound.io/Record': 'zoneId name',
  'kms.aws.upbound.io/Key': 'keyUsage customerMasterKeySpec multiRegion',
  'route53.aws.upbound.io/Zone': 'name',
  's3.aws.upbound.io/Bucket': 'objectLockEnabled',
  'secretsmanager.aws.upbound.io/Secret': 'name',
  'sns.aws.upbound.io/Topic': 'fifoTopic',
  'sqs.aws.upbound.io/Queue': 'name fifoQueue',
  'compute.gcp.upbound.io/Network': 'autoCreateSubnetworks',
  'compute.gcp.upbound.io/Subnetwork': 'network',
  'container.gcp.upbound.io/Cluster': 'network subnetwork enableAutopilot',
  'cloudplatform.gcp.upbound.io/Project': 'projectId',
  'storage.gcp.upbound.io/Bucket': 'location',
  'bigquery.gcp.upbound.io/Dataset': 'location',
  'dns.gcp.upbound.io/ManagedZone': 'dnsName visibility',
  'authorization.azure.upbound.io/RoleAssignment': 'scope principalId roleDefinitionId roleDefinitionName',
  'storage.azure.upbound.io/Account': 'accountTier isHnsEnabled',
  'containerservice.azure.upbound.io/KubernetesCluster': 'dnsPrefix nodeResourceGroup',
};

/** Fields of other objects that the API server refuses to change. */
const FIELDS: Readonly<Record<string, string>> = {
  '/Secret': 'type',
  '/PersistentVolumeClaim': 'spec.storageClassName spec.accessModes spec.volumeMode',
  'apiextensions.crossplane.io/Composition': 'spec.compositeTypeRef.apiVersion spec.compositeTypeRef.kind',
  'apiextensions.crossplane.io/CompositeResourceDefinition':
    'spec.group spec.scope spec.names.kind spec.names.plural spec.claimNames.kind',
  'apiextensions.k8s.io/CustomResourceDefinition': 'spec.scope spec.names.kind',
};

/** The fields of this object that we know cannot be changed, as dotted paths. */
export function immutableFieldsOf(object: ModelObject): string[] {
  const type = typeOf(object);
  const cloud = cloudOf(object.group);
  const parameters = [
    ...(PARAMETERS[type]?.split(' ') ?? []),
    ...(cloud === 'azure' ? ['location'] : []),
    ...(cloud === 'gcp' && object.kind.endsWith('IAMMember') ? ['role', 'member'] : []),
  ];
  const frozen =
    object.manifest.immutable === true && /^\/(Secret|ConfigMap)$/.test(type)
      ? ['data', 'stringData', 'immutable']
      : [];
  return [...parameters.map((field) => `spec.forProvider.${field}`), ...(FIELDS[type]?.split(' ') ?? []), ...frozen];
}
