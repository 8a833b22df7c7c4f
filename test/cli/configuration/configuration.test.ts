import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Finding } from '../../../src/check/finding';
import { loadConfiguration } from '../../../src/cli/configuration/configuration';
import { faultyVpc, HARMLESS } from '../fixtures';
import { folderWith, runCli } from '../run-cli';

const FILES = { 'app/a.yaml': faultyVpc('a'), 'app/old/b.yaml': faultyVpc('b'), 'ok.yaml': HARMLESS };

async function check(configuration: string, ...args: string[]) {
  const cwd = folderWith({ ...FILES, 'cdk8s-crossplane.yaml': `version: 1\n${configuration}` });
  const { status, stdout } = await runCli(['check', '.', '--format', 'json', ...args], { cwd });
  return [
    status,
    ...JSON.parse(stdout).findings.map(
      ({ severity, rule, objects }: Finding) => `${severity} ${objects[0]?.name ?? rule}`,
    ),
  ];
}

const acknowledge = (object: string) =>
  `acknowledgements:\n- rule: misspelled-kind\n  object: ${object}\n  reason: our fork\n`;

test.each([
  ['', [1, 'error a', 'error b']],
  ['ignore:\nseverities:\n', [1, 'error a', 'error b']],
  ['severities: { misspelled-kind: warning }', [0, 'warning a', 'warning b']],
  ['severities: { misspelled-kind: off }', [0]],
  ['ignore: [app/old]', [1, 'error a']],
  ['ignore: [./app/old/]', [1, 'error a']],
  ['ignore: ["**/a.yaml"]', [1, 'error b']],
  ['acknowledgements: [{ rule: misspelled-kind, reason: our fork }]', [0]],
  [acknowledge('Vpc/a'), [1, 'error b']],
  [acknowledge('vpc.ec2.aws.m.upbound.io/shop/a'), [1, 'error b']],
  [acknowledge('Vpc/other/a'), [1, 'error a', 'error b', 'warning unused-acknowledgement']],
])('%j', async (configuration, expected) => {
  expect(await check(configuration)).toEqual(expected);
});

test('--strict fails on a warning', async () => {
  expect(await check('severities: { misspelled-kind: warning }', '--strict')).toEqual([1, 'warning a', 'warning b']);
});

test('ignored paths start at the configuration, and hold for a file that is named', async () => {
  const cwd = folderWith({ ...FILES, 'app/ci.yaml': 'version: 1\nignore: [old]' });
  expect((await runCli(['check', 'ok.yaml', 'app/old/b.yaml', '--config', 'app/ci.yaml'], { cwd })).status).toBe(0);
});

test('assumed Guardrails stand in for those that are installed elsewhere', async () => {
  const manifest = `${faultyVpc().replace('Vpc', 'VPC')}  labels:\n    cdk8s-crossplane/must-create: "true"\nspec:\n  forProvider: { region: eu-west-1 }\n`;
  const status = async (guards: string) => {
    const cwd = folderWith({ 'cdk8s-crossplane.yaml': `version: 1\nassumeGuardrails: [${guards}]` });
    return (await runCli(['check', '-', '--strict'], { cwd, stdin: manifest })).status;
  };
  expect([await status('namespace'), await status('must-create')]).toEqual([1, 0]);
});

const load = (text: string) => loadConfiguration(join(folderWith({ 'c.yaml': text }), 'c.yaml'));

test('the example in the manual is valid', () => {
  const example = /```yaml\n(version:[^]*?)```/.exec(
    readFileSync(join(__dirname, '../../../docs/check.md'), 'utf8'),
  )![1];
  expect(load(example).assumedGuards).toEqual(['must-create', 'namespace', 'credentials']);
});

test('the version may be in quotes', () => {
  expect(load('version: "1"\nassumeGuardrails: [namespace]').assumedGuards).toEqual(['namespace']);
});

