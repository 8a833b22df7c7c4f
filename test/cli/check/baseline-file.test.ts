import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { baselineOf as baselineEntries } from '../../../src/check/baseline';
import { bucket, namespace, object } from '../../fixtures';
import { faultyVpc, HARMLESS, yamlOf } from '../fixtures';
import { folderWith, runCli } from '../run-cli';

const FLAGS = ['check', '.', '--baseline', 'baseline.json'];

async function baselineOf(files): Promise<string> {
  const cwd = folderWith(files);
  expect((await runCli(['check', '.', '--strict'], { cwd })).status).toBe(1);
  expect((await runCli([...FLAGS, '--update-baseline', '--strict'], { cwd })).status).toBe(0);
  return readFileSync(join(cwd, 'baseline.json'), 'utf8');
}

async function check(old, now, ...flags: string[]) {
  const cwd = folderWith({ ...now, 'baseline.json': await baselineOf(old) });
  return runCli([...FLAGS, '--strict', ...flags], { cwd });
}

async function newFindings(old, now) {
  return JSON.parse((await check(old, now, '--format=json')).stdout)
    .findings.filter(({ severity }) => severity !== 'note')
    .map(({ rule, objects }) => `${rule} ${objects[0]?.file} ${objects[0]?.name}`);
}

const owner = (name) => yamlOf(bucket(name, { externalName: 'shared' }));
const policies = (...managementPolicies) => ({ 'a.yaml': yamlOf(bucket('a', { managementPolicies })) });
const inNamespace = (...names) => ({ 'a.yaml': yamlOf(namespace('n'), ...names.map((name) => bucket(`n/${name}`))) });

describe('an old finding stays old', () => {
  test.each([
    ['on another line', { 'a.yaml': faultyVpc() }, { 'a.yaml': `${HARMLESS}---\n${faultyVpc()}` }],
    ['in another file', { 'a.yaml': faultyVpc() }, { 'network/vpc.yml': faultyVpc() }],
    ['in a renamed unit', { 'envs/prod/a.yaml': faultyVpc() }, { 'clusters/prod/b.yaml': faultyVpc() }],
    [
      'with its objects in another order',
      { 'a.yaml': owner('a'), 'b.yaml': owner('b') },
      { 'z.yaml': owner('a'), 'b.yaml': owner('b') },
    ],
    [
      'with both copies of an object moved',
      { 'a.yaml': owner('a'), 'b.yaml': yamlOf(bucket('a')) },
      { 'z.yaml': `\n\n${owner('a')}`, 'y.yaml': yamlOf(bucket('a')) },
    ],
    ['with fewer objects', inNamespace('a', 'b'), inNamespace('b')],
  ])('%s', async (_, old, now) => {
    expect(await newFindings(old, now)).toEqual([]);
  });
});

describe('a finding is new', () => {
  const dev = { 'envs/dev/a.yaml': faultyVpc() };

  test.each([
    ['on another object', { 'a.yaml': faultyVpc() }, { 'a.yaml': faultyVpc('b') }, 'misspelled-kind a.yaml b'],
    ['in prod too', dev, { ...dev, 'envs/prod/a.yaml': faultyVpc() }, 'misspelled-kind envs/prod/a.yaml main'],
    ['in prod instead', dev, { 'envs/prod/a.yaml': faultyVpc() }, 'misspelled-kind envs/prod/a.yaml main'],
    [
      'as another fault under the same rule',
      policies('Observe', 'Destroy'),
      policies('Observe', 'Remove'),
      'unknown-management-action a.yaml a',
    ],
    ['with a further object', inNamespace('a'), inNamespace('a', 'b'), 'namespace-deadlock a.yaml n'],
    [
      'once it is graver',
      { 'a.yaml': faultyVpc(), 'cdk8s-crossplane.yaml': 'version: 1\nseverities: {misspelled-kind: warning}' },
      { 'a.yaml': faultyVpc() },
      'misspelled-kind a.yaml main',
    ],
  ])('%s', async (_, old, now, expected) => {
    expect(await newFindings(old, now)).toContain(expected);
  });
});

describe('with Applications', () => {
  const application = (name) =>
    object('argoproj.io/v1alpha1', 'Application', `argocd/${name}`, {
      spec: { source: { repoURL: 'https://example.org/infra.git', path: 'base' }, destination: { name } },
    });
  const deliveredTo = (...names) => ({ 'base/a.yaml': faultyVpc(), 'apps/a.yaml': yamlOf(...names.map(application)) });

  test('one line that goes to two clusters is two findings', async () => {
    expect(JSON.parse(await baselineOf(deliveredTo('dev', 'prod'))).findings).toMatchObject([
      { unit: 'Application/dev' },
      { unit: 'Application/prod' },
    ]);
    expect(await newFindings(deliveredTo('prod'), deliveredTo('prod', 'dev'))).toHaveLength(1);
  });

  test('the baseline is not taken for manifests that nothing delivers', async () => {
    const { stdout } = await check(deliveredTo('dev'), deliveredTo('dev'), '--format=json');
    expect(JSON.parse(stdout).unseen).toEqual([]);
  });
});

