import { buckets, check, counting, outputOf, placeOf, plan, planGit, render, withOnlyKubectl } from './harness';
import { bucket, config, namespace, object, subnet, vpc } from '../fixtures';
import {
  application,
  committed,
  faulty,
  fluxKustomization,
  link,
  notes,
  ORPHAN,
  repository,
  yaml,
} from '../input/repositories';

const patch = (name, spec) => ({ apiVersion: bucket(name).apiVersion, kind: 'Bucket', metadata: { name }, spec });
const BASE = {
  'base/kustomization.yaml': { resources: ['a.yaml', 'notes.yaml'] },
  'base/a.yaml': bucket('a'),
  'base/notes.yaml': notes(),
};
const overlay = (fields = {}) => ({ 'site/kustomization.yaml': { resources: ['../base'], ...fields } });
const ORPHANING = {
  patches: [
    { target: { kind: 'Bucket' }, patch: '[{"op": "add", "path": "/spec/deletionPolicy", "value": "Orphan"}]' },
  ],
};
const LABELLER = {
  apiVersion: 'builtin',
  kind: 'LabelTransformer',
  metadata: { name: 'l' },
  labels: { team: 'x' },
  fieldSpecs: [{ path: 'metadata/labels', create: true }],
};

test.each<[string, object, object?]>([
  ['nothing', {}],
  [
    'a prefix, a namespace and labels',
    { namePrefix: 'x-', namespace: 'barn', labels: [{ pairs: { on: 'yes' } }], commonAnnotations: { n: '010' } },
  ],
  ['a JSON patch', ORPHANING],
  [
    'patch files',
    { patches: [{ path: 'p.yaml' }], patchesStrategicMerge: ['q.txt'] },
    { 'site/p.yaml': patch('a', ORPHAN), 'site/q.txt': patch('a', { x: 1 }) },
  ],
  ['an inline patch', { patchesStrategicMerge: [yaml(patch('a', ORPHAN))] }],
  [
    'a generator',
    { configMapGenerator: [{ name: 'g', files: ['key=a.txt'], envs: ['b.env'], literals: ['c=d'] }] },
    { 'site/a.txt': 'a', 'site/b.env': 'B=1\n' },
  ],
  [
    'a component',
    { components: ['../part'] },
    {
      'part/kustomization.yaml': { kind: 'Component', resources: ['b.yaml'], ...ORPHANING },
      'part/b.yaml': bucket('b'),
    },
  ],
  [
    'replacements in a file',
    { replacements: [{ path: 'r.yaml' }] },
    {
      'site/r.yaml': {
        source: { kind: 'ConfigMap' },
        targets: [{ select: { kind: 'Bucket' }, fieldPaths: ['spec.x'], options: { create: true } }],
      },
    },
  ],
  ['a built-in transformer', { transformers: ['t.yaml'] }, { 'site/t.yaml': LABELLER }],
  [
    'a folder of transformers',
    { transformers: ['../t'] },
    { 't/kustomization.yaml': { resources: ['t.yaml'] }, 't/t.yaml': LABELLER },
  ],
  [
    'its own order and origins',
    { resources: ['../base', 'n.yaml'], sortOptions: { order: 'fifo' }, buildMetadata: ['originAnnotations'] },
    { 'site/n.yaml': namespace('barn') },
  ],
  [
    'a linked base',
    { resources: ['../deep/linked'] },
    { 'deep/linked': link('../mid'), 'mid/kustomization.yml': { bases: ['../base'] } },
  ],
  [
    'a List and a local object',
    { resources: ['l.json', 'c.yaml'] },
    {
      'site/l.json': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [bucket('b')] }),
      'site/c.yaml': bucket('c', { annotations: { 'config.kubernetes.io/local-config': 'true' } }),
    },
  ],
])('render equals kustomize build, with %s', async (_, fields, more = {}) => {
  const cwd = repository({ ...BASE, ...overlay(fields), ...more });
  const expected = outputOf(cwd, 'kustomize', 'build', 'site');
  expect(expected.length).toBeGreaterThan(0);
  expect(await render(cwd, 'site')).toEqual(expected);
  expect(await render(cwd, '.', '--unit', 'site')).toEqual(expected);
});

