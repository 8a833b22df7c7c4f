// BEFORE is read whole, or the plan says what it lacks. Each change here takes a bucket out of delivery.
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { bucket } from '../../fixtures';
import { application, commands, committed, gitIn, link, notes, ORPHAN, repository, write, yaml } from '../repositories';

const { planGit } = commands();
const STAYS = { 'dist/notes.yaml': notes() };
const DESTROYS = { status: 1, actions: ['destroy a'] };
const WARNS = { status: 1, rules: ['warning unseen-change'] };
const PASSES = { status: 0, actions: [], rules: [] };

describe.each([
  ['a syntax error', `${yaml(bucket('a'))}  : [\n`],
  ['damage that hides what it is', 'spec: [\n'],
  ['a template', `{{- if .Values.on }}\n${yaml(bucket('a'))}{{- end }}\n`],
  ['no kind', yaml({ ...bucket('a'), kind: undefined })],
  ['a pointer of Git LFS', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n'],
  ['the header of git-crypt', '\0GITCRYPT\0abc'],
])('a file with %s', (_, text) => {
  const cwd = () => committed({ ...STAYS, 'dist/a.yaml': text });

  test('is deleted', async () => {
    expect(await planGit(cwd(), { 'dist/a.yaml': undefined }, 'dist')).toMatchObject(WARNS);
  });

  test('stops nothing while it stays', async () => {
    expect(await planGit(cwd(), { 'dist/b.yaml': notes('b') }, 'dist')).toMatchObject({
      status: 0,
      actions: ['create b'],
    });
  });
});

describe('a submodule', () => {
  function withSubmodule(files = {}) {
    const inner = committed({ 'dist/a.yaml': bucket('a'), ...STAYS });
    const cwd = committed({ 'notes.yaml': notes('outer'), ...files }, (git) =>
      git('submodule', 'add', inner, 'vendor'),
    );
    const git = gitIn(join(cwd, 'vendor'));
    const movePointer = () => {
      git('rm', '--quiet', 'dist/a.yaml');
      git('commit', '--quiet', '--message', 'second');
      gitIn(cwd)('add', 'vendor');
    };
    return { cwd, git, movePointer };
  }

  test.each(['.', 'vendor', 'vendor/dist'])('whose pointer moves is read at both commits, from %s', async (path) => {
    const { cwd, movePointer } = withSubmodule();
    expect(await planGit(cwd, {}, path)).toMatchObject(PASSES);
    movePointer();
    expect(await planGit(cwd, {}, path)).toMatchObject(DESTROYS);
  });

  test('whose checkout lags behind its pointer is unseen', async () => {
    const { cwd, git, movePointer } = withSubmodule();
    movePointer();
    git('checkout', '--quiet', 'HEAD^');
    expect((await planGit(cwd, {})).rules).toContain('warning unseen-change');
  });

  test('that is not checked out stops nothing, until its pointer moves', async () => {
    const { cwd } = withSubmodule();
    gitIn(cwd)('submodule', 'deinit', '--force', 'vendor');
    expect(await planGit(cwd, {})).toMatchObject({ ...PASSES, notSeen: ['vendor'] });
    gitIn(cwd)('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},vendor`);
    expect(await planGit(cwd, {})).toMatchObject(WARNS);
  });

  test('that no unit needs may move', async () => {
    const { cwd } = withSubmodule({ 'apps/a.yaml': application('stores', 'stores'), 'stores/b.yaml': bucket('b') });
    gitIn(cwd)('submodule', 'deinit', '--force', 'vendor');
    gitIn(cwd)('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},vendor`);
    expect(await planGit(cwd, {})).toMatchObject(PASSES);
  });
});

describe('a link', () => {
  test('that is the path itself is retargeted', async () => {
    const cwd = committed({ 'v1/a.yaml': [bucket('a'), notes()], 'v2/a.yaml': notes(), 'current': link('v1') });
    expect(await planGit(cwd, {}, 'current')).toMatchObject(PASSES);
    expect(await planGit(cwd, { current: link('v2') }, 'current')).toMatchObject(DESTROYS);
  });

  test.each([
    ['a file of another extension', { 'lib/a.txt': bucket('a'), 'dist/a.yaml': link('../lib/a.txt') }],
    [
      'a file in a linked folder',
      { 'lib/v1/a.yaml': bucket('a'), 'now': link('lib/v1'), 'dist/a.yaml': link('../now/a.yaml') },
    ],
    [
      'a file above a linked folder',
      { 'lib/a.yaml': bucket('a'), 'lib/v1/x': '', 'now': link('lib/v1'), 'dist/a.yaml': link('../now/../a.yaml') },
    ],
  ])('to %s is removed', async (_, files) => {
    const cwd = committed({ ...STAYS, ...files });
    expect(await planGit(cwd, {}, 'dist')).toMatchObject(PASSES);
    expect(await planGit(cwd, { 'dist/a.yaml': undefined }, 'dist')).toMatchObject(DESTROYS);
  });

  test('out of the repository is removed, or what it leads to is', async () => {
    const outside = repository({ 'a.yaml': bucket('a') });
    const cwd = committed({ ...STAYS, 'dist/more': link(outside) });
    write(outside, { 'a.yaml': undefined });
    expect(await planGit(cwd, {}, 'dist')).toMatchObject(WARNS);
    expect(await planGit(cwd, { 'dist/more': undefined }, 'dist')).toMatchObject(WARNS);
  });

  test('out of the repository stops nothing if git does not have it, or if it leads to no manifest', async () => {
    const outside = repository({ 'python': '', 'cache/a.txt': '' });
    const cwd = committed({ ...STAYS, 'dist/python': link(join(outside, 'python')) });
    expect(await planGit(cwd, { 'dist/cache': link(join(outside, 'cache')) }, 'dist')).toMatchObject(PASSES);
  });

  test('that leads nowhere in both revisions stops nothing', async () => {
    const cwd = committed({ ...STAYS, 'dist/lost.yaml': link('gone'), 'dist/result': link('/nowhere/at/all') });
    expect(await planGit(cwd, {}, 'dist')).toMatchObject(PASSES);
  });
});

describe('a file under a clean filter', () => {
  const filtered = () =>
    committed(
      { ...STAYS, 'dist/a.yaml': [bucket('a'), notes('b')], '.gitattributes': 'a.yaml filter=cipher\n' },
      (git) => git('config', 'filter.cipher.clean', 'base64'),
    );

  test('is read from the work tree while it is untouched', async () => {
    expect(await planGit(filtered(), {}, 'dist')).toMatchObject({ ...PASSES, summary: { objects: 3 } });
  });

  test.each([
    ['edited', { 'dist/a.yaml': notes('b') }],
    ['deleted with its attribute', { 'dist/a.yaml': undefined, '.gitattributes': undefined }],
  ])('is %s', async (_, edits) => {
    expect(await planGit(filtered(), edits, 'dist')).toMatchObject(WARNS);
  });
});

test("none of the repository's filters, hooks or monitors is run", async () => {
  const cwd = committed({ ...STAYS, 'dist/a.yaml': bucket('a'), '.gitattributes': '*.yaml filter=spy diff=spy\n' });
  const script = `#!/bin/sh\ntouch '${join(cwd, 'ran')}'\ncat\n`;
  write(cwd, { '.git/spy': script, '.git/hooks/post-index-change': script.replace('cat\n', '') });
  ['.git/spy', '.git/hooks/post-index-change'].forEach((file) => chmodSync(join(cwd, file), 0o755));
  for (const key of ['filter.spy.clean', 'filter.spy.smudge', 'diff.spy.textconv', 'core.fsmonitor']) {
    gitIn(cwd)('config', key, join(cwd, key === 'core.fsmonitor' ? '.git/hooks/post-index-change' : '.git/spy'));
  }
  await planGit(cwd, { 'dist/a.yaml': bucket('b') });
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
  gitIn(cwd)('diff');
  expect(existsSync(join(cwd, 'ran'))).toBe(true);
});

test.each([
  ['an extension that kubectl passes over', { 'dist/a.yaml': undefined, 'dist/a.YAML': bucket('a') }],
  ['the marker that Argo CD passes over', { 'dist/a.yaml': `# +argocd:skip-file-rendering\n${yaml(bucket('a'))}` }],
])('a file gets %s', async (_, edits) => {
  expect(await planGit(committed({ ...STAYS, 'dist/a.yaml': bucket('a') }), edits, 'dist')).toMatchObject(DESTROYS);
});

test.each([
  ['a.yaml', 'z.yaml'],
  ['z.yaml', 'a.yaml'],
])('of two copies only %s orphans', async (orphans, deletes) => {
  const copies = {
    [`dist/${orphans}`]: bucket('a', ORPHAN),
    [`dist/${deletes}`]: bucket('a', { labels: { note: 'longer than the other copy' } }),
  };
  const edits = { 'dist/a.yaml': undefined, 'dist/z.yaml': undefined };
  expect(await planGit(committed({ ...STAYS, ...copies }), edits, 'dist')).toMatchObject(DESTROYS);
});

test('in a hook of a linked work tree, where GIT_DIR is set, nothing is taken for removed', async () => {
  const main = committed({ ...STAYS, 'other/a.yaml': bucket('a') });
  const linked = join(repository({}), 'linked');
  gitIn(main)('worktree', 'add', '--quiet', '--detach', linked);
  process.env.GIT_DIR = gitIn(linked)('rev-parse', '--absolute-git-dir').trim();
  try {
    expect(await planGit(linked, {}, 'dist')).toMatchObject(PASSES);
  } finally {
    delete process.env.GIT_DIR;
  }
});

test.each([{ 'examples/a.yaml': bucket('a') }, { 'README.md': 'new' }])(
  'a plan of which nothing could be judged fails --strict',
  async (files) => {
    expect(await planGit(committed(files), {})).toMatchObject({
      status: 1,
      rules: ['warning nothing-judged'],
    });
  },
);
