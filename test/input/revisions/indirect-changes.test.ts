// Changes that take an object out of delivery without touching its manifest.
import { bucket, object } from '../../fixtures';
import { application, applicationSet, commands, fluxKustomization, helmRelease, notes, ORPHAN } from '../repositories';

const { plan, buckets } = commands();
const STORES = { 'stores/a.yaml': bucket('a'), 'stores/b.yaml': bucket('b') };
const FLUX = { ...STORES, 'flux/stores.yaml': fluxKustomization('stores', './stores') };
const ARGO = { ...STORES, 'apps/stores.yaml': application('stores', 'stores') };
const UNSEEN = ['warning unseen-change'];

const gitRepository = (name, spec) =>
  object('source.toolkit.fluxcd.io/v1', 'GitRepository', `flux-system/${name}`, {
    spec: { url: `https://git.example.org/acme/${name}`, ...spec },
  });
const variables = (env) => object('v1', 'ConfigMap', 'flux-system/vars', { data: { env } });
const remoteRelease = (spec) => helmRelease('db', 'db', spec, { kind: 'HelmRepository', name: 'charts' });
const scmSet = (path) => applicationSet([{ scmProvider: {} }], '{{repository}}', { repoURL: '{{url}}', path });
const clusterSecret = (env, config = 'token') => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'north', namespace: 'argocd', labels: { 'argocd.argoproj.io/secret-type': 'cluster', env } },
  stringData: { config },
});
const BY_CLUSTER = {
  ...STORES,
  'apps/set.yaml': applicationSet([{ clusters: { selector: { matchLabels: { env: 'prod' } } } }], '{{name}}', 'stores'),
  'apps/north.yaml': clusterSecret('prod'),
};
const JSONNET = {
  ...ARGO,
  'apps/code.yaml': application('code', { path: 'code', directory: { jsonnet: { libs: ['vendor'] } } }),
  'code/main.jsonnet': 'import "../lib/near.libsonnet"',
  'lib/near.libsonnet': "import 'far.libsonnet'",
  'vendor/far.libsonnet': '[1]',
};
const move = (to) => ({ 'stores/a.yaml': undefined, [to]: bucket('a') });

test.each<[string, object, object]>([
  ['a file moves to an ignored folder', { ...FLUX, '.sourceignore': 'old/\n' }, move('stores/old/a.yaml')],
  [
    'a source gains sparseCheckout',
    { ...FLUX, 'flux/source.yaml': gitRepository('flux-system', {}) },
    { 'flux/source.yaml': gitRepository('flux-system', { sparseCheckout: ['flux'] }) },
  ],
  [
    'a variable of a remote Kustomization changes',
    {
      ...FLUX,
      'flux/vars.yaml': variables('prod'),
      'flux/far.yaml': [
        gitRepository('far', {}),
        fluxKustomization('far', './deploy', {
          sourceRef: { kind: 'GitRepository', name: 'far' },
          postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'vars' }] },
        }),
      ],
    },
    { 'flux/vars.yaml': variables('live') },
  ],
  [
    'a remote release is stored elsewhere',
    { ...FLUX, 'flux/db.yaml': remoteRelease({}) },
    { 'flux/db.yaml': remoteRelease({ storageNamespace: 'other' }) },
  ],
  [
    'the template of a generator that asks a server changes',
    { ...ARGO, 'apps/set.yaml': scmSet('deploy') },
    { 'apps/set.yaml': scmSet('other') },
  ],
  ['a cluster is labelled anew', BY_CLUSTER, { 'apps/north.yaml': clusterSecret('retired') }],
  ['a library that Jsonnet imports changes', JSONNET, { 'vendor/far.libsonnet': '[]' }],
])('the plan warns when %s', async (_, files, edits) => {
  expect((await plan(files, edits)).rules).toEqual(UNSEEN);
});

test.each<[string, object, object]>([
  ['a file moves where no rule applies', { ...FLUX, '.sourceignore': '/*\n!/stores/\n' }, move('stores/new/a.yaml')],
  ["a cluster's credentials change", BY_CLUSTER, { 'apps/north.yaml': clusterSecret('prod', 'new token') }],
  ['a library that Jsonnet does not import changes', JSONNET, { 'vendor/other.libsonnet': '[]' }],
])('the plan is quiet when %s', async (_, files, edits) => {
  expect((await plan(files, edits)).rules).toEqual([]);
});

describe('Applications that seem to have one name', () => {
  const setOf = (...envs) => {
    const elements = envs.map((env) => ({ env }));
    const set: any = applicationSet([{ list: { elements } }], '{{ .env | kebabcase }}', 'stores', { goTemplate: true });
    set.spec.template.spec.destination = { name: '{{ .env }}' };
    return { 'apps/set.yaml': set };
  };
  const files = { ...STORES, ...setOf('dev', 'prod') };

  test('an approval for dev does not cover prod', async () => {
    const approval = 'Bucket/a@Application/{{ .env | kebabcase }}(dev)';
    const { findings, actions } = await plan(files, { 'stores/a.yaml': undefined }, '--approve', approval);
    expect(actions).toEqual(['destroy a', 'destroy a']);
    expect(findings.map(({ rule, objects }) => [rule, objects[0].unit])).toEqual([
      ['unapproved-destruction', 'Application/{{ .env | kebabcase }}(prod)'],
    ]);
  });

  test.each(['dev', 'prod'])('keeping only %s destroys what the other delivered', async (env) => {
    const { actions } = await plan(files, setOf(env));
    expect(actions.filter((action) => action.startsWith('destroy'))).toEqual(['destroy a', 'destroy b']);
  });

  test('both are judged if they deliver different folders', async () => {
    const twins = { ...ARGO, 'logs/c.yaml': bucket('c'), 'apps/twin.yaml': application('stores', 'logs') };
    expect(await buckets({ ...twins, 'root.yaml': application('root', 'apps') })).toEqual([
      'a < Application/stores',
      'b < Application/stores',
      'c < Application/stores(2)',
    ]);
  });
});

describe('a folder that loses its Application', () => {
  const files = { ...ARGO, 'notes/a.yaml': notes(), 'apps/notes.yaml': application('notes', 'notes') };
  const notesOf = async (edits) =>
    (await plan(files, { 'apps/stores.yaml': undefined, ...edits })).notes.map(({ message }) => message);

  test('is not said to have changed', async () => {
    expect(await notesOf({})).toEqual([]);
  });

  test('unless it has', async () => {
    expect(await notesOf({ 'stores/a.yaml': bucket('a', ORPHAN) })).toEqual([
      expect.stringContaining('the folder stores has changed'),
    ]);
  });
});

test("an Application's old fault stays old when it delivers one more resource", async () => {
  const spec = { syncPolicy: { automated: { prune: true } } };
  const app = { 'apps/stores.yaml': application('stores', 'stores', { spec }) };
  expect((await plan(ARGO, app)).rules).toContain('warning unsafe-sync-settings');
  expect((await plan({ ...ARGO, ...app }, { 'stores/0.yaml': bucket('first') })).rules).toEqual([]);
});
