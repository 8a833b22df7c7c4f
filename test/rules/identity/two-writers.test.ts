import { managed } from '../../fixtures';
import { ruleTable } from '../table';

const of = (type, name, forProvider, body?) =>
  managed(type.replace('/', '.upbound.io/'), `ns/${name}`, { forProvider, ...body });
const queue = (forProvider = {}, body?) => of('sqs.aws/Queue', 'q', { name: 'orders', ...forProvider }, body);
const policy = (forProvider: any = { queueUrlRef: { name: 'q' } }, body?) =>
  of('sqs.aws/QueuePolicy', 'p', { policy: 'second', ...forProvider }, body);
const INLINE = { policy: 'first' };
const role = of('iam.aws/Role', 'r', { managedPolicyArns: ['arn:one'] });
const attachment = (forProvider, body?) =>
  of('iam.aws/RolePolicyAttachment', 'a', { role: 'r', policyArn: 'arn:two', ...forProvider }, body);
const binding = of('bigquery.gcp/DatasetIAMBinding', 'b', {
  datasetId: 'sales',
  role: 'viewer',
  members: ['user:ann'],
});
const member = (forProvider?) =>
  of('bigquery.gcp/DatasetIAMMember', 'm', { datasetId: 'sales', role: 'viewer', member: 'user:bo', ...forProvider });
const table = of('network.azure/RouteTable', 't', { resourceGroupName: 'one', route: [{ name: 'a' }] });
const route = (resourceGroupName) =>
  of('network.azure/Route', 'r', { resourceGroupName, routeTableName: 't', addressPrefix: '10.0.0.0/8' });

const membership = (user) => [
  of('iam.aws/GroupMembership', 'all', { group: 'g', userRefs: [{ name: 'ann' }] }),
  of('iam.aws/UserGroupMembership', 'one', { groups: ['g'], userRef: { name: user } }),
];

ruleTable('two-writers', [
  [
    'a member that the list refers to as well',
    membership('ann'),
    ['warning adopted GroupMembership/all UserGroupMembership/one'],
  ],
  [
    'a member that the list does not refer to',
    membership('zoe'),
    ['error adopted GroupMembership/all UserGroupMembership/one'],
  ],
  [
    'a propagation that may be to a second route table',
    [
      of('ec2.aws/TransitGatewayVPCAttachment', 'a', { transitGatewayDefaultRouteTablePropagation: true }),
      of('ec2.aws/TransitGatewayRouteTablePropagation', 'p', { transitGatewayAttachmentIdRef: { name: 'a' } }),
    ],
    ['warning adopted TransitGatewayVPCAttachment/a TransitGatewayRouteTablePropagation/p'],
  ],
  [
    'an inline policy beside a standalone one',
    [queue(INLINE), policy()],
    ['error adopted Queue/q QueuePolicy/p'],
    'sets policy',
  ],
  ['only the standalone one', [queue(), policy()], []],
  ['the inline one is only set at creation', [queue({}, { initProvider: INLINE }), policy()], []],
  ['the owner never updates', [queue(INLINE, { managementPolicies: ['Observe', 'Create', 'Delete'] }), policy()], []],
  ['the other only observes', [queue(INLINE), policy(undefined, { managementPolicies: ['Observe'] })], []],
  ['the policy of another queue', [queue(INLINE), policy({ queueUrlRef: { name: 'other' } })], []],
  [
    'found by a selector',
    [queue(INLINE, { labels: { a: 'b' } }), policy({ queueUrlSelector: { matchLabels: { a: 'b' } } })],
    ['error adopted Queue/q QueuePolicy/p'],
  ],
  [
    'found by the end of a URL',
    [queue(INLINE), policy({ queueUrl: 'https://sqs.example.org/1/orders' })],
    ['warning adopted Queue/q QueuePolicy/p'],
  ],
  ['found by name', [role, attachment({})], ['error adopted Role/r RolePolicyAttachment/a']],
  [
    'a namesake in another account',
    [role, attachment({}, { providerConfigRef: { kind: 'ClusterProviderConfig', name: 'other' } })],
    [],
  ],
  [
    'both write the same',
    [role, attachment({ policyArn: 'arn:one' })],
    ['warning adopted Role/r RolePolicyAttachment/a'],
  ],
  ['inline routes beside a standalone one', [table, route('one')], ['error adopted RouteTable/t Route/r']],
  ['a namesake in another resource group', [table, route('two')], []],
  [
    'a binding beside a member',
    [binding, member()],
    ['error adopted DatasetIAMBinding/b DatasetIAMMember/m'],
    'owns the whole list',
  ],
  ['a member with another role', [binding, member({ role: 'owner' })], []],
  ['a member with a condition', [binding, member({ condition: { title: 'weekdays' } })], []],
  [
    'a policy beside a member',
    [of('bigquery.gcp/DatasetIAMPolicy', 'p', { datasetId: 'sales', policyData: '{}' }), member()],
    ['error adopted DatasetIAMPolicy/p DatasetIAMMember/m'],
  ],
  [
    'a dataset that only the cluster knows',
    [of('bigquery.gcp/DatasetIAMPolicy', 'p', { datasetId: '$(unknown.a)' }), member({ datasetId: '$(unknown.a)' })],
    [],
  ],
  [
    'one of several groups',
    [
      of('iam.aws/GroupMembership', 'g', { group: 'ops', users: ['ann'] }),
      of('iam.aws/UserGroupMembership', 'u', { groups: ['dev', 'ops'], user: 'bo' }),
    ],
    ['error adopted GroupMembership/g UserGroupMembership/u'],
  ],
  [
    'two kinds for one object',
    ['Object', 'BucketObject'].map((kind) => of(`s3.aws/${kind}`, 'o', { bucket: 'b', key: 'k' })),
    ['error adopted Object/o BucketObject/o'],
  ],
  [
    'old and new rules on one group',
    ['SecurityGroupRule', 'SecurityGroupIngressRule'].map((kind) =>
      of(`ec2.aws/${kind}`, 'r', { securityGroupId: 'sg-1' }),
    ),
    ['warning adopted SecurityGroupRule/r SecurityGroupIngressRule/r'],
  ],
]);