test('the file does not change when manifests move', async () => {
  const written = await baselineOf({ 'a.yaml': faultyVpc('a'), 'b.yaml': faultyVpc('b') });
  expect(await baselineOf({ 'x/z.yaml': `${faultyVpc('b')}---\n${faultyVpc('a')}` })).toBe(written);
  expect(JSON.parse(written)).toMatchObject({
    version: 1,
    findings: ['a', 'b'].map((name) => ({
      rule: 'misspelled-kind',
      objects: [`Vpc.ec2.aws.m.upbound.io/shop/${name}`],
    })),
  });
});

test('the report counts old and fixed findings, and SARIF has neither', async () => {
  const [old, now] = [{ 'a.yaml': faultyVpc('a'), 'b.yaml': faultyVpc('b') }, { 'a.yaml': faultyVpc('a') }];
  const { status, stdout } = await check(old, now);
  expect(status).toBe(0);
  expect(stdout).toContain('1 in the baseline');
  expect(stdout).toContain('Fixed since baseline.json was written: 1 finding.');
  expect((await check(old, now, '--format=sarif')).stdout).not.toContain('misspelled-kind');
});

test.each(['text', 'markdown', 'github'])('an old finding that can destroy stays in sight in %s', async (format) => {
  const files = { 'a.yaml': owner('a'), 'b.yaml': owner('b') };
  expect(await check(files, files, `--format=${format}`)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/In the baseline, and can still destroy a resource: .*two-owners/),
  });
});

test('the configuration names the baseline, and no entry lets plan destroy', async () => {
  const cwd = folderWith({
    'ci/gate.yaml': 'version: 1\nbaseline: known.json',
    'before/a.yaml': `${faultyVpc()}---\n${yamlOf(bucket('logs'))}`,
    'after/a.yaml': faultyVpc(),
  });
  const run = (...args) => runCli([...args, '--config=ci/gate.yaml', '--format=json'], { cwd });
  await run('check', 'before', '--update-baseline');
  expect(readdirSync(join(cwd, 'ci'))).toEqual(['gate.yaml', 'known.json']);
  expect((await run('check', 'after')).status).toBe(0);

  const [destruction] = JSON.parse((await run('plan', 'before', 'after')).stdout).findings;
  writeFileSync(
    join(cwd, 'ci/known.json'),
    JSON.stringify({ version: 1, findings: baselineEntries([destruction], []) }),
  );
  expect(JSON.parse((await run('plan', 'before', 'after')).stdout).findings).toContainEqual(
    expect.objectContaining({ rule: 'unapproved-destruction', severity: 'error' }),
  );
});

test('a rule that fails is never old', async () => {
  const cwd = folderWith({
    'a.yaml': HARMLESS,
    'rule.js': "module.exports = { id: 'broken', severity: 'error', check() { throw new Error('oops'); } };",
  });
  expect((await runCli([...FLAGS, '--update-baseline', '--rules=rule.js'], { cwd })).status).toBe(1);
});

test('a baseline saved with a byte order mark and CRLF is read', async () => {
  const files = { 'a.yaml': faultyVpc() };
  const cwd = folderWith({ ...files, 'baseline.json': `\ufeff${(await baselineOf(files)).replaceAll('\n', '\r\n')}` });
  expect((await runCli(FLAGS, { cwd })).status).toBe(0);
});

test.each([
  [['--baseline=absent.json'], 'there is no baseline absent.json'],
  [['--update-baseline'], 'needs a file'],
  [['--baseline=merged.txt'], 'it has a merge conflict'],
  [['--baseline=later.json'], 'version must be equal to constant'],
  [['--baseline=a.yaml', '--update-baseline'], 'a.yaml is not a baseline'],
  [['--baseline=no/folder.json', '--update-baseline'], 'cannot write the baseline no/folder.json'],
])('%j is refused, and no file is lost', async (flags, message) => {
  const cwd = folderWith({
    'a.yaml': HARMLESS,
    'merged.txt': '{\n<<<<<<< HEAD\n',
    'later.json': '{"version":2,"findings":[]}',
  });
  expect(await runCli(['check', 'a.yaml', ...flags], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readFileSync(join(cwd, 'a.yaml'), 'utf8')).toBe(HARMLESS);
});

test.each([
  ['old, if another version wrote the baseline', { writtenBy: '0.9.0' }, 0],
  ['new, if this version did', {}, 1],
])('a finding in other words is %s', async (_, stamp, status) => {
  const files = { 'a.yaml': faultyVpc() };
  const written = JSON.parse(await baselineOf(files));
  const findings = written.findings.map((entry) => ({ ...entry, message: 'in the words of that day' }));
  const cwd = folderWith({ ...files, 'baseline.json': JSON.stringify({ ...written, ...stamp, findings }) });
  expect((await runCli([...FLAGS, '--strict'], { cwd })).status).toBe(status);
});
