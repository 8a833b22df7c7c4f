import { NO_PROGRAMS, runCli } from '../cli/run-cli';
import { bucket, KEEP, namespace, vpc, wave } from '../fixtures';
import {
  application,
  applicationSet,
  commands,
  fluxKustomization,
  notes,
  ORPHAN,
  repository,
  URL,
  yaml,
} from '../input/repositories';

const { plan } = commands(NO_PROGRAMS);
const DESTRUCTION = 'error unapproved-destruction';
const options = (text) => ({ annotations: { 'argocd.argoproj.io/sync-options': text } });
const NO_FLUX_PRUNE = { annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } };
const actionOn = ({ actions }, name = 'a') => actions.find((action) => action.endsWith(` ${name}`))?.split(' ')[0];

/** A root Application, which delivers one for `stores` and one for `notes`. */
const argo = (stores = {}, body = {}, root = {}) => ({
  'root.yaml': application('root', 'apps', root),
  'apps/stores.yaml': application('stores', 'stores', stores),
  'apps/notes.yaml': application('notes', 'notes'),
  'stores/a.yaml': bucket('a', body),
  'stores/notes.yaml': notes('stays'),
  'notes/notes.yaml': notes(),
});
const flux = (stores = {}, body = {}) => ({
  'flux/stores.yaml': fluxKustomization('stores', './stores', stores),
  'flux/notes.yaml': fluxKustomization('notes', './notes', { dependsOn: [{ name: 'stores' }] }),
  'stores/a.yaml': bucket('a', body),
  'stores/notes.yaml': notes('stays'),
  'notes/notes.yaml': notes(),
});
const syncing = (automated) => ({
  spec: { syncPolicy: { automated, syncOptions: ['PrunePropagationPolicy=background'] } },
});

test.each<[string, object, string, string[]]>([
  ['Argo CD prunes', argo(), 'destroy', [DESTRUCTION]],
  ['Argo CD is synced by hand', argo(syncing(undefined)), 'destroy', [DESTRUCTION]],
  ['Argo CD syncs without pruning', argo(syncing({})), 'leave', ['warning left-in-cluster']],
  ['it has Prune=false', argo({}, options('Prune=false')), 'leave', []],
  ["it has only Flux's annotation under Argo CD", argo({}, NO_FLUX_PRUNE), 'destroy', [DESTRUCTION]],
  ['Flux prunes', flux(), 'destroy', [DESTRUCTION]],
  ['Flux does not prune', flux({ prune: false }), 'leave', []],
  ["it has only Argo CD's annotation under Flux", flux({}, options('Prune=false')), 'destroy', [DESTRUCTION]],
])('an object leaves its unit, and %s', async (_, files, action, rules) => {
  const result = await plan(files, { 'stores/a.yaml': undefined });
  expect([actionOn(result), result.rules]).toEqual([action, rules]);
});

test.each([
  [true, false],
  [false, true],
])('pruning that goes from %s to %s with the removal may count', async (was, is) => {
  expect(actionOn(await plan(flux({ prune: was }), { ...flux({ prune: is }), 'stores/a.yaml': undefined }))).toBe(
    'destroy',
  );
});

