import { buckets, check, outputOf, placeOf, plan, render } from './harness';
import { object } from '../fixtures';
import { application, helmRelease, repository, URL, write } from '../input/repositories';

const TEMPLATE = `{{- range .Values.names }}
---
apiVersion: s3.aws.upbound.io/v1beta2
kind: Bucket
metadata:
  name: {{ include "full" $ }}-{{ . }}
  labels:
    namespace: {{ $.Release.Namespace }}
spec:
  deletionPolicy: Orphan
  managementPolicies: {{ toJson $.Values.store.policies }}
  forProvider:
    region: {{ $.Values.region | quote }}
{{- end }}
`;
const chartAt = (folder, fields = {}) => ({
  [`${folder}/Chart.yaml`]: { apiVersion: 'v2', name: folder.split('/').pop(), version: '1.0.0', ...fields },
  [`${folder}/values.yaml`]: 'names: [a]\nregion: eu-west-1\nstore:\n  policies: ["*"]\n',
  [`${folder}/templates/_helpers.tpl`]: '{{- define "full" }}{{ .Release.Name }}-{{ .Chart.Name }}{{ end }}',
  [`${folder}/templates/buckets.yaml`]: TEMPLATE,
});
const CHART = chartAt('stores');
const DELETING = { store: { policies: ['Observe', 'Create', 'Delete'] } };
const app = (helm) => ({
  'apps/a.yaml': application(
    'app',
    { path: 'stores', helm },
    { spec: { destination: { name: 'in-cluster', namespace: 'barn' } } },
  ),
});

test.each<[string, object]>([
  ['its defaults', {}],
  ['a subchart', chartAt('stores/charts/logs')],
  [
    'ignored files, CRDs and files that it reads',
    {
      'stores/.helmignore': 'templates/off.yaml\n',
      'stores/templates/off.yaml': object('v1', 'ConfigMap', 'off'),
      'stores/crds/a.yaml': object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'as.example.org'),
      'stores/files/a.txt': 'text {{ "{{" }}',
      'stores/templates/notes.yaml':
        'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: notes}\ndata:\n  a: {{ .Files.Get "files/a.txt" | quote }}\n',
    },
  ],
])('render equals helm template, with %s', async (_, more) => {
  const cwd = repository({ ...CHART, ...more });
  const expected = outputOf(cwd, 'helm', 'template', 'stores', '--include-crds', '--namespace', 'default');
  expect(expected.length).toBeGreaterThan(0);
  expect([await render(cwd, 'stores'), await render(cwd, '.')]).toEqual([expected, expected]);
});

test("an Application's files, values and parameters give what helm template does with them", async () => {
  const helm = {
    releaseName: 'r',
    valueFiles: ['prod.yaml', '/envs/more.yaml'],
    values: 'names: [b, c]\n',
    parameters: [{ name: 'region', value: '1,$ARGOCD_APP_NAME', forceString: true }],
  };
  const cwd = repository({
    ...CHART,
    ...app(helm),
    'stores/prod.yaml': { names: ['x'] },
    'envs/more.yaml': DELETING,
    'inline.txt': helm.values,
  });
  const args = [
    '-n',
    'barn',
    '-f',
    'stores/prod.yaml',
    '-f',
    'envs/more.yaml',
    '-f',
    'inline.txt',
    '--set-string',
    'region=1\\,app',
  ];
  expect(await render(cwd, '.', '--unit', 'app')).toEqual(outputOf(cwd, 'helm', 'template', 'r', 'stores', ...args));
});

test('values may come from another source of the Application', async () => {
  const sources = [
    { repoURL: URL, path: 'stores', helm: { valueFiles: ['$v/envs/a.yaml'] } },
    { repoURL: URL, ref: 'v' },
  ];
  const files = {
    ...CHART,
    'envs/a.yaml': { names: ['b'] },
    'apps/a.yaml': application('app', undefined, { spec: { sources } }),
  };
  expect(await buckets(files)).toEqual(['app-stores-b < Application/app']);
});

test('a HelmRelease gives what helm template does with its values, those of a ConfigMap first', async () => {
  const release = helmRelease('app', './stores', {
    targetNamespace: 'barn',
    values: { names: ['b'] },
    valuesFrom: [{ kind: 'ConfigMap', name: 'v' }],
  });
  const holder = object('v1', 'ConfigMap', 'flux-system/v', {
    data: { 'values.yaml': 'names: [x]\nregion: us-east-1\n' },
  });
  const cwd = repository({ ...CHART, 'flux/a.yaml': [release, holder] });
  const expected = outputOf(
    cwd,
    'helm',
    'template',
    'barn-app',
    'stores',
    '-n',
    'barn',
    '--set',
    'names={b},region=us-east-1',
  );
  expect(await render(cwd, '.', '--unit', 'HelmRelease/app')).toEqual(expected);
});

