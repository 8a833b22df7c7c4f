import { annotated } from '../../plan/fixtures';
import {
  AWKWARD_NAMES,
  config,
  estate,
  namespace,
  resource,
  secret,
  SECRET_VALUE,
  shop,
  usage,
  yamlOf,
} from '../../report/graph/fixtures';
import { folderWith, NO_PROGRAMS, runCli } from '../run-cli';

const FORMATS = ['text', 'mermaid', 'dot', 'html', 'json'];
const graph = (manifests: readonly object[], ...args: string[]) =>
  runCli(['graph', '-', ...args], { stdin: yamlOf(manifests) });
const blocksOf = (text: string) => text.trimEnd().split('\n\n');

test('prints the teardown order', async () => {
  const { status, stdout, stderr } = await graph(shop());
  expect([status, stderr]).toEqual([0, '']);
  expect(blocksOf(stdout)).toEqual([
    'Teardown order. Each step must be gone before the next begins.',
    'Step 1\n  Bucket orders/receipts      kept\n  Subnet orders/private       destroyed',
    'Step 2\n  VPC orders/main             destroyed',
    'Step 3\n  ProviderConfig orders/prod',
    'Step 4\n  Secret orders/login',
    'Named, but not in the input\n  Namespace orders            needed by Bucket orders/receipts and 4 more',
    expect.stringMatching(/^Findings\n {2}warning\[credentials-unprotected\]: Secret orders\/login/),
    expect.stringMatching(/^5 objects in 4 steps\. On delete: 2 destroyed, 1 kept\. \d warning/),
  ]);
});

test('names a cycle', async () => {
  const [a, b] = [resource('s3/Bucket', 'a'), resource('s3/Bucket', 'b')];
  const { status, stdout } = await graph([a, b, usage('ab', a, b), usage('ba', b, a)]);
  expect(status).toBe(1);
  expect(stdout).toContain('Cycles\n  Bucket orders/a -> Bucket orders/b -> Bucket orders/a\n');
  expect(stdout).toMatch(/Bucket orders\/b +destroyed, in a cycle/);
});

test('JSON links nodes, edges and findings by id', async () => {
  const { nodes, edges, findings } = JSON.parse((await graph(shop(), '--format', 'json')).stdout);
  const id = 'Bucket.s3.aws.m.upbound.io/orders/receipts';
  expect(nodes[0]).toEqual({
    id,
    label: 'Bucket orders/receipts',
    group: 's3.aws.m.upbound.io',
    kind: 'Bucket',
    namespace: 'orders',
    name: 'receipts',
    role: 'managed',
    declared: true,
    file: expect.any(String),
    line: 9,
    fate: 'kept',
    depth: 0,
  });
  expect(edges[1]).toEqual({
    from: id,
    to: 'ProviderConfig.aws.m.upbound.io/orders/prod',
    kind: 'config',
    strength: 'strands',
    field: 'spec.providerConfigRef',
  });
  expect(findings[0].objects[0].id).toBe('Secret/orders/login');
});

describe.each(FORMATS)('--format %s', (format) => {
  test('prints the graph and exits with 1 on an error', async () => {
    const strict = annotated(namespace('orders'), { 'cdk8s-crossplane/severity.namespace-deadlock': 'error' });
    const { status, stdout } = await graph([strict, ...shop()], '--format', format);
    expect(status).toBe(1);
    expect(stdout).toContain('namespace-deadlock');
    expect(stdout).toContain('orders/receipts');
  });

  test('holds no value of a Secret, and nothing that a terminal obeys', async () => {
    const encoded = Buffer.from(SECRET_VALUE).toString('base64');
    const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': SECRET_VALUE };
    const other = { ...secret('other'), metadata: { name: 'other', annotations }, data: { ini: encoded } };
    const { stdout, stderr } = await graph(
      [...shop(), other, ...AWKWARD_NAMES.map((name) => resource('s3/Bucket', name))],
      '--format',
      format,
    );
    expect(stdout).toContain('orders/login');
    for (const text of [SECRET_VALUE, encoded, '\u001b']) {
      expect(stdout + stderr).not.toContain(text);
    }
  });

  test('is the same whatever the order of the files', async () => {
    const cwd = folderWith({
      'a.yaml': yamlOf(shop().slice(0, 3)),
      'b.yaml': yamlOf(shop().slice(3)),
      'c.yaml': yamlOf([resource('s3/Bucket', 'receipts')]),
    });
    const run = (...files: string[]) => runCli(['graph', ...files, '--format', format], { cwd });
    const expected = await run('a.yaml', 'b.yaml', 'c.yaml');
    expect(expected.stdout).toContain('orders/receipts');
    expect(await run('c.yaml', 'b.yaml', 'a.yaml')).toEqual(expected);
  });

  test('shows only the users with --users-of', async () => {
    const { stdout } = await graph(
      [...shop(), ...estate(1, 1)],
      '--users-of',
      'ProviderConfig/orders/prod',
      '--format',
      format,
    );
    expect(stdout).toContain('orders/private');
    expect(stdout).not.toContain('team-0');
  });
});

test('warns when Mermaid would refuse the diagram', async () => {
  expect((await graph(estate(1, 160), '--format', 'mermaid')).stderr).not.toContain('Mermaid');
  expect((await graph(estate(1, 170), '--format', 'mermaid')).stderr).toContain('more than Mermaid draws by default');
});

