import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bucket, KEEP } from '../../fixtures';
import { yamlOf } from '../fixtures';
import { folderWith, runCli } from '../run-cli';

const BIN = join(__dirname, '../../../lib/cli/bin.js');
const CHECK = `check(context) {
  for (const subject of context.objects.filter((each) => each.deletesExternalResource)) {
    context.report({ objects: [subject], message: subject.name + ' can be deleted', fix: 'orphan it' });
  }
}`;
const RULE = `{ id: 'keep-buckets', severity: 'error', ${CHECK} }`;
const CLASS = `class { id = 'keep-buckets'; severity = 'error'; ${CHECK} }`;
const MANIFESTS = {
  'old.yaml': yamlOf(bucket('old'), bucket('kept', { managementPolicies: KEEP })),
  'new.yaml': yamlOf(bucket('old'), bucket('kept', { managementPolicies: KEEP }), bucket('fresh')),
};

const run = (files, ...args: string[]) =>
  runCli([...args, '--format=json'], { cwd: folderWith({ ...MANIFESTS, ...files }) });
const ownFindings = ({ stdout }) =>
  JSON.parse(stdout)
    .findings.filter(({ rule }) => rule === 'keep-buckets')
    .map(({ severity, message, objects: [{ file }] }) => `${severity} ${file}: ${message}`);

test.each([
  ['as the module', `module.exports = ${RULE};`],
  ['by name', `exports.rule = ${RULE}; exports.LIMIT = 3;`],
  ['in a list', `module.exports = [${RULE}];`],
  ['as a class', `exports.KeepBuckets = ${CLASS};`],
  ['twice', `exports.rule = ${RULE}; exports.default = [exports.rule];`],
])('check runs a rule that is exported %s', async (_, code) => {
  const result = await run({ 'rules.js': code }, 'check', 'old.yaml', '--rules', 'rules.js');
  expect([result.status, ...ownFindings(result)]).toEqual([1, 'error old.yaml: old can be deleted']);
});

test('plan reports what the change brings', async () => {
  const result = await run(
    { 'rules.js': `module.exports = ${RULE};` },
    'plan',
    'old.yaml',
    'new.yaml',
    '--rules=rules.js',
  );
  expect([result.status, ...ownFindings(result)]).toEqual([1, 'error new.yaml: fresh can be deleted']);
});

test.each([
  ['an ES module', 'rules.mjs', 'rules.mjs', `export default ${RULE};`],
  ['a package', '@acme/rules', 'node_modules/@acme/rules/index.js', `module.exports = ${RULE};`],
])('the built command loads %s, and does not load cdk8s', (_, name, file, code) => {
  const spy = "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')));";
  const cwd = folderWith({ ...MANIFESTS, [file]: code, 'spy.js': spy });
  const args = ['--require', './spy.js', BIN, 'check', 'old.yaml', '--format=json', '--rules', name];
  const result = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  expect(ownFindings(result)).toEqual(['error old.yaml: old can be deleted']);
  expect(result.stderr).toContain(join('bundles', 'check.js'));
  expect(result.stderr).not.toMatch(/node_modules[\\/](cdk8s|constructs)[\\/]/);
});

describe('the configuration', () => {
  const settings = 'version: 1\nseverities: {keep-buckets: warning}\n';

  test('sets the severity of a loaded rule, and acknowledges its findings', async () => {
    const acknowledgement = 'acknowledgements: [{rule: keep-buckets, object: Bucket/old, reason: scratch}]';
    const files = { 'rules.js': `module.exports = ${RULE};`, 'cdk8s-crossplane.yaml': settings + acknowledgement };
    expect(ownFindings(await run(files, 'check', 'new.yaml', '--rules=rules.js'))).toEqual([
      'warning new.yaml: fresh can be deleted',
    ]);
  });

  test('may name a rule that is not loaded only if it lists the id', async () => {
    expect(await run({ 'cdk8s-crossplane.yaml': settings }, 'check', 'old.yaml')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('list its id under customRules'),
    });
    const listing = { 'cdk8s-crossplane.yaml': `${settings}customRules: [keep-buckets]` };
    expect((await run(listing, 'check', 'old.yaml')).status).toBe(0);
  });

  test.each(['rules: [./rules.js]', 'customRules: [./rules.js]'])('loads nothing with %s', async (setting) => {
    const cwd = folderWith({
      ...MANIFESTS,
      'rules.js': `require('fs').writeFileSync(__dirname + '/ran', ''); module.exports = ${RULE};`,
      'cdk8s-crossplane.yaml': `version: 1\n${setting}`,
    });
    await runCli(['check', '.'], { cwd });
    await runCli(['plan', 'old.yaml', 'new.yaml'], { cwd });
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
    await runCli(['check', '.', '--rules=rules.js'], { cwd });
    expect(existsSync(join(cwd, 'ran'))).toBe(true);
  });
});

test.each([
  ['throw new Error("oops");', 'cannot load it: oops'],
  ['exports.LIMIT = 3;', 'it exports no rule'],
  [`module.exports = { ...${RULE}, id: 'Keep' };`, '"Keep" cannot be a rule id'],
  [
    `module.exports = { ...${RULE}, id: 'unapproved-destruction' };`,
    'another rule has the id "unapproved-destruction"',
  ],
  [`module.exports = [${RULE}, ${RULE}];`, 'another rule has the id "keep-buckets"'],
  [`module.exports = { ...${RULE}, severity: 'fatal' };`, '"fatal" is not a valid severity'],
  ['module.exports = class { constructor({ limit }) {} check() {} };', 'a class cannot be made without arguments'],
])('a module is refused: %#', async (code, message) => {
  expect(await run({ 'rules.js': code }, 'check', 'old.yaml', '--rules=rules.js')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`--rules rules.js: ${message}`),
  });
});

test.each([
  'check() { throw new Error("oops"); }',
  'async check() {}',
  'check(context) { context.report({ objects: context.objects, message: "no fix" }); }',
])('a faulty rule fails the run: %s', async (method) => {
  const files = { 'rules.js': `module.exports = { id: 'faulty', severity: 'note', ${method} };` };
  const { status, stdout } = await run(files, 'check', 'old.yaml', '--rules=rules.js');
  expect([status, JSON.parse(stdout).findings[0].rule]).toEqual([1, 'rule-failed']);
});
