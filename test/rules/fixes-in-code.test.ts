import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject } from 'cdk8s';
import { Checks, ManagedResource, ManagementPolicy } from '../../src';
import { runChecks } from '../../src/check/run-checks';
import { readTexts } from '../../src/input/reader';
import { Model } from '../../src/model/model';
import { SYNTH_RULES } from '../../src/rules/at-synth';
import { platform, role } from '../compositions/fixtures';

const YAML_WORDS =
  /managementPolicies|deletionPolicy|providerConfigRef|crossplane.io\/(paused|external-name)|in YAML|quotes|to the input|--crds|scope: Cluster|readinessChecks|functionRef|defaultCompositionRef|\[Observe/;
/** What these rules find can be written only by a JSON patch or in `spec`, which use the names of the YAML. */
const ABOUT_RAW_FIELDS = ['orphan-overridden', 'invalid-config-reference'];

/** The findings for the wrong example on a rule's page, with the marks that our constructs would have left on it. */
function fixesOf(id) {
  const page = readFileSync(join(__dirname, '../../docs/rules', `${id}.md`), 'utf8');
  const [, text] = /\n## Wrong\n[^]*?```yaml\n([^]*?)```/.exec(page)!;
  const documents = JSON.parse(JSON.stringify(readTexts([{ file: 'page.yaml', text }]).documents));
  for (const { metadata, kind } of documents.map(({ manifest }) => manifest)) {
    metadata.labels = { 'cdk8s-crossplane/provider-config': 'default', ...metadata.labels };
    if (kind === 'Composition') {
      metadata.annotations = { 'cdk8s-crossplane/samples': 'always' };
    }
  }
  return runChecks(new Model(documents), {}, SYNTH_RULES).findings.flatMap(({ rule, fix }) => (rule === id ? fix : []));
}

test.each(SYNTH_RULES.filter(({ id }) => !ABOUT_RAW_FIELDS.includes(id)))('the fix of $id has no YAML', ({ id }) => {
  const fixes = fixesOf(id);
  expect(fixes).not.toEqual([]);
  expect(fixes.filter((fix) => YAML_WORDS.test(fix))).toEqual([]);
});

const fixesIn = (app) =>
  Checks.of(app)
    .findings()
    .flatMap(({ severity, fix }) => (severity === 'note' ? [] : fix));

test('a fix names the props of a ManagedResource, also in a Composition', () => {
  const { app, aws, orders } = platform();
  role(aws, 'worker');
  new ManagedResource(orders, 'network', {
    apiVersion: 'ec2.aws.m.upbound.io/v1beta1',
    kind: 'VPC',
    forProvider: { region: 'eu-west-1' },
    managementPolicy: ManagementPolicy.full({ orphan: true, lateInitialize: false }),
  });
  expect(fixesIn(app).sort()).toEqual([
    'set it, or give the resource managementPolicy: ManagementPolicy.observeOnly()',
    'set managementPolicy: ManagementPolicy.full({ orphan: true })',
  ]);
});

test('a plain ApiObject has the fields of the YAML, so its fix names those', () => {
  const { app, orders } = platform();
  new ApiObject(orders, 'network', {
    apiVersion: 'ec2.aws.m.upbound.io/v1beta1',
    kind: 'VPC',
    spec: { forProvider: { region: 'eu-west-1' }, managementPolicies: ['Observe', 'Create', 'Update'] },
  });
  expect(fixesIn(app)).toEqual(['write managementPolicies: [Observe, Create, Update, LateInitialize]']);
});
