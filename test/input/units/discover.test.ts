import { NO_PROGRAMS, runCli } from '../../cli/run-cli';
import { bucket, config, object } from '../../fixtures';
import {
  application,
  commands,
  committed,
  faulty,
  fluxKustomization,
  link,
  notes,
  repository,
  yaml,
} from '../repositories';

const { check, buckets } = commands(NO_PROGRAMS);
const PACKAGE = object('meta.pkg.crossplane.io/v1', 'Configuration', 'platform');

describe('with no Application or Flux object', () => {
  test('each Kustomize root, package and cdk8s output is a unit, and so are the plain files', async () => {
    expect(
      await buckets({
        'base/kustomization.yaml': { resources: ['a.yaml'] },
        'base/a.yaml': bucket('a'),
        'site/kustomization.yaml': { resources: ['../base'] },
        'package/crossplane.yaml': PACKAGE,
        'package/apis/b.yaml': bucket('b'),
        'dist/app.k8s.yaml': bucket('c'),
        'loose/d.yaml': bucket('d'),
        'envs/north/stores/e.yaml': bucket('e'),
      }),
    ).toEqual(['a < site', 'b < package', 'c < dist', 'd < .', 'e < envs/north']);
  });

  test('overlays are clusters of their own if they share a base, and one cluster if they name one environment', async () => {
    const overlay = (base) => ({ resources: [base] });
    const files = {
      'base/kustomization.yaml': overlay('a.yaml'),
      'base/a.yaml': bucket('a'),
      'upland/kustomization.yaml': overlay('../base'),
      'harbour/kustomization.yaml': overlay('../base'),
      'stores/prod/kustomization.yaml': overlay('b.yaml'),
      'stores/prod/b.yaml': bucket('b'),
      'logs/prod/kustomization.yaml': overlay('c.yaml'),
      'logs/prod/c.yaml': bucket('c'),
    };
    expect(await buckets(files)).toEqual([
      'a < harbour @ harbour',
      'a < upland @ upland',
      'b < stores/prod @ prod',
      'c < logs/prod @ prod',
    ]);
    const { findings, notes: remarks } = await check(files);
    expect([...findings, ...remarks].map(({ rule }) => rule)).not.toContain('duplicate-object');
  });

  test('where Kustomize and Helm are missing, the files are judged as written and the message names the program', async () => {
    const { findings } = await check({
      'site/kustomization.yaml': { resources: ['a.yaml'] },
      'site/a.yaml': faulty('a'),
      'chart/Chart.yaml': { name: 'chart' },
      'chart/templates/b.yaml': faulty('b'),
    });
    expect(
      findings.map(({ rule, objects, message }) => [
        rule,
        objects[0].file,
        /\w+ is (not )?installed/.exec(message)?.[0],
      ]),
    ).toEqual([
      ['orphan-overridden', 'chart/templates/b.yaml', undefined],
      ['orphan-overridden', 'site/a.yaml', undefined],
      ['unseen-input', 'chart/Chart.yaml', 'helm is not installed'],
      ['unseen-input', 'site/kustomization.yaml', 'kubectl is installed'],
    ]);
  });

  test('files side by side at the root of a repository may be alternatives, unless their folder is named', async () => {
    const cwd = committed({
      'setup/a.yaml': config('default'),
      'setup/b.yaml': config('default', { credentials: { source: 'WebIdentity' } }),
    });
    expect((await commands().check(cwd)).rules).toContain('warning duplicate-object');
    expect((await commands().check(cwd, 'setup')).rules).toContain('error duplicate-object');
  });
});

describe('what is not delivered', () => {
  const files = {
    'apps/stores.yaml': application('stores', 'stores'),
    'stores/a.yaml': bucket('a'),
    'examples/b.yaml': faulty('b'),
    'other/c.yaml': faulty('c'),
    'dashboards/d.yaml': notes(),
  };

  test('is not judged, and its folders of Crossplane objects are listed', async () => {
    expect(await check(files)).toMatchObject({ rules: [], notSeen: ['the folder other', 'the folder examples'] });
  });

  test.each(['examples', 'other', 'other/c.yaml'])('%s is judged when it is named', async (path) => {
    const { rules, notSeen } = await check(files, '.', path);
    expect(rules).toEqual(['error orphan-overridden']);
    expect(notSeen).toHaveLength(path.endsWith('.yaml') ? 2 : 1);
  });

  test.each(['examples', 'other'])('the configuration can make %s a unit', async (path) => {
    const declared = { ...files, 'cdk8s-crossplane.yaml': { version: 1, units: [{ path, cluster: 'edge' }] } };
    expect((await check(declared)).rules).toEqual(['error orphan-overridden']);
    expect(await buckets(declared)).toContainEqual(expect.stringMatching(`< ${path} @ edge$`));
  });

  test('a file that a kustomization leaves out is not judged unless it is named', async () => {
    const overlay = { 'kustomization.yaml': { resources: ['a.yaml'] }, 'a.yaml': bucket('a'), 'b.yaml': faulty('b') };
    expect((await check(overlay)).rules).toEqual(['warning unseen-input']);
    expect((await check(overlay, 'b.yaml')).rules).toEqual(['error orphan-overridden']);
  });

  test('a file beside one that an overlay takes from elsewhere is listed', async () => {
    const shared = {
      'site/kustomization.yaml': { resources: ['../shared/a.yaml'] },
      'shared/a.yaml': bucket('a'),
      'shared/b.yaml': bucket('b'),
    };
    expect((await check(shared)).notSeen).toContain('the folder shared');
  });

  test.each([
    ['resources: [a.yaml]', 'Application/site'],
    ['resources: [a.yaml] # app.yaml', 'site'],
  ])('an Application beside the kustomization %j', async (kustomization, unit) => {
    const site = {
      'site/kustomization.yaml': kustomization,
      'site/a.yaml': bucket('a'),
      'site/app.yaml': application('site', 'site'),
    };
    expect(await buckets(site)).toEqual([`a < ${unit}`]);
  });

  test('an example that an Application delivers is judged', async () => {
    expect((await check({ ...files, 'apps/more.yaml': application('more', 'examples') })).rules).toEqual([
      'error orphan-overridden',
    ]);
  });

  test.each([
    ['test/a.yaml', { 'prod/b.yaml': bucket('b') }, 1],
    ['envs/test/a.yaml', {}, 1],
    ['test/a.yaml', { 'stores/b.yaml': bucket('b') }, 0],
  ])('%s beside %j', async (path, others, status) => {
    expect((await check({ [path]: faulty('a'), ...others })).status).toBe(status);
  });
});

