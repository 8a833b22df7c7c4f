// Changes to a chart or its release that the rendered objects do not show.
import { plan } from './harness';
import { bucket } from '../fixtures';
import { application, helmRelease, yaml } from '../input/repositories';

const chart = (fields = {}) => ({
  'stores/Chart.yaml': { apiVersion: 'v2', name: 'stores', version: '1.0.0', ...fields },
});
const CHART = {
  ...chart(),
  'stores/values.yaml': { logs: false },
  'stores/templates/a.yaml': bucket('a'),
  'stores/templates/logs.yaml': `{{- if .Values.logs }}\n${yaml(bucket('logs'))}{{- end }}\n`,
};
const APP = { 'apps/stores.yaml': application('stores', 'stores') };
const release = (spec = {}) => ({ 'flux/stores.yaml': helmRelease('stores', './stores', spec) });

describe('a HelmRelease', () => {
  test.each<[string, object]>([
    ['release name', release({ releaseName: 'other' })],
    ['target namespace', release({ releaseName: 'stores', targetNamespace: 'other' })],
    ['storage namespace', release({ storageNamespace: 'other' })],
    ['chart name', chart({ name: 'other' })],
  ])('is uninstalled when its %s changes', async (_, edits) => {
    const { rules, findings } = await plan({ ...CHART, ...release() }, edits);
    expect(rules).toEqual(['error unapproved-destruction']);
    expect(findings[0].message).toContain('so Flux uninstalls it and deletes Bucket a');
  });

  test('stays when its defaults are spelled out', async () => {
    const edits = release({ releaseName: 'stores', targetNamespace: 'flux-system', storageNamespace: 'flux-system' });
    expect((await plan({ ...CHART, ...release() }, edits)).rules).toEqual([]);
  });

  test('leaves what Helm is told to keep', async () => {
    const kept: any = bucket('a');
    kept.metadata.annotations = { 'helm.sh/resource-policy': 'keep' };
    const files = { ...CHART, ...release(), 'stores/templates/a.yaml': kept };
    expect((await plan(files, release({ releaseName: 'other' }))).rules).toEqual([]);
  });
});

const locked = (version) => ({ 'stores/Chart.lock': { dependencies: [{ name: 'db', version }] } });
const DEPENDENT = chart({
  dependencies: [{ name: 'db', version: '^1.0.0', repository: 'https://charts.example.org' }],
});
const ASKING = `{{- if .Capabilities.APIVersions.Has "s3.aws.upbound.io/v1beta2" }}\n${yaml(bucket('b'))}{{- end }}\n`;

test.each<[string, object, object]>([
  [
    'values beside the chart',
    { 'stores/values-prod.yaml': { logs: true } },
    { 'stores/values-prod.yaml': { logs: false } },
  ],
  ['values elsewhere', { 'envs/prod.yaml': { logs: true } }, { 'envs/prod.yaml': undefined }],
  [
    'a template that such values switch on',
    { 'envs/prod.yaml': { logs: true } },
    { 'stores/templates/logs.yaml': undefined },
  ],
  ['the locked version of a dependency', { ...APP, ...DEPENDENT, ...locked('1.0.0') }, locked('1.9.0')],
  [
    'a template that asks the cluster',
    { ...APP, 'stores/templates/b.yaml': ASKING },
    { 'stores/templates/b.yaml': undefined },
  ],
])('the plan warns of a change to %s', async (_, files, edits) => {
  expect((await plan({ ...CHART, ...files }, edits)).rules).toEqual(['warning unseen-change']);
});

test.each<[string, object, string]>([
  ['values for tests', {}, 'stores/ci/all-values.yaml'],
  ['values that the Application does not name', APP, 'stores/values-old.yaml'],
])('the plan is quiet about %s', async (_, files, file) => {
  expect((await plan({ ...CHART, ...files, [file]: { logs: true } }, { [file]: { logs: false } })).rules).toEqual([]);
});