describe('--users-of', () => {
  test.each(['Secret/login', 'secret/orders/login', 'Secret orders/login'])(
    '%s lists direct and indirect users',
    async (name) => {
      const { status, stdout } = await graph([...shop(), usage('keep', shop()[2])], '--users-of', name);
      expect(status).toBe(0);
      expect(blocksOf(stdout).slice(0, 3)).toEqual([
        'Secret orders/login has 4 users.',
        'Direct\n  ProviderConfig orders/prod  credentials',
        [
          'Indirect',
          'Bucket orders/receipts      through ProviderConfig orders/prod; kept',
          'Subnet orders/private       through ProviderConfig orders/prod; destroyed',
          'VPC orders/main             through ProviderConfig orders/prod; destroyed if deleted, protected',
        ].join('\n  '),
      ]);
    },
  );

  test('says so when nothing uses the object, and errors elsewhere do not fail it', async () => {
    const { status, stdout } = await graph(
      [namespace('orders'), ...shop(), config('old', 'archive')],
      '--users-of',
      'ProviderConfig/old',
    );
    expect([status, blocksOf(stdout)[0]]).toEqual([0, 'Nothing in the input uses ProviderConfig archive/old.']);
  });

  test('finds the users of a config that is only implied', async () => {
    const { stdout } = await graph(
      [resource('s3/Bucket', 'a', { providerConfigRef: undefined })],
      '--users-of',
      'ClusterProviderConfig/default',
    );
    expect(blocksOf(stdout)[0]).toBe('ClusterProviderConfig default (not in the input) has 1 user.');
  });

  test('answers for every namespace and group that matches, unless one is named', async () => {
    const manifests = [config('prod', 'a'), config('prod', 'b'), config('prod', 'b', { group: 'gcp.m.upbound.io' })];
    const ask = async (name: string) =>
      JSON.parse((await graph(manifests, '--users-of', name, '--format', 'json')).stdout).usersOf;
    const ids = [
      'ProviderConfig.aws.m.upbound.io/a/prod',
      'ProviderConfig.aws.m.upbound.io/b/prod',
      'ProviderConfig.gcp.m.upbound.io/b/prod',
    ];
    expect(await ask('ProviderConfig/prod')).toEqual(ids);
    expect(await ask('ProviderConfig/b/prod')).toEqual(ids.slice(1));
    expect(await ask('ProviderConfig.aws.m.upbound.io/prod')).toEqual(ids.slice(0, 2));
    expect(await ask(ids[2])).toEqual([ids[2]]);
    expect((await graph(manifests, '--users-of', 'ProviderConfig/b/prod')).stderr).toBe(
      `note: ProviderConfig/b/prod matches ${ids[1]} and ${ids[2]}; showing the users of each\n`,
    );
  });

  test.each([
    'ProviderConfig/prd',
    'ProviderConfigs/prod',
    'ClusterProviderConfig/prod',
    'ProviderConfig/elsewhere/prod',
    'ProviderConfig/production',
    'prod',
  ])('%s gets a suggestion', async (name) => {
    const { status, stdout, stderr } = await graph(shop(), '--users-of', name);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^error: .*; did you mean ProviderConfig\.aws\.m\.upbound\.io\/orders\/prod\?\n$/);
  });

  test.each([
    [
      'a placeholder',
      {
        'a.yaml': yamlOf([
          resource('s3/Bucket', 'a', { providerConfigRef: { kind: 'ProviderConfig', name: '${CONFIG}' } }),
        ]),
      },
      'ProviderConfig orders/${CONFIG} may be the same object',
    ],
    [
      'a missing namespace',
      {
        'a.yaml': yamlOf([
          resource('s3/Bucket', 'a', { ns: null, providerConfigRef: { kind: 'ProviderConfig', name: 'old' } }),
        ]),
      },
      'ProviderConfig old may be the same object',
    ],
    [
      'a second declaration',
      { 'dev/a.yaml': yamlOf([shop()[2]]), 'prod/a.yaml': yamlOf([shop()[2]]) },
      'declared more than once (VPC orders/main)',
    ],
    [
      'a template',
      {
        'x/Chart.yaml': 'name: x',
        'x/templates/a.yaml': 'apiVersion: v1\nkind: Secret\n{{- if .Values.x }}\nmetadata: {}\n{{- end }}\n',
      },
      'are left out',
    ],
    [
      'a Composition',
      {
        'a.yaml': yamlOf([
          { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition', metadata: { name: 'c' } },
        ]),
      },
      'that a Composition creates',
    ],
  ])('says that %s may hide a user', async (_cause, files, caveat) => {
    const { stdout } = await runCli(['graph', '.', '--users-of', 'ProviderConfig/orders/old'], {
      cwd: folderWith({ 'config.yaml': yamlOf([config('old')]), ...files }),
      path: NO_PROGRAMS,
    });
    expect(stdout).toMatch(/^Nothing in the input uses/);
    expect(stdout.split('Caveats\n')[1]).toContain(caveat);
  });
});

test.each([[['graph', 'missing']], [['graph', '-']], [['graph', '-', '--format', 'svg']], [['graph']]])(
  '%j cannot run',
  async (args) => {
    expect(await runCli(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(/^error: /) });
  },
);