test('all of our own output is judged, whatever its Applications name and its folders are called', async () => {
  const files = {
    'dist/apps.k8s.yaml': application('stores', 'dist/stores'),
    'dist/stores/stores.k8s.yaml': bucket('a'),
    'dist/test/test.k8s.yaml': faulty('b'),
  };
  expect(await check(files, 'dist')).toMatchObject({ rules: ['error orphan-overridden'], notSeen: [] });
});

test('a plain file means itself, even if it is an Application', async () => {
  const files = { 'app.yaml': application('stores', 'stores'), 'stores/a.yaml': faulty('a') };
  expect((await check(files, 'app.yaml')).rules).toEqual([]);
  expect((await check(files)).rules).toEqual(['error orphan-overridden']);
});

describe('clusters', () => {
  const twins = { 'one/a.yaml': bucket('a'), 'two/a.yaml': bucket('a') };

  test('two units on one cluster are judged together', async () => {
    const { findings } = await check({ ...twins, 'apps.yaml': [application('one', 'one'), application('two', 'two')] });
    expect(findings).toMatchObject([
      { rule: 'duplicate-object', message: expect.stringContaining('by Application/one and Application/two') },
    ]);
  });

  test('the same units on two clusters are not duplicates', async () => {
    const elsewhere = application('two', 'two', { spec: { destination: { name: 'edge' } } });
    const files = { ...twins, 'apps.yaml': [application('one', 'one'), elsewhere] };
    const { findings, notes: remarks } = await check(files);
    expect([...findings, ...remarks].map(({ rule }) => rule)).not.toContain('duplicate-object');
    expect(await buckets(files)).toEqual(['a < Application/one', 'a < Application/two @ edge']);
  });

  test.each([
    ['clusters', ['a < Kustomization/stores@north @ north', 'a < Kustomization/stores@south @ south']],
    [
      'sites',
      ['a < Kustomization/stores@sites/north @ sites/north', 'a < Kustomization/stores@sites/south @ sites/south'],
    ],
  ])('Flux objects of one name under %s are in different clusters', async (folder, expected) => {
    const stores = fluxKustomization('stores', './one');
    expect(
      await buckets({
        'one/a.yaml': bucket('a'),
        [`${folder}/north/a.yaml`]: stores,
        [`${folder}/south/a.yaml`]: stores,
      }),
    ).toEqual(expected);
  });
});

describe('a repository of which nothing could be judged', () => {
  test.each([
    ['only examples', { 'examples/a.yaml': bucket('a') }],
    ['only remote sources', { 'a.yaml': application('a', { repoURL: 'https://charts.example.org', chart: 'a' }) }],
  ])('with %s fails --strict', async (_, files) => {
    expect(await check(files, '.', '--strict')).toMatchObject({ status: 1, rules: ['warning nothing-judged'] });
  });
});

test('a broken file or link is a finding only in the unit that needs it, and the rest is judged', async () => {
  const files = {
    'apps.yaml': [application('one', 'one'), application('two', 'two')],
    'one/a.yaml': faulty('a'),
    'two/b.yaml': `${yaml(bucket('b'))}  : [\n`,
    'runbooks/c.yaml': `${yaml(notes())}  : [\n`,
    'runbooks/lost.yaml': link('gone'),
  };
  expect((await check(files)).findings).toMatchObject([
    { rule: 'orphan-overridden' },
    {
      rule: 'unseen-input',
      severity: 'error',
      objects: [{ file: 'two/b.yaml' }, { kind: 'Application', name: 'two' }],
    },
  ]);
});

test('one templated document does not hide the others of its file', async () => {
  const text = [yaml(faulty('a')), yaml(bucket('b')).replace('name: b', 'name: {{ .name }}'), yaml(faulty('c'))].join(
    '---\n',
  );
  const { findings, notJudged } = await check({ 'all.yaml': text });
  expect([findings.map(({ objects }) => objects[0].name), notJudged.length]).toEqual([['a', 'c'], 1]);
});

test('the text report lists what was not seen, with the remedy', async () => {
  const cwd = repository({
    'a.yaml': [bucket('a'), application('cache', { repoURL: 'oci://charts.example.org', chart: 'redis' })],
  });
  const { stdout } = await runCli(['check', '.'], { cwd });
  expect(stdout).toMatch(
    /^not seen: it is not in this repository.*\n {2}--> a.yaml:\d+ {2}the chart redis \(in Application\/cache\)\n {2}fix: /,
  );
  expect(stdout).toMatch(/^Checked .*\nNot seen: the chart redis \(in Application\/cache\)\.$/m);
});