test.each<[string, object, string, string]>([
  ['an Application with the finalizer', argo(), 'apps/stores.yaml', 'destroy'],
  ['one without it', argo({ finalizers: [] }), 'apps/stores.yaml', 'leave'],
  ['one that is not pruned itself', argo(options('Prune=false')), 'apps/stores.yaml', 'leave'],
  ['one whose object has Prune=false', argo({}, options('Prune=false')), 'apps/stores.yaml', 'destroy'],
  ['one whose object has Delete=false', argo({}, options('Delete=false')), 'apps/stores.yaml', 'leave'],
  ['the root of an app of apps', argo(), 'root.yaml', 'destroy'],
  ['a root without the finalizer', argo({}, {}, { finalizers: [] }), 'root.yaml', 'leave'],
  ['a Kustomization that prunes', flux(), 'flux/stores.yaml', 'destroy'],
  ['the only Kustomizations', flux(), 'flux', 'destroy'],
  ['one that does not prune', flux({ prune: false }), 'flux/stores.yaml', 'leave'],
  ['one with the policy Delete', flux({ prune: false, deletionPolicy: 'Delete' }), 'flux/stores.yaml', 'destroy'],
  ['one with the policy Orphan', flux({ deletionPolicy: 'Orphan' }), 'flux/stores.yaml', 'leave'],
  ['one that is suspended', flux({ suspend: true }), 'flux/stores.yaml', 'leave'],
])('removing %s, while its folder stays', async (_, files, file, action) => {
  expect(actionOn(await plan(files, { [file]: undefined }))).toBe(action);
});

test('the destruction names the Application, and nothing else is said of it', async () => {
  expect((await plan(argo(), { 'apps/stores.yaml': undefined })).findings).toMatchObject([
    {
      message: expect.stringMatching(/^removing Application\/stores deletes Bucket a/),
      objects: [{ unit: 'Application/stores' }, { name: 'stores' }],
    },
  ]);
});

test.each<[string, object]>([
  ['a new filter', { 'apps/stores.yaml': application('stores', { path: 'stores', directory: { exclude: 'a.yaml' } }) }],
  ['a new path', { 'apps/stores.yaml': application('stores', 'notes') }],
  ['a deleted folder', { stores: undefined }],
  ['the marker that skips a file', { 'stores/a.yaml': `# +argocd:skip-file-rendering\n${yaml(bucket('a'))}` }],
  ['a move into a subfolder', { 'stores/a.yaml': undefined, 'stores/old/a.yaml': bucket('a') }],
  [
    'a filter on the Application above',
    { 'root.yaml': application('root', { path: 'apps', directory: { exclude: 'stores.yaml' } }) },
  ],
  ['a new name for the Application', { 'apps/stores.yaml': application('barns', 'stores') }],
])('%s is a removal', async (_, edits) => {
  expect(actionOn(await plan(argo(), edits))).toBe('destroy');
});

test.each([
  [{}, 'destroy'],
  [{ syncPolicy: { preserveResourcesOnDeletion: true } }, 'leave'],
])('the last folder of an ApplicationSet with %j is deleted', async (spec, action) => {
  const set: any = applicationSet(
    [{ git: { repoURL: URL, directories: [{ path: 'teams/*' }] } }],
    '{{path.basename}}',
    '{{path}}',
    spec,
  );
  delete set.spec.template.metadata.finalizers;
  expect(actionOn(await plan({ 'set.yaml': set, 'teams/north/a.yaml': bucket('a') }, { teams: undefined }))).toBe(
    action,
  );
});

