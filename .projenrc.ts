import { cdk8s, github, javascript, typescript } from 'projen';

/** The version of every package: see docs/publishing.md. */
const VERSION = '1.0.0';

/** Folders of src, lowest first. Each may import only from those before it. */
const LAYERS = [
  'catalog',
  'model',
  'render',
  'rules',
  'check',
  'plan',
  'report',
  'diagnose',
  'input',
  'migrate',
  'synth',
  'resources',
  'compositions',
  'providers',
  'guardrails',
  'delivery',
  'codegen',
  'cli',
];
/** The layers that hold constructs. No other layer may load cdk8s, which keeps the command line quick. */
const CONSTRUCT_LAYERS = ['synth', 'resources', 'compositions', 'providers', 'guardrails', 'delivery'];
const CODE_FOLDERS = ['src', 'test', 'bench', 'examples', 'scripts'];
/** The script of the graph's HTML page. It is bundled for browsers, and is no part of the library. */
const PAGE_SOURCES = 'src/report/graph/page';

const project = new cdk8s.ConstructLibraryCdk8s({
  name: 'cdk8s-crossplane',
  description: 'Typed Crossplane constructs for cdk8s, and checks that stop unsafe manifests before the merge',
  keywords: ['cdk8s', 'crossplane', 'kubernetes', 'gitops'],
  author: 'The cdk8s-crossplane authors',
  authorAddress: 'https://github.com/cdk8s-crossplane',
  authorOrganization: true,
  repositoryUrl: 'https://github.com/cdk8s-crossplane/cdk8s-crossplane.git',
  license: 'Apache-2.0',
  defaultReleaseBranch: 'main',

  projenrcTs: true,
  packageManager: javascript.NodePackageManager.NPM,
  // Newer projen and jsii-rosetta releases need Node 22.
  projenVersion: '0.104.9',
  minNodeVersion: '20.16.0',
  jsiiVersion: '~5.9.0',
  typescriptVersion: '~5.9.3',
  cdk8sVersion: '2.68.12',
  constructsVersion: '10.3.0',
  peerDependencyOptions: { pinnedDevDependency: false },
  peerDeps: ['cdk8s-plus-28@^2.5.6'],
  bundledDeps: [
    'ajv@^8',
    'commander@^14',
    'fastest-levenshtein@^1',
    'js-yaml@^5.6.1',
    'picocolors@^1',
    'picomatch@^4',
    're2js@^2.10',
    'tinyglobby@^0.2',
  ],
  devDeps: [
    '@marcbachmann/cel-js@^8',
    '@types/picomatch',
    '@types/semver',
    'cdk8s-cli@^2.207.60',
    'cdk8s-plus-33',
    'esbuild',
    'fast-check@^4',
    'playwright-core@^1',
    'semver@^7',
    'tsx@^4',
  ],
  bin: { 'cdk8s-crossplane': 'lib/cli/bin.js' },

  publishToPypi: { distName: 'cdk8s-crossplane', module: 'cdk8s_crossplane' },
  publishToMaven: {
    mavenGroupId: 'io.github.cdk8s-crossplane',
    mavenArtifactId: 'cdk8s-crossplane',
    javaPackage: 'io.github.cdk8scrossplane',
  },
  publishToGo: { moduleName: 'github.com/cdk8s-crossplane/cdk8s-crossplane-go' },

  // The development tools need a later Node 20 than the library does.
  workflowNodeVersion: '20.x',
  buildWorkflowOptions: {
    mutableBuild: false,
    workflowTriggers: { pullRequest: {}, push: { branches: ['main'] }, workflowDispatch: {} },
  },
  release: false,
  depsUpgrade: false,
  pullRequestTemplate: false,
  githubOptions: { mergify: false, pullRequestLint: false },
  sampleCode: false,
  jestOptions: {
    updateSnapshot: javascript.UpdateSnapshot.NEVER,
    junitReporting: false,
    jestConfig: {
      collectCoverage: false,
      testTimeout: 120_000,
      testMatch: ['<rootDir>/test/**/*.test.ts'],
      moduleNameMapper: { '^cdk8s-crossplane$': '<rootDir>/src/index.ts' },
      modulePathIgnorePatterns: ['<rootDir>/dist/'],
      // cel-js is an ES module, which Jest can load only as CommonJS.
      transform: { 'cel-js/.+\\.js$': new javascript.Transform('<rootDir>/test/esm-transform.js') },
      transformIgnorePatterns: ['/node_modules/(?!@marcbachmann/cel-js/)'],
    },
  },
  tsJestOptions: { transformOptions: { diagnostics: typescript.TsJestDiagnostics.none() } },
  excludeTypescript: [PAGE_SOURCES],
  tsconfig: { compilerOptions: { inlineSourceMap: false, inlineSources: false } },
  tsconfigDev: {
    compilerOptions: { isolatedModules: true },
    include: ['../bench/**/*.ts', '../examples/**/*.ts', '../scripts/**/*.ts'],
  },
  eslintOptions: { dirs: ['src'], devdirs: ['test', 'bench', 'examples', 'scripts'] },
  prettier: true,
  prettierOptions: { settings: { printWidth: 120, singleQuote: true, quoteProps: javascript.QuoteProps.CONSISTENT } },
  gitignore: ['/dist/', '/examples/**/dist/'],
});

