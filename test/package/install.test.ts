import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { minVersion } from 'semver';
import { pack } from './tarball';
import { attempt, filesIn, INSTALL_TIMEOUT, ROOT, run, scratchFolder } from '../scratch';

const { peerDependencies, version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const OLDEST_PEERS = Object.entries<string>(peerDependencies).map(([name, range]) => `${name}@${minVersion(range)}`);
const APP = join(ROOT, 'test/languages/apps/app.ts');

const CRD = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'widgets.shop.m.example.org' },
  spec: {
    group: 'shop.m.example.org',
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets', categories: ['crossplane', 'managed'] },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: {
          openAPIV3Schema: objectOf({ spec: objectOf({ forProvider: objectOf({ size: { type: 'integer' } }) }) }),
        },
      },
    ],
  },
};

function objectOf(properties: object) {
  return { type: 'object', properties };
}

/** A repository of the files as they are now, committed or not, with nothing built. */
function gitUrl(): string {
  const folder = scratchFolder();
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], ROOT).split('\0');
  for (const file of files.filter((each) => each && existsSync(join(ROOT, each)))) {
    cpSync(join(ROOT, file), join(folder, file));
  }
  run('git', ['init'], folder);
  run('git', ['add', '.'], folder);
  run(
    'git',
    [
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.com',
      '-c',
      'commit.gpgSign=false',
      'commit',
      '-m',
      'Snapshot',
    ],
    folder,
  );
  return `git+${pathToFileURL(folder)}`;
}

test(
  'a git URL can be installed globally, as pre-commit does it',
  () => {
    const prefix = scratchFolder();
    run('npm', ['install', '--install-links', '--global', `--prefix=${prefix}`, gitUrl()], prefix);
    expect(run(join(prefix, 'bin/cdk8s-crossplane'), ['explain', 'two-owners'], prefix)).toContain('two-owners');
  },
  INSTALL_TIMEOUT,
);

describe.each([
  ['the tarball, with the newest peers', () => [pack()]],
  ['the tarball, with the oldest peers', () => [pack(), ...OLDEST_PEERS]],
  ['a git URL', () => [gitUrl()]],
])('installed from %s', (_, packages) => {
  const project = scratchFolder();
  const command = (...args: string[]) => attempt(join(project, 'node_modules/.bin/cdk8s-crossplane'), args, project);

  /** Type-checks the library's declarations too, as a strict project would. */
  function compile(...files: string[]) {
    const flags = [
      '--strict',
      '--target',
      'es2022',
      '--module',
      'node16',
      '--types',
      'node',
      '--typeRoots',
      join(ROOT, 'node_modules/@types'),
    ];
    run(join(ROOT, 'node_modules/.bin/tsc'), [...flags, ...files], project);
  }

  beforeAll(() => {
    writeFileSync(join(project, 'package.json'), '{}');
    run('npm', ['install', '--no-audit', ...packages()], project);
    cpSync(APP, join(project, 'app.ts'));
    compile('app.ts');
    run('node', ['app.js', 'argo-cd', 'sound', 'dist'], project);
  }, INSTALL_TIMEOUT);

  test.each(['argo-cd', 'flux', 'kapp', 'helm', 'kubectl'])(
    'synthesizes what the repository does for %s, checking once',
    (engine) => {
      const [expected, actual] = [scratchFolder(), scratchFolder()];
      run(join(ROOT, 'node_modules/.bin/tsx'), [APP, engine, 'sound', expected], ROOT);

      // Once on the app's many charts, and once on the samples of its Composition.
      expect(run('node', ['app.js', engine, 'sound', actual], project)).toBe('tax for 30 days\nthe rule ran 2 times\n');
      expect(Object.values(filesIn(actual)).join('\n')).toContain('kind: Bucket');
      expect(filesIn(actual)).toEqual(filesIn(expected));
    },
  );

  test('finds cdk8s as src/synth/cdk8s-compat expects it', () => {
    cpSync(join(ROOT, 'test/synth/cdk8s-compat/contract.ts'), join(project, 'contract.ts'));
    compile('contract.ts');
    const source =
      "for (const [claim, verify] of Object.entries(require('./contract').CONTRACT)) { verify(); console.log(claim); }";

    expect(run('node', ['--eval', source], project)).toContain('we write the files and the text that cdk8s writes\n');
  });

  test('fails the synth of a faulty app', () => {
    expect(attempt('node', ['app.js', 'argo-cd', 'faulty', 'faulty'], project)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('two-owners'),
    });
  });

  test('can be imported from an ES module', () => {
    const source =
      "import { ManagementPolicy } from 'cdk8s-crossplane'; console.log(ManagementPolicy.observeOnly().actions.join())";

    expect(run('node', ['--input-type=module', '--eval', source], project)).toBe('Observe\n');
  });

  test.each([
    [['--version'], 0, version],
    [['check', 'dist', '--format', 'json'], 0, '"findings"'],
    [['plan', 'dist', 'dist/guardrails.k8s.yaml'], 1, 'receipts'],
    [['graph', 'dist'], 0, 'receipts'],
    [['graph', 'dist', '--format', 'html'], 0, '</html>'],
    [['explain', 'namespace-deadlock'], 0, 'Namespace'],
  ])('runs the command with %j', (args, status, text) => {
    expect(command(...args)).toMatchObject({ status, stdout: expect.stringContaining(text) });
  });

  test('imports a CRD as a class that synthesizes', () => {
    writeFileSync(join(project, 'crd.json'), JSON.stringify(CRD));
    expect(command('import', 'crd.json', '--output', 'imports')).toMatchObject({ status: 0 });
    writeFileSync(
      join(project, 'widget.ts'),
      `import { Testing } from 'cdk8s';
      import { Widget } from './imports/shop.m.example.org';
      console.log(JSON.stringify(new Widget(Testing.chart(), 'small', { forProvider: { size: 1 } }).toJson()));`,
    );
    compile('widget.ts');

    expect(JSON.parse(run('node', ['widget.js'], project))).toMatchObject({
      kind: 'Widget',
      spec: { forProvider: { size: 1 } },
    });
  });
});
