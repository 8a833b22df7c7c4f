import { clusterConfig, managed, secret, vpc } from '../../../fixtures';
import { OBSERVE, XRD } from '../../fixtures';
import { planTable, Row } from '../table';

const network = (cidrBlock, body?) => vpc('ns/a', { forProvider: { cidrBlock }, ...body });
const group = (location) => managed('azure.upbound.io/ResourceGroup', 'g', { forProvider: { location } });
const frozen = (key) => secret('ns/s', { immutable: true, stringData: { key } });
const member = (role) => managed('cloudplatform.gcp.upbound.io/ProjectIAMMember', 'm', { forProvider: { role } });

const inProject = (project) => [
  clusterConfig('default', { projectID: 'shop' }, 'gcp.upbound.io'),
  managed('pubsub.gcp.upbound.io/Topic', 'ns/a', { forProvider: { project } }),
];

const link = (project, name) => `projects/${project}/global/networks/${name}`;

function edit(title, type, before, after, severity?): Row {
  const [was, is] = [before, after].map((forProvider) => [
    managed(type.replace('/', '.upbound.io/'), 'ns/a', { forProvider }),
  ]);
  return [title, was, is, severity ? [`${severity} rejected ${type.split('/')[1]}/a`] : []];
}

planTable('immutable-field', [
  edit('an IP protocol by its number', 'ec2.aws/SecurityGroupRule', { protocol: 'TCP' }, { protocol: '6' }),
  edit('all IP protocols', 'ec2.aws/NetworkACLRule', { protocol: 'all' }, { protocol: '-1' }),
  edit('another IP protocol', 'ec2.aws/SecurityGroupRule', { protocol: 'tcp' }, { protocol: '17' }, 'error'),
  edit(
    'a rare IP protocol by its number',
    'ec2.aws/NetworkACLRule',
    { protocol: 'gre' },
    { protocol: '47' },
    'warning',
  ),
  edit('a repeated entry taken out', 'eks.aws/NodeGroup', { subnetIds: ['a', 'b', 'b'] }, { subnetIds: ['b', 'a'] }),
  edit(
    'JSON in another layout',
    'ecs.aws/TaskDefinition',
    { containerDefinitions: '[{"a":1}]' },
    { containerDefinitions: '[ { "a": 1 } ]' },
  ),
  [
    'with another external name',
    [network('10.0.0.0/16', { externalName: 'vpc-1' })],
    [network('10.1.0.0/16', { externalName: 'vpc-2' })],
    ['warning rejected VPC/a'],
  ],
  [
    'with the external name written for the first time',
    [network('10.0.0.0/16')],
    [network('10.1.0.0/16', { externalName: 'vpc-1' })],
    ['error rejected VPC/a'],
  ],
  ["the config's project written out", inProject(undefined), inProject('shop'), []],
  ['another project written out', inProject(undefined), inProject('other'), ['warning rejected Topic/a']],
  ['a parameter', [network('10.0.0.0/16')], [network('10.1.0.0/16')], ['error rejected VPC/a']],
  ['an Azure location', [group('westeurope')], [group('northeurope')], ['error rejected ResourceGroup/g']],
  ['the same Azure location, spelled another way', [group('West Europe')], [group('westeurope')], []],
  ['an immutable Secret', [frozen('a')], [frozen('b')], ['error rejected Secret/s']],
  [
    'the scope of an XRD',
    [XRD],
    [{ ...XRD, spec: { ...XRD.spec, scope: 'Cluster' } }],
    ['error rejected CompositeResourceDefinition/stores.example.org'],
  ],
  [
    'set for the first time',
    [network(undefined)],
    [network('10.1.0.0/16')],
    ['warning rejected VPC/a'],
    'adds spec.forProvider.cidrBlock',
  ],
  ['left out', [network('10.0.0.0/16')], [network(undefined)], []],
  [
    'the steps to replace it',
    [network('10.0.0.0/16')],
    [network('10.1.0.0/16')],
    ['error rejected VPC/a'],
    '2. remove the old object',
  ],
  [
    'moved from initProvider',
    [network(undefined, { initProvider: { cidrBlock: '10.0.0.0/16' } })],
    [network('10.0.0.0/16')],
    [],
  ],
  [
    'changed while it moves from initProvider',
    [network(undefined, { initProvider: { cidrBlock: '10.0.0.0/16' } })],
    [network('10.1.0.0/16')],
    ['error rejected VPC/a'],
  ],
  ['a placeholder', [network('10.0.0.0/16')], [network('${CIDR}')], []],
  edit('a reference replaced by its value', 'ec2.aws/Subnet', { vpcIdRef: { name: 'a' } }, { vpcId: 'vpc-1' }),
  edit('a value replaced by a reference', 'ec2.aws/Subnet', { vpcId: 'vpc-1' }, { vpcIdRef: { name: 'a' } }),
  edit('a reference that is added', 'rds.aws/Instance', {}, { kmsKeyIdRef: { name: 'a' } }, 'warning'),
  edit(
    'a reference that is resolved again',
    'ec2.aws/Subnet',
    { vpcIdRef: { name: 'a' } },
    { vpcIdRef: { name: 'b', policy: { resolve: 'Always' } } },
    'warning',
  ),
  edit('a list in another order', 'eks.aws/NodeGroup', { subnetIds: ['a', 'b'] }, { subnetIds: ['b', 'a'] }),
  edit('a list that grows', 'eks.aws/NodeGroup', { subnetIds: ['a'] }, { subnetIds: ['a', 'b'] }, 'error'),
  edit(
    'a block that is no longer a list',
    'eks.aws/NodeGroup',
    { remoteAccess: [{ ec2SshKey: 'a' }] },
    { remoteAccess: { ec2SshKey: 'a' } },
  ),
  edit(
    'a field in a block',
    'eks.aws/NodeGroup',
    { remoteAccess: [{ ec2SshKey: 'a' }] },
    { remoteAccess: { ec2SshKey: 'b' } },
    'error',
  ),
  edit(
    'a field with a default',
    'container.gcp/Cluster',
    { datapathProvider: 'a' },
    { datapathProvider: 'b' },
    'error',
  ),
  edit('letter case', 'storage.gcp/Bucket', { location: 'eu' }, { location: 'EU' }),
  edit('the dot of a DNS name', 'route53.aws/Zone', { name: 'example.org' }, { name: 'Example.org.' }),
  edit('another DNS name', 'route53.aws/Zone', { name: 'example.org' }, { name: 'example.com' }, 'error'),
  edit(
    'a name and its link',
    'compute.gcp/Subnetwork',
    { network: 'main' },
    { network: `https://www.googleapis.com/compute/v1/${link('p', 'main')}` },
  ),
  edit('another name', 'compute.gcp/Subnetwork', { network: 'main' }, { network: 'main-2' }, 'error'),
  edit(
    'a link into another project',
    'compute.gcp/Subnetwork',
    { network: link('p', 'main') },
    { network: link('q', 'main') },
    'error',
  ),
  edit(
    "a project's name and number",
    'compute.gcp/Subnetwork',
    { network: link('p', 'main') },
    { network: link('123', 'main') },
    'warning',
  ),
  edit(
    'only sometimes',
    'storage.azure/Account',
    { accountReplicationType: 'LRS' },
    { accountReplicationType: 'ZRS' },
    'warning',
  ),
  edit('a block that is removed', 'cloudplatform.gcp/ProjectIAMMember', { condition: { title: 'a' } }, {}, 'warning'),
  edit(
    'a disk that grows',
    'sql.gcp/DatabaseInstance',
    { settings: { diskSize: 50 } },
    { settings: { diskSize: 100 } },
  ),
  edit(
    'a disk that shrinks',
    'sql.gcp/DatabaseInstance',
    { settings: { diskSize: 100 } },
    { settings: { diskSize: 50 } },
    'warning',
  ),
  edit(
    'machines that cannot be rotated',
    'containerservice.azure/KubernetesClusterNodePool',
    { vmSize: 'a' },
    { vmSize: 'b' },
    'warning',
  ),
  edit(
    'machines that can be rotated',
    'containerservice.azure/KubernetesClusterNodePool',
    { vmSize: 'a' },
    { vmSize: 'b', temporaryNameForRotation: 't' },
  ),
  ['it only observes', [network('10.0.0.0/16', OBSERVE)], [network('10.1.0.0/16', OBSERVE)], []],
  [
    'it has only observed so far',
    [network('10.0.0.0/16', OBSERVE)],
    [network('10.1.0.0/16')],
    ['warning rejected VPC/a'],
  ],
  [
    'the role of an IAM member',
    [member('roles/owner')],
    [member('roles/viewer')],
    ['error rejected ProjectIAMMember/m'],
  ],
]);