// The version of jsii-pacmak is also the oldest jsii runtime that the Python, Java and Go packages accept.
project.addDevDeps('jsii-pacmak@1.139.0', 'jsii-rosetta@5.9.72');
// projen adds these without a version, and would override one that is given in `devDeps`.
project.addDevDeps('prettier@^3', 'protobufjs@^7', 'eslint-config-prettier@^10', 'eslint-plugin-prettier@^5');
// npm 11 warns of install scripts that nobody has decided on. These packages work without theirs.
project.package.addField('allowScripts', { '@parcel/watcher': false, 'esbuild': false, 'protobufjs': false });
project.package.addVersion(VERSION);
project.tsconfig?.file.addOverride('compilerOptions.types', ['jest', 'node']);
project.npmrc.addConfig('omit-lockfile-registry-resolved', 'true');
// `exports` keeps lib's inner modules private, and lets the examples import the package by its name.
project.package.addField('exports', {
  '.': { types: './lib/index.d.ts', default: './lib/index.js' },
  './package.json': './package.json',
  './.jsii': './.jsii',
  './data/configuration.schema.json': './data/configuration.schema.json',
});
project.package.addField('files', ['lib/**/*.js', 'lib/**/*.d.ts', 'data', 'docs/rules', '.jsii']);

project.tasks.addEnvironment('JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION', '20');
project.compileTask.reset('node scripts/compile-record.js begin');
// jsii would have us build against the oldest peers; `test:package` tries those instead.
project.compileTask.exec('jsii --silence-warnings reserved-word missing-dev-dependency');
project.compileTask.exec('node scripts/bundle-commands.js');
project.compileTask.exec('node scripts/bundle-library.js');
project.compileTask.exec('node scripts/bundle-cel.js');
project.compileTask.exec('node scripts/bundle-page.js');
project.compileTask.exec('node scripts/compile-record.js end');
// Without this, installing from a git URL succeeds but gives no lib.
project.setScript('prepare', 'node scripts/install-build-tools.js && projen compile');

/** Adds a task that runs against a fresh lib. It compiles first, unless nothing has changed since the last time. */
function addTaskAfterCompile(name: string, description: string, command: string): void {
  const task = project.tasks.tryFind(name) ?? project.addTask(name, { description });
  task.reset();
  task.spawn(project.compileTask, { condition: 'node scripts/compile-record.js is-stale' });
  task.exec(command, { receiveArgs: true });
}

