import { clusterConfig, inFile, managed } from '../../fixtures';
import { ruleTable } from '../table';

const two = (type, first, second = {}, body?) => [
  managed(type.replace('/', '.upbound.io/'), 'ns/a', { forProvider: first }),
  managed(type.replace('/', '.upbound.io/'), 'ns/b', { forProvider: { ...first, ...second }, ...body }),
];
const RECORD = { zoneId: 'Z1', name: 'www.example.org', type: 'A' };
const records = (second?, body?) => two('route53.aws/Record', RECORD, second, body);
const ASSIGNMENT = { scope: '/subscriptions/1', principalId: 'p', roleDefinitionName: 'Reader' };
const OTHER_CONFIG = { providerConfigRef: { kind: 'ClusterProviderConfig', name: 'other' } };
const SAME_RECORD = ['error destroyed Record/a Record/b'];
const server = (name, resourceGroupName) =>
  managed('dbforpostgresql.azure.upbound.io/FlexibleServer', `ns/${name}`, {
    externalName: 'db',
    forProvider: { resourceGroupName },
  });
const database = (name) =>
  managed('dbforpostgresql.azure.upbound.io/FlexibleServerDatabase', `ns/${name}`, {
    externalName: 'shop',
    forProvider: { serverIdRef: { name } },
  });

ruleTable('two-owners', [
  [
    'a service that neither disables',
    two('cloudplatform.gcp/ProjectService', { service: 's', disableOnDestroy: false }),
    ['warning adopted ProjectService/a ProjectService/b'],
  ],
  [
    'a service that one disables',
    two('cloudplatform.gcp/ProjectService', { service: 's', disableOnDestroy: false }, { disableOnDestroy: true }),
    ['error destroyed ProjectService/a ProjectService/b'],
  ],
  ['a record at the top of its zone', two('route53.aws/Record', { ...RECORD, name: '' }), SAME_RECORD],
  [
    'a flag that one of them leaves out',
    two('ec2.aws/NetworkACLRule', { networkAclId: 'acl-1', ruleNumber: 1 }, { egress: false }),
    ['error destroyed NetworkACLRule/a NetworkACLRule/b'],
  ],
  [
    'a flag that differs',
    two('ec2.aws/NetworkACLRule', { networkAclId: 'acl-1', ruleNumber: 1 }, { egress: true }),
    [],
  ],
  [
    'keys in a store that tells case apart',
    two('appconfiguration.azure/Key', { configurationStoreId: 's', key: 'a' }, { key: 'A' }),
    [],
  ],
  ['a DNS record', records(), SAME_RECORD, 'the same zoneId, name and type'],
  ['its name spelled another way', records({ name: 'WWW.example.org.' }), SAME_RECORD],
  ['another type', records({ type: 'AAAA' }), []],
  ['a weighted pair', two('route53.aws/Record', { ...RECORD, setIdentifier: 'blue' }, { setIdentifier: 'green' }), []],
  ['another account', records({}, OTHER_CONFIG), []],
  ['one only observes', records({}, { managementPolicies: ['Observe'] }), []],
  [
    'a zone by reference',
    two('route53.aws/Record', { ...RECORD, zoneId: undefined, zoneIdRef: { name: 'z' } }),
    SAME_RECORD,
  ],
  [
    'a zone that a selector hides',
    two('route53.aws/Record', { ...RECORD, zoneId: undefined, zoneIdSelector: { matchControllerRef: true } }),
    [],
  ],
  ['a zone that only the cluster knows', two('route53.aws/Record', { ...RECORD, zoneId: '$(unknown.zone)' }), []],
  [
    'a placeholder',
    two('route53.aws/Record', { ...RECORD, zoneId: '${ZONE}' }),
    ['warning destroyed Record/a Record/b'],
  ],
  [
    'two environments',
    records().map((record, position) => inFile(`${['dev', 'prod'][position]}/dns.yaml`, record)),
    ['warning destroyed Record/a Record/b'],
  ],
  ['a needed field is missing', two('route53.aws/Record', { zoneId: 'Z1', type: 'A' }), []],
  [
    'a role assignment',
    two('authorization.azure/RoleAssignment', ASSIGNMENT),
    ['error destroyed RoleAssignment/a RoleAssignment/b'],
  ],
  ['another role', two('authorization.azure/RoleAssignment', ASSIGNMENT, { roleDefinitionName: 'Owner' }), []],
  [
    'a setting of the account',
    two('iam.aws/AccountPasswordPolicy', {}),
    ['error destroyed AccountPasswordPolicy/a AccountPasswordPolicy/b'],
    'the same setting',
  ],
  ['a setting of two regions', two('ec2.aws/EBSEncryptionByDefault', {}, { region: 'us-east-1' }), []],
  [
    "a project that is the config's",
    [
      clusterConfig('default', { projectID: 'p' }, 'gcp.upbound.io'),
      ...two('bigquery.gcp/DatasetIAMBinding', { datasetId: 'd', role: 'r' }, { project: 'p' }),
    ],
    ['error destroyed DatasetIAMBinding/a DatasetIAMBinding/b'],
  ],
  [
    'parents of one name in two resource groups',
    [server('a', 'one'), server('b', 'two'), database('a'), database('b')],
    [],
  ],
]);
