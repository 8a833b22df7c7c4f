import { runCli } from '../run-cli';

test.each([
  ['Instance.rds', '# Instance.rds.aws.m.upbound.io\n'],
  ['rds.aws.upbound.io/v1beta3/Instance', '# Instance.rds.aws.upbound.io\n'],
  ['instance.rds.aws.upbound.io', 'v1beta1 (deprecated)'],
  ['Instance.rds', '- dbName: Cannot be changed after creation.\n'],
  [
    'Instance.rds',
    '- If skipFinalSnapshot is false (the default), the delete is refused, unless finalSnapshotIdentifier is set.\n',
  ],
  ['Record.route53', '- They have the same account, zoneId, name, type and setIdentifier.\n'],
  ['QueuePolicy', '- QueuePolicy also writes policy of Queue.\n'],
  ['Release.helm', 'As of provider-helm v1.4.0, it is namespaced.'],
])('%s says %j', async (name, text) => {
  expect(await runCli(['explain', name])).toEqual({ status: 0, stdout: expect.stringContaining(text), stderr: '' });
});

test.each([
  ['Bucket', 'Bucket.storage.gcp.m.upbound.io'],
  ['QueuePolcy', 'did you mean QueuePolicy?'],
  ['Widget.example.org', 'no built-in provider has the kind'],
])('%s names no one kind', async (name, advice) => {
  expect(await runCli(['explain', name])).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(advice) });
});
