import { fillIn } from '../../../src/input/engines/parameters';
import { NO_PROGRAMS } from '../../cli/run-cli';
import { bucket } from '../../fixtures';
import { application, applicationSet, commands, committed, URL, yaml } from '../repositories';

const { check, buckets, render } = commands(NO_PROGRAMS);

test('an app of apps is followed to its end, and may deliver itself', async () => {
  expect(
    await buckets({
      'apps/a-teams.yaml': application('teams', 'teams'),
      'apps/root.yaml': application('root', 'apps'),
      'teams/stores.yaml': application('stores', 'stores'),
      'stores/a.yaml': bucket('a'),
    }),
  ).toEqual(['a < Application/stores']);
});

test('several sources make one unit, in which the last copy wins and a remote one is unseen', async () => {
  const sources = [{ path: 'one' }, { path: 'two' }, { ref: 'values' }].map((each) => ({ repoURL: URL, ...each }));
  const files = {
    'app.yaml': application('all', undefined, {
      spec: { sources: [...sources, { repoURL: 'https://charts.example.org', chart: 'redis' }] },
    }),
    'one/a.yaml': [bucket('a'), bucket('b')],
    'two/a.yaml': bucket('a', { deletionPolicy: 'Orphan' }),
  };
  expect(
    (await render(files, '.', '--unit', 'all')).map(({ metadata, spec }) => [metadata.name, spec.deletionPolicy]),
  ).toEqual([
    ['a', 'Orphan'],
    ['b', undefined],
  ]);
  expect(await check(files)).toMatchObject({ rules: [], notSeen: ['the chart redis (in Application/all)'] });
});

test.each([
  [undefined, 'a b'],
  [{ recurse: true }, 'a b c'],
  [{ recurse: true, include: '*.yaml' }, 'a c'],
  [{ recurse: true, exclude: '{deep/*,*.json}' }, 'a'],
  [{ include: '{a.yaml}' }, 'a'],
])('the directory filter %j', async (directory, expected) => {
  const found = await buckets({
    'app.yaml': application('stores', { path: 'stores', directory }),
    'stores/a.yaml': bucket('a'),
    'stores/b.json': JSON.stringify(bucket('b')),
    'stores/deep/er/c.yaml': bucket('c'),
    'stores/d.YAML': bucket('d'),
    'stores/e.yaml': `# +argocd:skip-file-rendering\n${yaml(bucket('e'))}`,
  });
  expect(found.map((line) => line[0]).join(' ')).toBe(expected);
});

test("the destination's namespace goes to namespaced objects that have none", async () => {
  const namespaced = { ...bucket('x/a'), metadata: { name: 'a' } };
  const files = {
    'app.yaml': application('stores', 'stores', { spec: { destination: { name: 'in-cluster', namespace: 'barn' } } }),
    'stores/a.yaml': [namespaced, bucket('own/b'), bucket('c')],
  };
  expect((await render(files, '.', '--unit', 'stores')).map(({ metadata }) => metadata.namespace)).toEqual([
    'barn',
    'own',
    undefined,
  ]);
});

test.each([
  ['a plugin', { plugin: { name: 'vault' } }, {}, 'what the plugin vault makes of stores (in Application/stores)'],
  ['Jsonnet', {}, { 'stores/b.jsonnet': '{}' }, 'the Jsonnet in stores (in Application/stores)'],
])('%s is unseen, and the rest is judged', async (_, source, more, what) => {
  const files = {
    'app.yaml': application('stores', { path: 'stores', ...source }),
    'stores/a.yaml': bucket('a'),
    ...more,
  };
  expect([(await check(files)).notSeen, await buckets(files)]).toEqual([[what], ['a < Application/stores']]);
});

describe('whether a source is this repository', () => {
  const inGit = commands();
  const files = (other) => ({
    'apps/apps.yaml': [
      application('stores', 'stores'),
      application('other', { repoURL: 'https://git.example.org/vendor/tool', path: other }),
    ],
    'stores/a.yaml': bucket('a'),
    'deploy/b.yaml': bucket('b'),
  });
  const withRemote = (url, content) => committed(content, (git) => url && git('remote', 'add', 'origin', url));

  test.each([undefined, 'git@git.example.org:acme/infra', 'https://git.example.org/me/renamed-fork.git'])(
    'with the remote %s, its path tells',
    async (url) => {
      expect(await inGit.buckets(withRemote(url, files('.')))).toEqual(['a < Application/stores']);
    },
  );

  test('a folder of the same name does not make another repository this one, if a remote says which is', async () => {
    expect(await inGit.buckets(withRemote(URL, files('deploy')))).toEqual(['a < Application/stores']);
  });

  test('paths start at the root, when a subfolder is given', async () => {
    expect(
      await inGit.buckets(withRemote(undefined, { ...files('.'), 'apps/stores/c.yaml': bucket('c') }), 'apps'),
    ).toEqual(['a < Application/stores']);
  });

  test('or at a folder that is a repository of its own once it is pushed', async () => {
    const nested = Object.fromEntries(
      Object.entries(files('.')).map(([name, content]) => [`repos/system/${name}`, content]),
    );
    expect(await inGit.buckets(withRemote(undefined, nested))).toEqual(['a < Application/stores']);
  });
});