describe('a move between units', () => {
  const move = (manifest) => ({ 'stores/a.yaml': undefined, 'notes/a.yaml': manifest });

  test('is a race that destroys, and gets the safe steps', async () => {
    const { findings } = await plan(flux(), move(bucket('a')));
    expect(findings).toMatchObject([
      {
        rule: 'unapproved-destruction',
        message: expect.stringContaining('prunes it before Kustomization/notes, which depends on it'),
      },
    ]);
    expect(findings[0].fix).toMatch(
      /1\. annotate it with kustomize.toolkit.fluxcd.io\/prune: disabled\n2\. make the move/,
    );
  });

  test('is safe after the first of those steps, and not with it', async () => {
    expect((await plan(flux({}, NO_FLUX_PRUNE), move(bucket('a', NO_FLUX_PRUNE)))).rules).toEqual([]);
    expect((await plan(flux(), move(bucket('a', NO_FLUX_PRUNE)))).rules).toEqual([DESTRUCTION]);
    expect((await plan(argo({}, options('Prune=false')), move(bucket('a', options('Prune=false'))))).rules).toEqual([]);
  });

  test('of a resource that orphans is a warning', async () => {
    const files = { ...flux(), 'stores/a.yaml': vpc('a', ORPHAN) };
    expect((await plan(files, move(vpc('a', ORPHAN)))).rules).toEqual([
      'warning moved-between-units',
      'warning orphan-recreated',
    ]);
  });

  test('of a Namespace takes what is in it', async () => {
    const files = { ...flux(), 'stores/a.yaml': namespace('barn'), 'stores/b.yaml': bucket('barn/b') };
    expect(actionOn(await plan(files, move(namespace('barn'))), 'b')).toBe('destroy');
  });

  test('of an Application takes what it delivers', async () => {
    const edits = { 'apps/stores.yaml': undefined, 'notes/stores.yaml': application('stores', 'stores') };
    expect(actionOn(await plan(argo(), edits))).toBe('destroy');
  });

  test('between plain files, or within a unit, is no change', async () => {
    expect((await plan({ 'stores/a.yaml': bucket('a') }, move(bucket('a')))).actions).toEqual([]);
    expect((await plan(flux(), { 'stores/a.yaml': undefined, 'stores/b/c.yaml': bucket('a') })).actions).toEqual([]);
  });
});

test.each([
  [1, false],
  [0, true],
])('a Namespace goes with one Application, and its resources with another in the wave %d', async (number, hangs) => {
  const files = {
    ...argo({ annotations: wave(number) }),
    'stores/a.yaml': bucket('barn/a', { managementPolicies: KEEP }),
    'notes/barn.yaml': namespace('barn'),
  };
  expect((await plan(files, { 'root.yaml': undefined })).rules.includes('error namespace-removed')).toBe(hangs);
});

test('one cluster loses an object that another keeps', async () => {
  const stores = fluxKustomization('stores', './stores');
  const files = { 'stores/a.yaml': bucket('a'), 'clusters/dev/a.yaml': stores, 'clusters/prod/a.yaml': stores };
  const { changes } = await plan(files, { 'clusters/prod': undefined });
  expect(changes.filter(({ action }) => action === 'destroy')).toMatchObject([
    { object: { unit: 'Kustomization/stores@prod' } },
  ]);
});

describe('folders that declare one Kustomization each', () => {
  const site = (name) => ({
    [`sites/${name}/a.yaml`]: fluxKustomization('stores', `./stores/${name}`),
    [`stores/${name}/a.yaml`]: bucket(name),
  });

  test.each(['harbour', 'upland'])('%s is retired', async (name) => {
    const { actions } = await plan({ ...site('harbour'), ...site('upland') }, { [`sites/${name}`]: undefined });
    expect(actions).toEqual([`destroy ${name}`, 'remove stores']);
  });

  test('a second one is added', async () => {
    expect(await plan(site('upland'), site('harbour'))).toMatchObject({
      actions: ['create harbour', 'create stores'],
      rules: [],
    });
  });

  test('one cluster makes way for another, which may be a new name', async () => {
    const stores = fluxKustomization('stores', './stores');
    const files = { 'stores/a.yaml': bucket('a'), 'clusters/dev/a.yaml': stores };
    expect(await plan(files, { 'clusters/dev': undefined, 'clusters/qa/a.yaml': stores })).toMatchObject({
      actions: [],
      rules: ['warning unseen-change'],
    });
  });
});

test.each([
  [true, ['remove set']],
  [false, ['destroy a', 'remove set']],
])(
  'an ApplicationSet whose path is a parameter is removed, and preserves resources: %s',
  async (preserves, actions) => {
    const syncPolicy = { preserveResourcesOnDeletion: preserves };
    const set: any = applicationSet([{ clusters: {} }], 'stores', 'envs/{{metadata.labels.site}}', { syncPolicy });
    delete set.spec.template.metadata.finalizers;
    expect(
      (await plan({ 'apps/set.yaml': set, 'envs/north/a.yaml': bucket('a') }, { apps: undefined })).actions,
    ).toEqual(actions);
  },
);