test.each<[string, object, object]>([
  [
    'its name is changed by a patch',
    { patches: [{ target: { name: 'b' }, patch: '[{"op": "replace", "path": "/metadata/name", "value": "c"}]' }] },
    faulty('b'),
  ],
  ['its name is that of another with the prefix', { namePrefix: 'x-' }, faulty('x-a')],
  ['another has its name', {}, { ...faulty('a'), metadata: { name: 'a', namespace: 'other' } }],
])("an object's file is found though %s", async (_, fields, manifest) => {
  const { findings } = await check({
    ...BASE,
    ...overlay({ resources: ['../base', 'b.yaml'], ...fields }),
    'site/b.yaml': manifest,
  });
  expect(findings.find(({ rule }) => rule === 'orphan-overridden').objects[0].file).toBe('site/b.yaml');
});

test('kubectl builds where Kustomize is missing', async () => {
  expect(await withOnlyKubectl().buckets({ ...BASE, ...overlay({ namePrefix: 'x-' }) })).toEqual(['x-a < site']);
});

describe('a finding points at the line to edit', () => {
  const DELETING = { managementPolicies: ['Observe', 'Create', 'Delete'] };
  const lineOf = (files, file, text) =>
    `${file}:${
      yaml(...[files[file]].flat())
        .split('\n')
        .findLastIndex((line) => line.includes(text)) + 1
    }`;
  const orphaning = { ...BASE, 'base/a.yaml': [bucket('aa', ORPHAN), bucket('a', ORPHAN)] };
  const FIELD = 'managementPolicies';

  test.each<[string, object, string]>([
    ['in a base', { 'base/a.yaml': [bucket('aa'), faulty('a')], ...overlay({ namePrefix: 'x-' }) }, 'base/a.yaml'],
    [
      'in a patch file',
      {
        ...overlay({ namePrefix: 'x-', patches: [{ path: 'p.yaml' }] }),
        'site/p.yaml': [patch('aa', { managementPolicies: ['Observe'] }), patch('a', DELETING)],
      },
      'site/p.yaml',
    ],
    ['in an inline patch', overlay({ patches: [{ patch: yaml(patch('a', DELETING)) }] }), 'site/kustomization.yaml'],
    [
      "in a Flux Kustomization's patch",
      { 'flux/a.yaml': fluxKustomization('a', './base', { patches: [{ patch: yaml(patch('a', DELETING)) }] }) },
      'flux/a.yaml',
    ],
    [
      "in an Application's patch",
      {
        'apps/a.yaml': application('a', {
          path: 'base',
          kustomize: { patches: [{ patch: yaml(patch('a', DELETING)) }] },
        }),
      },
      'apps/a.yaml',
    ],
  ])('%s', async (_, more, file) => {
    const files = { ...orphaning, ...more };
    expect((await check(files)).findings.map(placeOf)).toEqual([lineOf(files, file, FIELD)]);
  });
});

test('a remote base is unseen, and the rest of its unit is judged, even with a patch of that base', async () => {
  const remote = (ref, more = {}) => ({
    ...BASE,
    'base/a.yaml': faulty('a'),
    ...overlay({
      resources: ['../base', `https://git.example.invalid/a/b//c?ref=${ref}`],
      patches: [{ patch: yaml(patch('theirs', ORPHAN)) }],
      nameSuffix: '-x',
      ...more,
    }),
  });
  const { findings, notSeen } = await check(remote('v1'));
  expect([findings.map(({ objects }) => objects[0].name), notSeen]).toEqual([
    ['a-x'],
    ['https://git.example.invalid/a/b//c (in site)'],
  ]);
  expect((await plan(remote('v1'), remote('v2'))).rules).toEqual(['warning unseen-change']);
  expect((await plan(remote('v1'), remote('v1', { commonAnnotations: { a: 'b' } }))).rules).toEqual([
    'warning unseen-change',
  ]);
  expect((await plan(remote('v1'), { 'base/notes.yaml': notes('other') })).rules).toEqual([]);
});

