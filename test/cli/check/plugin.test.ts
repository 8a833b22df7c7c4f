import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dump } from 'js-yaml';
import { bucket, namespace } from '../../fixtures';
import { faultyVpc, HARMLESS } from '../fixtures';
import { folderWith, runCli } from '../run-cli';

const ROOT = join(__dirname, '../../..');
const CDK8S = join(dirname(require.resolve('cdk8s-cli/package.json')), 'bin/cdk8s');
const APP = `const { App, Chart, Include } = require(${JSON.stringify(require.resolve('cdk8s'))});
const app = new App();
new Include(new Chart(app, 'shop'), 'manifests', { url: 'manifests.yaml' });
app.synth();`;

/** Runs the real `cdk8s synth` on an app that knows nothing of this library. */
function synth(manifests: string, properties: object = {}) {
  const validations = [
    { package: './node_modules/cdk8s-crossplane', class: 'CheckPlugin', version: '0.0.0', properties },
  ];
  const cwd = folderWith({
    'cdk8s.yaml': dump({ language: 'typescript', app: 'node main.js', validations }),
    'main.js': APP,
    'manifests.yaml': manifests,
    'lenient.yaml': 'version: 1\nseverities: { misspelled-kind: warning }',
  });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/cdk8s-crossplane'), 'junction');
  const args = [CDK8S, 'synth', '--no-check-upgrade', '--validation-reports-output-file', 'report.json'];
  const { status, stdout } = spawnSync(process.execPath, args, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, HOME: cwd },
  });
  return {
    status,
    stdout,
    violations: JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8')).reports[0].violations,
  };
}

test('an error fails the synth', () => {
  expect(synth(`${HARMLESS}---\n${faultyVpc()}`)).toMatchObject({
    status: 2,
    violations: [
      {
        ruleName: 'misspelled-kind',
        fix: 'write kind: VPC',
        violatingConstructs: [{ resourceName: 'Vpc/main', locations: ['dist/shop.k8s.yaml:7'] }],
      },
    ],
  });
});

test('a warning is shown, and fails only a strict run', () => {
  expect(synth(faultyVpc(), { config: 'lenient.yaml' })).toEqual({
    status: 0,
    stdout: expect.stringContaining('warning[misspelled-kind]'),
    violations: [],
  });
  expect(synth(faultyVpc(), { config: 'lenient.yaml', strict: true })).toMatchObject({
    status: 2,
    violations: [{ ruleName: 'misspelled-kind' }],
  });
});

test('a check that could not run is a failure', () => {
  expect(synth(HARMLESS, { crds: ['nowhere'] })).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('error: cannot read nowhere'),
  });
});

test('an unordered Namespace fails the synth, and is only a warning for check', async () => {
  const manifests = [namespace('shop'), bucket('shop/logs')].map((manifest) => dump(manifest)).join('---\n');
  expect(synth(manifests)).toMatchObject({ status: 2, violations: [{ ruleName: 'namespace-deadlock' }] });
  expect(await runCli(['check', '-'], { stdin: manifests })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('warning[namespace-deadlock]'),
  });
});
