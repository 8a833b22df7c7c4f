import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, App, Chart, Yaml } from 'cdk8s';
import { folderWith, runCli } from './run-cli';
import { Checks, ManagedResource, ManagementPolicy, Severity } from '../../src';
import { Finding } from '../../src/check/finding';
import { objectOf } from '../../src/model/classify';
import { RULES } from '../../src/rules';
import { fixInCode } from '../../src/rules/fixes-in-code';
import { fixText } from '../../src/rules/rule';

beforeAll(() => jest.spyOn(console, 'warn').mockImplementation());

function essence(findings: readonly Pick<Finding, 'rule' | 'message' | 'fix' | 'objects'>[]) {
  return findings
    .map((finding) => {
      const { rule, severity, outcome, message, fix, objects } = finding as Finding;
      // At synth alone, the app can say where its Guardrails are, so silence about them is an error there.
      // So is an unordered Namespace, which an app can put right in one line.
      const grade = ['must-create-unenforced', 'namespace-deadlock'].includes(rule) ? undefined : severity;
      return JSON.stringify([
        rule,
        grade,
        outcome,
        message,
        fix,
        objects.map(({ kind, namespace, name }) => [kind, namespace, name]).sort(),
      ]);
    })
    .sort();
}

/** A synth gives the same fix, in the words of the library. */
const wordedForCode = (objects) => (finding) => ({
  ...finding,
  fix: fixText(fixInCode({ ...finding, objects, fix: finding.fix.split('\n') })),
});

async function checkOutputOf(app: App, constructs: ManagedResource[] = []) {
  app.synth();
  const { findings, acknowledged } = JSON.parse((await runCli(['check', app.outdir, '--format', 'json'])).stdout);
  const reword = wordedForCode(constructs.map((construct) => objectOf(construct.toJson())));
  return { findings: findings.map(reword), acknowledged: acknowledged.map(reword) };
}

const examples = RULES.map(({ id }) => [id, join(__dirname, '../../docs/rules', `${id}.md`)]);

test.each(examples)('on the wrong example of %s', async (id, page) => {
  const folder = folderWith({ 'wrong.yaml': /## Wrong[^]*?```yaml\n([^]*?)```/.exec(readFileSync(page, 'utf8'))![1] });
  const app = new App({ outdir: join(folder, 'dist') });
  const chart = new Chart(app, 'chart');
  Yaml.load(join(folder, 'wrong.yaml')).forEach((manifest, index) => new ApiObject(chart, `object-${index}`, manifest));
  const atSynth = Checks.of(app).findings();
  expect(atSynth.map(({ rule }) => rule)).toContain(id);

  // An error would stop the synth. Its acknowledgement has to reach the command line through the YAML.
  for (const rule of new Set(atSynth.map((finding) => finding.rule))) {
    Checks.of(app).acknowledge({ rule, reason: 'on purpose' });
  }
  const { findings, acknowledged } = await checkOutputOf(app);
  expect(findings).toEqual([]);
  expect(essence(acknowledged)).toEqual(essence(atSynth));
});

test('on constructs in several charts, with a changed severity', async () => {
  const app = new App({ outdir: folderWith({}) });
  const bucket = { apiVersion: 's3.aws.m.upbound.io/v1beta1', kind: 'Bucket', forProvider: { region: 'eu-west-1' } };
  const buckets = ['orders', 'billing'].map(
    (namespace) =>
      new ManagedResource(new Chart(app, namespace, { namespace }), 'receipts', {
        ...bucket,
        managementPolicy: ManagementPolicy.full(),
      }),
  );
  Checks.of(app).changeSeverity('two-owners', Severity.WARNING);
  const atSynth = Checks.of(app).findings();
  expect(atSynth).toContainEqual(expect.objectContaining({ rule: 'two-owners', severity: 'warning' }));
  expect(essence((await checkOutputOf(app, buckets)).findings)).toEqual(essence(atSynth));
});