test('a dependency is taken from a folder or an archive, and is unseen if it is remote', async () => {
  const dependencies = [
    { name: 'logs', version: '1.0.0', repository: 'file://../logs' },
    { name: 'packed', version: '1.0.0', repository: 'https://charts.example.invalid' },
    { name: 'redis', version: '1.0.0', repository: 'https://charts.example.invalid' },
  ];
  const cwd = repository({
    ...chartAt('stores', { dependencies }),
    ...chartAt('logs'),
    ...chartAt('packed'),
    ...app({}),
  });
  outputOf(cwd, 'helm', 'package', 'packed', '--destination', 'stores/charts');
  write(cwd, { packed: undefined });
  expect((await buckets(cwd)).map((line) => line.split(' ')[0])).toEqual([
    'app-logs-a',
    'app-packed-a',
    'app-stores-a',
  ]);
  expect((await check(cwd)).notSeen).toEqual(['the chart redis, which stores depends on (in Application/app)']);
});

test.each<[string, object, string]>([
  [
    "the chart's values",
    { 'stores/values.yaml': 'names: [a]\nregion: x\nstore:\n  policies: [Observe, Create, Delete]\n' },
    'stores/values.yaml:4',
  ],
  ['a values file', { ...app({ valueFiles: ['prod.yaml'] }), 'stores/prod.yaml': DELETING }, 'stores/prod.yaml:2'],
  ['inline values', app({ valuesObject: DELETING }), 'apps/a.yaml:15'],
  [
    'the template',
    { 'stores/templates/buckets.yaml': TEMPLATE.replace(/\{\{ toJson.*/, '[Observe, Create, Delete]') },
    'stores/templates/buckets.yaml:11',
  ],
])('a finding points at %s', async (_, more, place) => {
  expect((await check({ ...CHART, ...more })).findings.map(placeOf)).toEqual([place]);
});

test('a chart that does not render is an error only with the values that it is delivered with', async () => {
  const files = { ...CHART, 'stores/templates/needs.yaml': '# {{ required "give a team" .Values.team }}' };
  const ofChart = ({ findings }) =>
    findings
      .filter(({ rule }) => rule === 'unseen-input')
      .map(({ severity, message }) => [severity, message.includes('give a team')]);
  expect(ofChart(await check(files))).toEqual([['warning', true]]);
  expect(ofChart(await check({ ...files, ...app({}) }))).toEqual([['error', true]]);
  expect((await check({ ...files, ...app({ values: 'team: x' }) })).rules).toEqual([]);
});

describe('plan', () => {
  const deleting = { ...CHART, 'stores/templates/buckets.yaml': TEMPLATE.replace('  deletionPolicy: Orphan\n', '') };

  test.each<[string, object, object]>([
    ['a default', app({}), { 'stores/values.yaml': 'names: []\n' }],
    ['an inline value', app({}), app({ valuesObject: { names: [] } })],
    ['the name of the release', app({}), app({ releaseName: 'other' })],
    ['a file of overrides', app({}), { 'stores/.argocd-source.yaml': { helm: { releaseName: 'other' } } }],
    ['.helmignore', app({}), { 'stores/.helmignore': 'buckets.yaml\n' }],
    ['removing a HelmRelease', { 'flux/a.yaml': helmRelease('app', 'stores') }, { flux: undefined }],
  ])('a change to %s is a removal', async (_, deliverer, edits) => {
    expect((await plan({ ...deleting, ...deliverer }, edits)).actions).toContain('destroy app-stores-a');
  });

  test('only the values of a remote dependency are an unseen change', async () => {
    const files = {
      ...chartAt('stores', { dependencies: [{ name: 'redis', version: '1', repository: 'oci://example.invalid' }] }),
      ...app({}),
    };
    expect((await plan(files, app({ valuesObject: { redis: { on: false } } }))).rules).toEqual([
      'warning unseen-change',
    ]);
    expect((await plan(files, app({ valuesObject: { names: ['a', 'b'] } }))).rules).toEqual([]);
  });
});