describe('an ApplicationSet', () => {
  const teams = {
    'teams/north/a.yaml': bucket('a'),
    'teams/north/team.config': '{"team": {"short": "n"}}',
    'teams/South_2/b.yaml': bucket('b'),
    'teams/South_2/team.config': 'team: {short: s}',
    'teams/.hidden/c.yaml': bucket('c'),
  };
  const directories = (...more) => ({ git: { repoURL: URL, directories: [{ path: 'teams/*' }, ...more] } });
  const list = (...elements) => ({ list: { elements } });
  const go = { goTemplate: true };

  test.each<[string, object, string, string, object, string[]]>([
    ['list', list({ team: 'north' }), '{{ team }}', 'teams/{{team}}', {}, ['a < Application/north']],
    [
      'git directories',
      directories(),
      '{{path.basenameNormalized}}',
      '{{path}}',
      {},
      ['a < Application/north', 'b < Application/south-2'],
    ],
    [
      'an excluded directory',
      directories({ path: 'teams/S*', exclude: true }),
      '{{path[1]}}',
      '{{path}}',
      {},
      ['a < Application/north'],
    ],
    [
      'git files',
      { git: { repoURL: URL, files: [{ path: 'teams/**/team.config' }] } },
      '{{team.short}}',
      '{{path}}',
      {},
      ['a < Application/n', 'b < Application/s'],
    ],
    [
      'Go templates',
      directories(),
      '{{ index .path.segments 1 | lower | replace "_" "" }}',
      '{{.path.path}}',
      go,
      ['a < Application/north', 'b < Application/south2'],
    ],
    [
      'a matrix whose second generator reads the first',
      {
        matrix: {
          generators: [list({ side: 'n' }), { git: { repoURL: URL, directories: [{ path: 'teams/{{.side}}*' }] } }],
        },
      },
      '{{.side}}-{{.path.basename}}',
      '{{.path.path}}',
      go,
      ['a < Application/n-north'],
    ],
    [
      'a selector',
      {
        ...list({ team: 'north', on: 'y' }, { team: 'South_2' }),
        selector: { matchExpressions: [{ key: 'on', operator: 'Exists' }] },
      },
      '{{team}}',
      'teams/{{team}}',
      {},
      ['a < Application/north'],
    ],
    [
      'merge',
      {
        merge: {
          mergeKeys: ['team'],
          generators: [list({ team: 'north', id: 'x' }), list({ team: 'north', id: 'z' })],
        },
      },
      '{{id}}',
      'teams/{{team}}',
      {},
      ['a < Application/z'],
    ],
  ])('with %s', async (_, generator, name, path, spec, expected) => {
    const files = { ...teams, 'set.yaml': applicationSet([generator], name, path, spec) };
    expect(await buckets(files)).toEqual(expected);
    expect((await check(files)).notSeen.filter((what) => !what.startsWith('the folder teams'))).toEqual([]);
  });

  test('its clusters are unseen, and what it delivers to them is judged', async () => {
    const files = { ...teams, 'set.yaml': applicationSet([{ clusters: {} }], 'stores-{{name}}', 'teams/north') };
    expect(await buckets(files)).toEqual(['a < Application/stores-each-cluster']);
    expect((await check(files)).notSeen).toContain('the clusters generator (in ApplicationSet/set)');
  });

  test('where a path depends on the cluster, every folder that it may mean is judged, and no other', async () => {
    const set = applicationSet([{ clusters: {} }], 'stores', 'teams/{{metadata.labels.team}}');
    const files = { 'teams/north/a.yaml': bucket('a'), 'drafts/b.yaml': bucket('b'), 'apps/set.yaml': set };
    expect(await buckets(files)).toEqual(['a < .']);
  });

  test('a generator that asks a server is unseen', async () => {
    const files = { ...teams, 'set.yaml': applicationSet([{ pullRequest: {} }], '{{number}}', 'teams/north') };
    expect((await check(files)).notSeen).toEqual(['the pullRequest generator (in ApplicationSet/set)']);
  });

  test.each(['{{ .a | sha256sum }}', '{{ .missing }}', '{{ if .a }}x{{ end }}'])('%s is never guessed', (text) => {
    expect(fillIn(text, { a: 'b' }, true)).toEqual({ value: text, isComplete: false });
  });
});