test('the first Application of a repository removes nothing', async () => {
  const files = { 'stores/a.yaml': bucket('a'), 'other/b.yaml': bucket('b') };
  expect(await plan(files, { 'apps/a.yaml': application('stores', 'stores') })).toMatchObject({
    actions: ['create stores'],
    rules: [],
  });
});

test.each([
  ['destination', { spec: { destination: { name: 'edge' } } }],
  ['revision', { spec: { source: { repoURL: URL, path: 'stores', targetRevision: 'v2' } } }],
])('a new %s is a warning, and hides no removal', async (_, stores) => {
  const edits = { 'apps/stores.yaml': application('stores', 'stores', stores), 'stores/a.yaml': undefined };
  expect((await plan(argo(), edits)).rules).toEqual([DESTRUCTION, 'warning unseen-change']);
});

test('a file of a unit that breaks is an error, and neither it nor the units below it count as removed', async () => {
  const result = await plan(argo(), { 'apps/stores.yaml': `${yaml(application('stores', 'stores'))}  : [\n` });
  expect([result.actions, result.rules]).toEqual([[], ['error unseen-change']]);
});

describe('a folder that no unit reaches', () => {
  const files = { ...argo(), 'other/b.yaml': [bucket('b'), bucket('c')] };

  test.each<[string, object, string[]]>([
    ['loses an object', { 'other/b.yaml': bucket('b') }, ['warning unseen-change']],
    ['is deleted', { other: undefined }, ['warning unseen-change']],
    ['gains an object', { 'other/d.yaml': bucket('d') }, []],
  ])('%s', async (_, edits, rules) => {
    const result = await plan(files, edits);
    expect([result.rules, result.unseenChanges > 0]).toEqual([rules, true]);
  });

  test('has not changed when it only gets an Application', async () => {
    const result = await plan(files, { 'apps/other.yaml': application('other', 'other') });
    expect([result.rules, result.unseenChanges]).toEqual([[], 0]);
    expect(result.actions).toEqual(expect.arrayContaining(['create b', 'create c']));
  });

  test('is judged once the configuration declares it', async () => {
    const cwd = repository({
      ...Object.fromEntries(
        Object.entries(files).flatMap(([name, content]) => ['old', 'new'].map((side) => [`${side}/${name}`, content])),
      ),
      'new/other/b.yaml': bucket('b'),
      'cdk8s-crossplane.yaml': { version: 1, units: [{ path: 'other' }] },
    });
    expect((await runCli(['plan', 'old', 'new'], { cwd })).stdout).toContain(
      'error[unapproved-destruction]: removing Bucket c',
    );
  });
});

test.each(['text', 'markdown'])(
  'in %s, an unseen change is never "No changes", and an unchanged one is a line',
  async (format) => {
    const cache = application('cache', {
      repoURL: 'https://charts.example.org',
      chart: 'redis',
      helm: { valueFiles: ['$v/values.yaml'] },
    });
    const app = application('cache', undefined, { spec: { sources: [cache.spec.source, { repoURL: URL, ref: 'v' }] } });
    const side = (name, replicas) => ({
      [`${name}/a.yaml`]: [app, bucket('a')],
      [`${name}/values.yaml`]: { replicas },
    });
    const cwd = repository({ ...side('old', 1), ...side('new', 2) });
    const [same, changed] = [
      await runCli(['plan', 'old', 'old', '--strict', '--format', format], { cwd }),
      await runCli(['plan', 'old', 'new', '--strict', '--format', format], { cwd }),
    ];
    expect([same.status, same.stdout.includes('No changes'), same.stdout.match(/redis/g)?.length]).toEqual([
      0,
      true,
      1,
    ]);
    expect([changed.status, changed.stdout.includes('No changes')]).toEqual([1, false]);
  },
);