addTaskAfterCompile('start', 'Synthesize the AWS example', 'tsx examples/aws/main.ts');
addTaskAfterCompile(
  'test',
  'Run the tests that need only Node',
  'jest --ci --testPathIgnorePatterns="<rootDir>/test/(browser|data|cluster|languages|package|repositories)/"',
);
addTaskAfterCompile('test:data', 'Run the tests over real CRDs and examples', 'jest --roots=test/data --ci');
addTaskAfterCompile('test:browser', 'Try the HTML page in Chromium', 'jest --roots=test/browser --ci');
addTaskAfterCompile('test:cluster', 'Run the tests on a real control plane', 'test/cluster/run.sh');
addTaskAfterCompile(
  'test:languages',
  'Build and try the Python, Java and Go packages',
  'jest --roots=test/languages --ci',
);
addTaskAfterCompile(
  'test:repositories',
  'Run the tests that need Kustomize and Helm',
  'jest --roots=test/repositories --ci',
);
addTaskAfterCompile(
  'test:package',
  'Install the npm package in empty projects and try it',
  'jest --roots=test/package --ci',
);
addTaskAfterCompile(
  'compat',
  'Compare the API and other fixed names with the last release',
  'jest --roots=test/compat --ci',
);
addTaskAfterCompile(
  'compat:record',
  'Record the API as that of the last release',
  'tsx test/compat/record-baseline.ts',
);
addTaskAfterCompile('bench', 'Compare speed and memory with baselines', 'tsx bench/run.ts');
addTaskAfterCompile(
  'typecheck',
  "Type-check the benchmarks, examples, scripts and the graph's page",
  'tsc -p projenrc/tsconfig.typecheck.json',
);
project.tasks.tryFind('typecheck')!.exec('tsc -p projenrc/tsconfig.page.json');
project.addTask('lint', {
  description: 'Lint all code without changing it',
  env: { ESLINT_USE_FLAT_CONFIG: 'false' },
  exec: `eslint --ext .ts,.js --max-warnings=0 ${CODE_FOLDERS.join(' ')} .projenrc.ts`,
});
project.addTask('format', {
  description: 'Format all code',
  exec: `prettier --write --cache --log-level=warn "{${CODE_FOLDERS.join(',')}}/**/*.{ts,js}" .projenrc.ts`,
});
project.addTask('build:engine', {
  description: 'Rebuild the Go template engine in data/, or with --check compare it with its source',
  exec: 'tsx scripts/build-template-engine.ts',
  receiveArgs: true,
});
project.addTask('docs:rules', {
  description: 'Regenerate the index of rules',
  exec: 'tsx scripts/generate-rule-index.ts',
});

// The workflow runs `projen build`, and fails if that changes a file.
for (const name of ['docs:rules', 'lint', 'typecheck']) {
  project.postCompileTask.spawn(project.tasks.tryFind(name)!);
}
project.buildWorkflow?.addPostBuildJob('install-tests', {
  runsOn: ['ubuntu-latest'],
  permissions: { contents: github.workflows.JobPermission.READ },
  tools: { node: { version: '20.x' }, python: { version: '3.x' }, java: { version: '17' }, go: { version: '^1.25.0' } },
  steps: [
    github.WorkflowSteps.checkout(),
    { run: 'npm ci' },
    { run: 'npm run test:package' },
    { run: 'npm run test:languages' },
  ],
});

