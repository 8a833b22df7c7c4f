import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath } from './real-crds';
import { runCli } from '../cli/run-cli';

const KINDS = {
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
test("the example's imports are not stale", async () => {
  const files = readdirSync(dataPath('crds', 'aws')).filter((file) =>
    Object.keys(KINDS).some((service) => file.startsWith(`${service}.aws.m.`)),
  );
  const kinds = Object.entries(KINDS).flatMap(([service, names]) => names.map((name) => `${name}.${service}`));
  const { status, stdout, stderr } = await runCli([
    'import',
    ...files.map((file) => dataPath('crds', 'aws', file)),
    '--kind',
    kinds.join(','),
    '--no-descriptions',
    '--output',
    join(__dirname, '../../examples/aws/imports'),
    ...(process.env.UPDATE_IMPORTS ? [] : ['--check']),
  ]);
  expect({ status, output: status === 0 ? '' : stdout + stderr }).toEqual({ status: 0, output: '' });
});
