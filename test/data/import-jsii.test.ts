import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath } from './real-crds';
import { folderWith, runCli } from '../cli/run-cli';

test('jsii accepts what is generated from real CRDs', async () => {
  const aws = readdirSync(dataPath('crds', 'aws')).filter((file) =>
    /^(s3\.|cloudtrail\.)?aws\.m\.|^ec2\.aws\.m\..*_instances\./.test(file),
  );
  const sources = [
    ...aws.map((file) => dataPath('crds', 'aws', file)),
    ...['helm', 'kubernetes', 'sql'].map((name) => dataPath('crds', name)),
  ];
  const output = join(folderWith({}), 'imports');
  expect(await runCli(['import', ...sources, '--language', 'python', '--output', output])).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(readdirSync(output)).toEqual(
    expect.arrayContaining(['aws_m_upbound_io', 'ec2_aws_m_upbound_io', 's3_aws_m_upbound_io', 'helm_crossplane_io']),
  );
});
