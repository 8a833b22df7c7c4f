// A CI log obeys a line such as `::error::`, and a terminal obeys an escape sequence. Users' text must yield neither.
import { folderWith, NO_PROGRAMS, runCli } from './run-cli';
import { bucket, config, fromSecret, managed, namespace, object, secret, usage, end } from '../fixtures';

const FORGED = 'x\n::forged::\r::forged::\u2028::forged::\u001b[31m';

function expectOnlyText({ stdout, stderr }) {
  const output = stdout + stderr;
  expect(output).toContain('forged');
  expect(output).not.toMatch(/^\s*::forged/m);
  expect(output).not.toMatch(/[\r\u001b\u2028]/);
}

const external = { annotations: { 'crossplane.io/external-name': FORGED } };
const database = (name, forProvider) =>
  managed('rds.aws.upbound.io/Instance', name, { ...external, spec: { forProvider } });
const used = bucket(`used${FORGED}`);
const BEFORE = [
  bucket('old', external),
  bucket(`removed${FORGED}`),
  database('db', { storageEncrypted: false, tags: { [FORGED]: 'a' } }),
  namespace(FORGED),
  secret(`${FORGED}/login`),
  config(`config${FORGED}`, fromSecret(`${FORGED}/login`)),
  used,
  usage(`${FORGED}/usage`, { of: end(used), reason: FORGED }),
];
const AFTER = [
  bucket('new', external),
  bucket('rival', external),
  database('db', { storageEncrypted: true, [FORGED]: 1, tags: { [FORGED]: FORGED } }),
  bucket('user', { spec: { providerConfigRef: { name: `config${FORGED}` }, managementPolicies: [FORGED] } }),
  object('s3.aws.upbound.io/v1beta1', `Bucket${FORGED}`, 'kind'),
  object(`s3.aws.upbound.io/${FORGED}`, 'Bucket', 'version'),
];
const cwd = folderWith({
  [`before/${FORGED}.json`]: JSON.stringify(BEFORE),
  [`after/${FORGED}.json`]: JSON.stringify(AFTER),
  [`after/part${FORGED}.yaml`]: 'kind: Bucket\nmetadata: {name: a}',
  [`broken/${FORGED}.yaml`]: 'apiVersion: v1\nkind: [',
  [`empty/${FORGED}.yaml`]: 'kind: Bucket\nmetadata: {name: a}',
  'configuration.json': JSON.stringify({ version: 1, severities: { [FORGED]: 'off' } }),
});

test.each([
  ...['text', 'markdown', 'github'].flatMap((format) => [
    `check before after --format ${format}`,
    `plan before after --format ${format}`,
    `plan after before --format ${format}`,
  ]),
  ...['text', 'dot', 'mermaid'].map((format) => `graph before after --format ${format}`),
  'check broken',
  'check empty',
  'plan before broken',
  'check before --config configuration.json',
  'check FORGED',
  'render before --unit FORGED',
  'check before --format FORGED',
  'check before --FORGED',
  'graph before --users-of Bucket/FORGED',
  'explain FORGED',
  'import FORGED',
])('%s', async (command) => {
  const args = command.split(' ').map((word) => word.replace('FORGED', FORGED));
  expectOnlyText(await runCli(args, { cwd, path: NO_PROGRAMS }));
});

test('a fix keeps its own lines, and shows a line break of a name as \\n', async () => {
  const { stdout } = await runCli(['plan', 'before', 'after'], { cwd, path: NO_PROGRAMS });
  expect(stdout).toMatch(/before the next:\n +1\. /);
  expect(stdout).toContain('crossplane.io/external-name: x\\n::forged::');
});
