import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath } from './real-crds';
import { runCli } from '../cli/run-cli';

const AWS_KINDS = {
  ec2: [
    'VPC',
    'Subnet',
    'SecurityGroup',
    'SecurityGroupIngressRule',
    'InternetGateway',
    'RouteTable',
    'Route',
    'RouteTableAssociation',
  ],
  eks: ['Cluster', 'ClusterAuth', 'NodeGroup'],
  iam: ['Role', 'RolePolicyAttachment'],
  rds: ['Instance', 'SubnetGroup'],
  s3: ['Bucket', 'BucketPublicAccessBlock'],
};

// UPDATE_IMPORTS=1 writes them again.
test.each([
  ['aws', 'aws', AWS_KINDS],
  ['platform-api', 'gcp', { sql: ['DatabaseInstance'], storage: ['Bucket'] }],
])('the imports of the example %s are not stale', async (example, cloud, wanted) => {
  const files = readdirSync(dataPath('crds', cloud)).filter((file) =>
    Object.keys(wanted).some((service) => file.startsWith(`${service}.${cloud}.m.`)),
  );
  const kinds = Object.entries<string[]>(wanted).flatMap(([service, names]) =>
    names.map((name) => `${name}.${service}`),
  );
  const { status, stdout, stderr } = await runCli([
    'import',
    ...files.map((file) => dataPath('crds', cloud, file)),
    '--kind',
    kinds.join(','),
    '--no-descriptions',
    '--output',
    join(__dirname, `../../examples/${example}/imports`),
    ...(process.env.UPDATE_IMPORTS ? [] : ['--check']),
  ]);
  expect({ status, output: status === 0 ? '' : stdout + stderr }).toEqual({ status: 0, output: '' });
});