/** Where the CRDs that the cluster tests install come from: the folder under crds/, the repository, its tag and its path. */
const REAL_CRDS = [
  ['aws', 'crossplane-contrib/provider-upjet-aws', 'v2.6.0', 'package/crds'],
  ['azure', 'crossplane-contrib/provider-upjet-azure', 'v2.7.0', 'package/crds'],
  ['gcp', 'crossplane-contrib/provider-upjet-gcp', 'v3.0.0', 'package/crds'],
  ['helm', 'crossplane-contrib/provider-helm', 'v1.4.0', 'package/crds'],
  ['kubernetes', 'crossplane-contrib/provider-kubernetes', 'v1.2.1', 'package/crds'],
  ['sql', 'crossplane-contrib/provider-sql', 'v0.16.0', 'package/crds'],
  ['crossplane', 'crossplane/crossplane', 'v2.3.4', 'cluster/crds'],
];
project.buildWorkflow?.addPostBuildJob('cluster-tests', {
  runsOn: ['ubuntu-latest'],
  permissions: { contents: github.workflows.JobPermission.READ },
  tools: { node: { version: '20.x' }, go: { version: '^1.26.0' } },
  steps: [
    github.WorkflowSteps.checkout(),
    ...REAL_CRDS.flatMap(([name, repository, ref, path]) => [
      github.WorkflowSteps.checkout({ with: { repository, ref, path: `upstream/${name}` } }),
      { run: `mkdir -p "$RUNNER_TEMP/crds" && mv upstream/${name}/${path} "$RUNNER_TEMP/crds/${name}"` },
    ]),
    { uses: 'mamba-org/setup-micromamba@v2' },
    { name: 'Allow user namespaces', run: 'sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0' },
    { run: 'npm ci' },
    { run: 'npm run test:cluster', env: { CROSSPLANE_DATA: '${{ runner.temp }}' } },
  ],
});

function addProgram(name: string, paths: string[], compilerOptions = {}): void {
  new javascript.TypescriptConfig(project, {
    fileName: `projenrc/tsconfig.${name}.json`,
    extends: javascript.TypescriptConfigExtends.fromPaths(['../test/tsconfig.json']),
    include: paths.map((path) => `../${path}`),
    compilerOptions,
  });
}

// Tests may leave types out, but for the one that says what must and must not compile.
addProgram('typecheck', ['bench', 'examples', 'scripts', 'test/providers/configs.test.ts']);
addProgram('page', [PAGE_SOURCES], {
  module: 'preserve',
  moduleResolution: 'bundler',
  lib: ['es2022', 'dom', 'dom.iterable'],
});
addProgram('lint', [...CODE_FOLDERS, '.projenrc.ts'], { allowJs: true });
project.eslint?.file.addOverride('parserOptions.project', './projenrc/tsconfig.lint.json');
project.eslint?.file.addDeletionOverride('parserOptions.projectService');
project.eslint?.addIgnorePattern('!*.js');
project.eslint?.addOverride({ files: ['*.js'], rules: { '@typescript-eslint/no-require-imports': 'off' } });
project.eslint?.addIgnorePattern('examples/**/imports/');
project.prettier?.addIgnorePattern('examples/**/imports/');
project.eslint?.addRules({
  'curly': ['error', 'all'],
  'import/no-unresolved': ['error', { ignore: ['^cdk8s-crossplane$'] }],
});
project.eslint?.addOverride({
  files: ['src/**'],
  rules: {
    '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    'no-restricted-globals': [
      'error',
      { name: '__dirname', message: 'It differs in the bundled command: use PACKAGE_ROOT.' },
    ],
  },
});

for (const [index, layer] of LAYERS.entries()) {
  const loadsCdk8s = CONSTRUCT_LAYERS.includes(layer);
  const patterns = [
    {
      regex: `^(\\.\\./)+(${[...LAYERS.slice(index + 1), 'index'].join('|')})(/|$)`,
      message: `src/${layer} may import only from the layers before it: see docs/architecture.md.`,
    },
  ];
  if (!loadsCdk8s) {
    patterns.push({
      regex: `^(cdk8s|cdk8s-plus-\\d+|constructs|(\\.\\./)+(${CONSTRUCT_LAYERS.join('|')}))(/|$)`,
      message: `src/${layer} must load without cdk8s.`,
    });
  }
  project.eslint?.addOverride({
    files: [`src/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  });
}

project.synth();
