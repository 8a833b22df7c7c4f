import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { bucket, config, namespace, secret, topic } from '../../fixtures';
import { folderWith, NO_PROGRAMS, runCli } from '../run-cli';

const yaml = (...manifests) => manifests.map((manifest) => dump(manifest, { skipInvalid: true })).join('---\n');
const CONFIG = config('default');
const actionsIn = (stdout) => JSON.parse(stdout).changes.map(({ action, object }) => `${action} ${object.name}`);

describe('two paths', () => {
  const run = (files, ...args) => runCli(['plan', ...args], { cwd: folderWith(files), path: NO_PROGRAMS });
  const FILES = {
    'old.yaml': yaml(CONFIG, bucket('logs'), topic('news', { deletionPolicy: 'Orphan' }), secret('ns/login')),
    'new.yaml': yaml(
      CONFIG,
      topic('press', { externalName: 'news' }),
      secret('ns/login', { stringData: { key: 'hunter3' } }),
    ),
  };

  test('prints the whole plan though it fails', async () => {
    const { status, stdout } = await run(FILES, 'old.yaml', 'new.yaml');
    expect(status).toBe(1);
    expect(stdout.split('\n').slice(0, 16)).toEqual([
      'destroy (the external resource is deleted)',
      '  - Bucket logs (s3.aws.upbound.io): NOT APPROVED',
      '',
      'hand-over (another object takes over the external resource)',
      '  > Topic news (sns.aws.upbound.io): to Topic press',
      '',
      'adopt (takes over an external resource that may exist already)',
      '  + Topic press (sns.aws.upbound.io): from Topic news',
      '',
      'update (changed in place)',
      '  ~ Secret ns/login',
      '      ~ stringData.key: (hidden)',
      '',
      'Plan: 1 to destroy (0 approved), 1 to hand over, 1 to adopt, 1 to update.',
      '',
      'error[unapproved-destruction]: removing Bucket logs destroys its external resource "logs"',
    ]);
  });

  test.each(['text', 'json', 'markdown', 'sarif', 'github'])(
    '%s names the destruction and no secret',
    async (format) => {
      const { status, stdout } = await run(FILES, 'old.yaml', 'new.yaml', '--format', format);
      expect([status, stdout.includes('unapproved-destruction'), stdout.includes('hunter')]).toEqual([1, true, false]);
    },
  );

  test('a document that only moved is found at its new line', async () => {
    const [broken, other] = [`# why\n${yaml(bucket('ns/a'))}`, yaml(bucket('b'))];
    const files = {
      'old.yaml': [yaml(CONFIG), yaml(namespace('ns')), broken, other].join('---\n'),
      'new.yaml': [yaml(CONFIG), other, broken].join('---\n'),
    };
    const { changes } = JSON.parse((await run(files, 'old.yaml', 'new.yaml', '--format', 'json')).stdout);
    expect(changes[0].object).toMatchObject({
      name: 'a',
      file: 'new.yaml',
      line: files['new.yaml'].split('\n').indexOf('# why') + 2,
    });
  });

  test('a flag approves', async () => {
    expect((await run(FILES, 'old.yaml', 'new.yaml', '--approve', 'Bucket/logs')).status).toBe(0);
  });

  test('the configuration approves, and its stale approval fails only with --strict', async () => {
    const files = {
      ...FILES,
      'cdk8s-crossplane.yaml':
        'version: 1\napprovals:\n- {object: Bucket/logs, reason: replaced}\n- {object: Bucket/gone, reason: old}\n',
    };
    const { status, stdout } = await run(files, 'old.yaml', 'new.yaml');
    expect(status).toBe(0);
    expect(stdout).toContain('Bucket logs (s3.aws.upbound.io): approved: replaced');
    expect(stdout).toContain('the approval of Bucket/gone at cdk8s-crossplane.yaml:4 matches nothing');
    expect((await run(files, 'old.yaml', 'new.yaml', '--strict')).status).toBe(1);
  });

  test('the configuration cannot switch destruction off', async () => {
    const { status, stdout } = await run(
      { ...FILES, 'cdk8s-crossplane.yaml': 'version: 1\nseverities: {unapproved-destruction: "off"}\n' },
      'old.yaml',
      'new.yaml',
    );
    expect([status, stdout.includes('cannot be lowered')]).toEqual([1, true]);
  });

  test('an empty AFTER removes everything', async () => {
    const { status, stdout } = await runCli(['plan', 'old.yaml', '-', '--format', 'json'], {
      cwd: folderWith(FILES),
      stdin: '',
    });
    expect([status, actionsIn(stdout)]).toEqual([1, ['destroy logs', 'orphan news', 'remove default', 'remove login']]);
  });

  test('what is ignored in one revision is ignored in the other', async () => {
    const files = { 'cdk8s-crossplane.yaml': 'version: 1\nignore: [new/samples]\n' };
    for (const side of ['old', 'new']) {
      Object.assign(files, { [`${side}/a.yaml`]: yaml(CONFIG), [`${side}/samples/b.yaml`]: yaml(bucket('sample')) });
    }
    expect((await run(files, 'old', 'new')).stdout).toMatch(/^No changes\./);
  });

  test('without Kustomize, a file commented out of its kustomization is removed, and any other edit there fails --strict', async () => {
    const revision = (side, resources) => ({
      [`${side}/a.yaml`]: yaml(CONFIG),
      [`${side}/b.yaml`]: yaml(bucket('logs')),
      [`${side}/kustomization.yaml`]: `resources:\n- a.yaml\n${resources}\n`,
    });
    const files = {
      ...revision('old', '- b.yaml'),
      ...revision('commented', '# - b.yaml'),
      ...revision('prefixed', '- b.yaml\nnamePrefix: x-'),
    };
    expect(actionsIn((await run(files, 'old', 'commented', '--format', 'json')).stdout)).toEqual(['destroy logs']);
    const { status, stdout } = await run(files, 'old', 'prefixed', '--strict');
    expect([status, stdout.includes('No changes')]).toEqual([1, false]);
    expect(stdout).toMatch(/warning\[unseen-change\]: the kustomization \. has changed.*kustomize/);
  });

  test.each([
    ['a syntax error', `${yaml(bucket('logs'))}  : [\n`],
    ['damage that hides what the file is', 'spec: [\n'],
    ['a template', `{{- if .Values.on }}\n${yaml(bucket('logs'))}{{- end }}\n`],
    ['a missing kind', yaml({ ...bucket('logs'), kind: undefined })],
  ])('%s is no removal', async (_, text) => {
    const { status, stdout, stderr } = await run(
      {
        'old/a.yaml': yaml(CONFIG),
        'old/b.yaml': yaml(bucket('logs')),
        'new/a.yaml': yaml(CONFIG),
        'new/b.yaml': text,
      },
      'old',
      'new',
    );
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(join('new', 'b.yaml'));
  });

  test.each([
    [['old.yaml'], 'give two paths'],
    [['old.yaml', 'new.yaml', '--git', 'HEAD'], 'give two paths'],
    [['old.yaml', 'missing'], 'cannot read missing'],
    [['-', '-'], 'only one of the two'],
    [['empty.yaml', 'empty.yaml'], 'found no Kubernetes objects'],
    [['old.yaml', 'new.yaml', '--approve', 'all'], 'does not name one object'],
    [['old.yaml', 'new.yaml', '--approve', 'Bucket/*'], 'does not name one object'],
  ])('%j cannot run', async (args, words) => {
    const { status, stderr } = await run({ ...FILES, 'empty.yaml': '' }, ...args);
    expect(status).toBe(2);
    expect(stderr).toContain(words);
  });

  test('Markdown fits a comment, keeps its fence and puts destruction first', async () => {
    const many = Array.from({ length: 700 }, (_, n) => bucket(`bucket-${n}`));
    const files = {
      'old.yaml': yaml(bucket('x\n```\n<b>'), ...many.slice(0, 300)),
      'new.yaml': yaml(...many.slice(300)),
    };
    const { stdout } = await run(files, 'old.yaml', 'new.yaml', '--format', 'markdown');
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout.match(/^```.*/gm)).toEqual(['```diff', '```']);
    expect(stdout.match(/^- destroy /gm)).toHaveLength(301);
    expect(stdout).toMatch(/\d+ more changes did not fit/);
  });
});

describe('--git', () => {
  function repository(files, prepare = (_cwd: string) => {}) {
    const cwd = folderWith(files);
    const git = (...args) =>
      execFileSync(
        'git',
        ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args],
        { cwd, encoding: 'utf8' },
      );
    prepare(cwd);
    git('init', '--quiet');
    git('add', '--all');
    git('commit', '--quiet', '--message', 'first');
    return {
      cwd,
      git,
      plan: (ref, path, from = '.') =>
        runCli(['plan', '--git', ref, path, '--format', 'json'], { cwd: join(cwd, from) }),
    };
  }
  const FILES = {
    'dist/a.yaml': yaml(CONFIG),
    'dist/ü [1]/b.yaml': yaml(bucket('logs')),
    'dist-old/c.yaml': yaml(bucket('elsewhere')),
  };

  test('compares a commit with the work tree, and touches neither that nor the index', async () => {
    const { cwd, git, plan } = repository(FILES);
    writeFileSync(join(cwd, 'dist/ü [1]/b.yaml'), yaml(topic('news')));
    const [state, index] = [git('status', '--porcelain'), readFileSync(join(cwd, '.git/index'))];
    for (const [path, from] of [
      ['dist', '.'],
      ['./dist/', '.'],
      ['.', 'dist'],
      ['../dist', 'dist-old'],
      ['dist/ü [1]/b.yaml', '.'],
      [join(cwd, 'dist'), '.'],
    ]) {
      expect(actionsIn((await plan('HEAD', path, from)).stdout)).toEqual(['destroy logs', 'create news']);
    }
    expect(readFileSync(join(cwd, '.git/index'))).toEqual(index);
    expect(git('status', '--porcelain')).toBe(state);
  });

  test('a path that is gone removes everything, and a new one creates it', async () => {
    const { cwd, plan } = repository(FILES);
    rmSync(join(cwd, 'dist'), { recursive: true });
    mkdirSync(join(cwd, 'fresh'));
    writeFileSync(join(cwd, 'fresh/a.yaml'), yaml(bucket('new')));
    expect(actionsIn((await plan('HEAD', 'dist')).stdout)).toEqual(['destroy logs', 'remove default']);
    const { status, stdout } = await plan('HEAD', 'fresh');
    expect([status, actionsIn(stdout), JSON.parse(stdout).findings[0].rule]).toEqual([
      0,
      ['create new'],
      'empty-revision',
    ]);
    expect((await plan('HEAD', 'typo')).status).toBe(2);
  });

  test('output that is not committed is refused', async () => {
    const { status, stderr } = await repository({ ...FILES, '.gitignore': 'dist/\n' }).plan('HEAD', 'dist');
    expect([status, stderr.includes('git ignores dist')]).toEqual([2, true]);
  });

  test('links and patches are read as in the work tree', async () => {
    const files = {
      ...FILES,
      'kustomization.yaml': 'patches: [{path: dist/patch.yaml}]\n',
      'dist/patch.yaml': yaml(bucket('patched')),
    };
    const { cwd, plan } = repository(files, (folder) => {
      symlinkSync('../dist-old', join(folder, 'dist/linked'));
      symlinkSync('.', join(folder, 'dist/loop'));
    });
    expect(actionsIn((await plan('HEAD', 'dist')).stdout)).toEqual([]);
    rmSync(join(cwd, 'dist/linked'));
    expect(actionsIn((await plan('HEAD', 'dist')).stdout)).toEqual(['destroy elsewhere']);
  });

  test.each(['nope', '--output=written', '$(touch written)', 'HEAD:dist', 'HEAD..HEAD', ''])(
    '%j is no commit',
    async (ref) => {
      const { cwd, plan } = repository(FILES);
      const { status, stderr } = await plan(ref, 'dist');
      expect([status, stderr.includes('is not a commit'), existsSync(join(cwd, 'written'))]).toEqual([2, true, false]);
    },
  );

  test('outside a repository it says so', async () => {
    const { status, stderr } = await runCli(['plan', '--git', 'HEAD', 'dist'], { cwd: folderWith(FILES) });
    expect([status, stderr.includes('git work tree')]).toEqual([2, true]);
  });
});