test('approvals keep their place', () => {
  expect(load('version: 1\napprovals:\n  - object: Bucket/old\n    reason: emptied').approvals).toMatchObject([
    { object: 'Bucket/old', reason: 'emptied', source: expect.stringMatching(/c\.yaml:3$/) },
  ]);
});

test.each([
  ['ignore: []', 'c.yaml:1: the configuration has no format version; add the line "version: 1"'],
  ['version: 2\nnovelty: 1', 'c.yaml:1: this release reads version 1 of the configuration, not 2'],
  ['- a', 'c.yaml:1: the configuration must be a mapping'],
  ['version: 1\n---\nignore: []', 'c.yaml:2: the configuration must be one YAML document'],
  ['version: 1\nacknowledgments: []', 'c.yaml:2: unknown key "acknowledgments"; did you mean acknowledgements?'],
  [
    'version: 1\nseverities:\n  unknown-feild: note',
    'c.yaml:3: there is no rule "unknown-feild"; did you mean unknown-field?',
  ],
  [
    'version: 1\nseverities:\n  unknown-field: warn',
    'c.yaml:3: severities.unknown-field cannot be "warn"; choose from error, warning, note, off',
  ],
  ['version: 1\nignore: old', 'c.yaml:2: ignore must be a list'],
  ['version: 1\nignore: ["!old"]', 'c.yaml:2: "!old" would leave out everything else'],
  ['version: 1\nassumeGuardrails: [mustCreate]', 'did you mean must-create?'],
  ['version: 1\nacknowledgements:\n- rule: unknown-field', 'c.yaml:3: acknowledgements[0].reason is required'],
  [`version: 1\n${acknowledge('')}`, 'c.yaml:4: acknowledgements[0].object is required'],
  [`version: 1\n${acknowledge('receipts')}`, 'c.yaml:4: "receipts" does not name an object'],
  ['version: 1\napprovals:\n- object: Bucket/a\n  reason: " "', 'c.yaml:4: approvals[0].reason is required'],
  ['version:', 'c.yaml:1: the configuration has no format version'],
  ['verison: 1', 'c.yaml:1: unknown key "verison"; did you mean version?'],
  ['version: 1\nseverities: [a]', 'c.yaml:2: severities must be a mapping'],
  ['version: 1\nseverities:\n  a/b: true', 'c.yaml:3: severities.a/b cannot be true; choose from error,'],
  ['version: 1\nignore:\n- a\n- 2024', 'c.yaml:4: ignore[1] must be text; put it in quotes'],
  ['version: 1\napprovals:\n- {reason: a}', 'c.yaml:3: approvals[0].object is required'],
  [
    'version: 1\napprovals:\n- {unit: dev, reason: a}',
    'c.yaml:3: approvals[0].object is required; to approve a whole unit',
  ],
  [
    'version: 1\napprovals:\n- {destroys: 2, reason: a}',
    'c.yaml:3: approvals[0].object is required; to approve a whole unit',
  ],
  ['version: 1\napprovals:\n- {unit: dev, destroys: 0, reason: a}', 'c.yaml:3: approvals[0].destroys must be >= 1'],
  [
    'version: 1\napprovals:\n- {object: A/b, destroys: 2, reason: a}',
    'c.yaml:3: approvals[0].destroys is for a whole unit',
  ],
  [
    'version: 1\napprovals:\n- {object: A/b@dev, reason: a}',
    'c.yaml:3: "A/b@dev" does not name an object; write what follows the @ under unit',
  ],
  ['version: 1\napprovals:\n- Bucket/a', 'c.yaml:3: approvals[0] must be a mapping'],
  ['version: 1\napprovals:\n- object: Bucket/a\n  raeson: b', 'c.yaml:4: unknown key "raeson"; did you mean reason?'],
  ['version: 1\napprovals:\n- {object: a/b/c/d, reason: e}', 'c.yaml:3: "a/b/c/d" does not name an object'],
])('refuses %j', (text, message) => {
  expect(() => load(text)).toThrow(message);
});