test("Flux's settings are written into the kustomization, and its variables are put in afterwards", async () => {
  const settings = {
    targetNamespace: 'barn',
    namePrefix: 'flux-',
    ...ORPHANING,
    postBuild: { substitute: { site: 'north' } },
  };
  const files = {
    ...BASE,
    'base/a.yaml': bucket('x/${site}'),
    ...overlay({ namePrefix: 'own-' }),
    'flux/a.yaml': fluxKustomization('a', './site', settings),
  };
  expect((await render(files, '.', '--unit', 'Kustomization/a')).find(({ kind }) => kind === 'Bucket')).toMatchObject({
    metadata: { name: 'flux-north', namespace: 'barn' },
    spec: ORPHAN,
  });
});

test('Flux makes a kustomization of the files and kustomizations in a folder, and lets them name files above', async () => {
  const files = {
    'flux/a.yaml': fluxKustomization('a', './all'),
    'all/a.yaml': bucket('a'),
    'all/sub/kustomization.yaml': { resources: ['../../shared/b.yaml'] },
    'all/sub/unlisted.yaml': bucket('c'),
    'shared/b.yaml': bucket('b'),
  };
  expect(await buckets(files)).toEqual(['a < Kustomization/a', 'b < Kustomization/a']);
});

test("an Application's settings replace the kustomization's, and an overlay can deliver Applications", async () => {
  const files = {
    ...BASE,
    ...overlay({ namePrefix: 'own-' }),
    'apps/kustomization.yaml': { resources: ['a.yaml'], nameSuffix: '-app' },
    'apps/a.yaml': application('a', { path: 'site', kustomize: { namePrefix: 'argo-' } }),
    'apps/off.yaml': application('off', 'base'),
  };
  expect(await buckets(files)).toEqual(['argo-a < Application/a-app']);
});

describe('plan', () => {
  const files = { ...BASE, ...overlay() };

  test.each<[string, object]>([
    ['a dropped line', { 'base/kustomization.yaml': { resources: ['notes.yaml'] } }],
    ['a dropped base, which nothing else uses', { ...overlay({ resources: ['n.yaml'] }), 'site/n.yaml': notes() }],
    ['a deleted overlay, whose base stays', { site: undefined }],
    ['a new prefix', overlay({ namePrefix: 'x-' })],
    ['a patch that deletes', overlay({ patches: [{ patch: yaml({ ...patch('a', undefined), $patch: 'delete' }) }] })],
  ])('%s is a removal', async (_, edits) => {
    expect((await plan(files, edits)).actions).toContain('destroy a');
    expect((await planGit(committed(files), edits)).actions).toContain('destroy a');
  });

  test('a dropped file outside the overlay does not become a plain file', async () => {
    const outside = {
      ...BASE,
      ...overlay({ resources: ['../base', '../shared/b.yaml'] }),
      'shared/b.yaml': bucket('b'),
    };
    expect((await plan(outside, overlay())).actions).toEqual(['destroy b']);
  });

  test('protection that an overlay adds counts, in that overlay alone', async () => {
    const two = { ...BASE, ...overlay(ORPHANING), 'other/kustomization.yaml': { resources: ['../base'] } };
    const { changes } = await plan(two, { 'base/kustomization.yaml': { resources: ['notes.yaml'] } });
    expect(changes.map(({ action, object: { unit } }) => `${action} ${unit}`)).toEqual([
      'destroy other',
      'orphan site',
    ]);
  });

  test.each<[string, object, object]>([
    [
      'plain files get a kustomization',
      { 'prod/a.yaml': bucket('a'), 'dev/kustomization.yaml': { resources: ['b.yaml'] }, 'dev/b.yaml': bucket('b') },
      { 'prod/kustomization.yaml': { resources: ['a.yaml'] } },
    ],
    ['a kustomization is deleted and its files stay', BASE, { 'base/kustomization.yaml': undefined }],
    ['a base gets its first overlay', BASE, { 'overlays/prod/kustomization.yaml': { resources: ['../../base'] } }],
    ['an overlay gets a sibling', files, { 'other/kustomization.yaml': { resources: ['../base'] } }],
    ['an overlay gets an Application', files, { 'apps/a.yaml': application('site', 'site') }],
  ])('nothing is removed when %s', async (_, before, edits) => {
    expect((await plan(before, edits)).actions.filter((action) => !action.startsWith('create'))).toEqual([]);
  });

  test('a renamed overlay is taken for the same, with a warning', async () => {
    const { actions, rules } = await plan(files, {
      'site': undefined,
      'live/kustomization.yaml': { resources: ['../base'] },
    });
    expect([actions, rules]).toEqual([[], ['warning unseen-change']]);
  });

  test('a unit that stops building is an error and no removal, and its repair is a warning', async () => {
    const delivered = { ...files, 'apps/a.yaml': application('site', 'site') };
    const broken = { ...overlay({ namePrefix: 'x-', patches: [{ patch: yaml(patch('none', ORPHAN)) }] }) };
    expect(await plan(delivered, broken)).toMatchObject({ actions: [], rules: ['error unseen-change'] });
    expect(await plan({ ...delivered, ...broken }, overlay({ namePrefix: 'x-' }))).toMatchObject({
      actions: [],
      rules: ['warning unseen-change'],
    });
  });

  test("Kustomize's complaint never quotes a Secret", async () => {
    const secret = 'apiVersion: v1\nkind: Secret\nstringData: {key: hunter2}\n';
    for (const fields of [
      { patches: [{ patch: secret }] },
      { patchesStrategicMerge: [secret] },
      { resources: ['s.yaml'] },
      { secretGenerator: [{ name: 's', literals: ['hunter2'] }] },
    ]) {
      const result = await check({ ...BASE, ...overlay(fields), 'site/s.yaml': secret }, 'site');
      expect([result.rules, JSON.stringify(result).match(/.{0,200}hunter2/)?.[0]]).toEqual([
        ['error unseen-input'],
        undefined,
      ]);
    }
  });
});

describe('only units whose inputs changed are built', () => {
  const names = ['one', 'two', 'three'];
  const units = (own) =>
    Object.fromEntries(
      names.flatMap((name) => [
        [`sites/${name}/kustomization.yaml`, { resources: ['own.yaml', '../../empty'] }],
        [`sites/${name}/own.yaml`, own[name] ?? bucket(`${name}-store`)],
      ]),
    );
  const EMPTY = { 'empty/kustomization.yaml': { resources: [] } };
  const onOneCluster = { 'apps/all.yaml': names.map((name) => application(name, `sites/${name}`)) };

  test.each([
    ['alternatives', {}],
    ['one cluster', onOneCluster],
  ])('among %s', async (_, more) => {
    const { planGit: run, builds } = counting();
    const cwd = committed({ ...EMPTY, ...units({}), ...more });
    expect((await run(cwd, { 'README.md': 'new' })).actions).toEqual([]);
    expect(builds()).toEqual([]);
    expect((await run(cwd, { 'sites/two/own.yaml': notes() })).actions).toContain('destroy two-store');
    expect(builds()).toEqual(['two', 'two']);
  });

  test.each<[string, object, object, string, string[]]>([
    ['a config', config('default'), bucket('b'), 'error config-removed', ['one', 'three', 'two', 'two']],
    ['a Namespace', namespace('barn'), bucket('barn/b'), 'error unapproved-destruction', ['one', 'two', 'two']],
    ['a parent', vpc('main'), subnet('b', { vpcIdRef: { name: 'main' } }), 'parent-removed', ['one', 'two', 'two']],
  ])('and once, those that may need %s that is removed', async (_, removed, user, rule, expected) => {
    const { planGit: run, builds } = counting();
    const cwd = committed({ ...EMPTY, ...units({ one: user, two: removed }), ...onOneCluster });
    const { findings, notes: remarks } = await run(cwd, { 'sites/two/own.yaml': object('v1', 'ConfigMap', 'x/y') });
    expect([...findings, ...remarks].map((each) => `${each.severity} ${each.rule}`)).toContainEqual(
      expect.stringContaining(rule),
    );
    expect(builds()).toEqual(expected);
  });
});
