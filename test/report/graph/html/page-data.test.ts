import { inCluster, runWith, snapshot } from '../../../cli/live/fixtures';
import { folderWith, runCli } from '../../../cli/run-cli';
import { bucket as legacyBucket, config, object } from '../../../fixtures';
import { annotated, composition, entry, store, XRD } from '../../../plan/fixtures';
import { namespace, resource, secret, SECRET_VALUE, shop, usage, yamlOf } from '../fixtures';

const KEPT = { managementPolicies: ['Observe'] };
const DATA = resource('s3/Bucket', 'data');

async function pageOf(files: Record<string, readonly object[]>, ...args: string[]) {
  const cwd = folderWith(Object.fromEntries(Object.entries(files).map(([name, each]) => [name, yamlOf(each)])));
  const { stdout, stderr, status } = await runCli([...args, '--format', 'html'], { cwd });
  expect(stderr).not.toMatch(/^error/);
  const data = JSON.parse(/id="graph">(.*)<\/script>/.exec(stdout)![1]);
  return { cwd, stdout, status, data, node: (name: string) => data.nodes.find((node) => node.name === name) };
}

const application = (name: string, { prune = true, server = 'https://kubernetes.default.svc' } = {}) =>
  object('argoproj.io/v1alpha1', 'Application', `argocd/${name}`, {
    metadata: { finalizers: ['resources-finalizer.argocd.argoproj.io'] },
    spec: {
      source: { repoURL: 'https://example.org/repo.git', path: name },
      destination: { server },
      syncPolicy: { automated: { prune } },
    },
  });

describe('an object with several copies gets the gravest verdict', () => {
  const safeCopies = [
    ['orphaned', [resource('s3/Bucket', 'data', KEPT)]],
    ['protected', [DATA, usage('keep', DATA)]],
  ] as const;
  const cases = safeCopies.flatMap(([how, safe]) => [
    [how, 'dev', { 'dev/a.yaml': safe, 'prod/a.yaml': [DATA] }],
    [how, 'prod', { 'dev/a.yaml': [DATA], 'prod/a.yaml': safe }],
  ]) as [string, string, Record<string, object[]>][];

  test.each(cases)('if it is %s only in the folder %s', async (_how, _where, files) => {
    const { verdict } = (await pageOf(files, 'graph', '.')).node('data');
    expect([verdict.deleted.type, verdict.copies]).toEqual(['destroys', 2]);
  });

  test.each(cases)('if it is %s only in the cluster %s', async (_how, _where, files) => {
    const apps = ['dev', 'prod'].map((name) => application(name, { server: `https://${name}.example.org` }));
    const { verdict } = (await pageOf({ ...files, 'apps/all.yaml': apps }, 'graph', '.')).node('data');
    expect([verdict.deleted.type, verdict.copies]).toEqual(['destroys', 2]);
  });
});

describe('an object that several clusters have', () => {
  const apps = ['dev', 'prod'].map((name) => application(name, { server: `https://${name}.example.org` }));
  const pageWith = (dev: object[], prod: object[]) =>
    pageOf({ 'apps/all.yaml': apps, 'dev/a.yaml': dev, 'prod/a.yaml': prod }, 'graph', '.');

  test('is in use if it is in any of them', async () => {
    const { node } = await pageWith([config('default')], [config('default'), legacyBucket('user')]);
    expect(node('default').verdict.deleted.type).toBe('config-in-use');
  });

  test('names what it destroys in all of them', async () => {
    const [dev, prod] = ['scratch', 'ledger'].map((name) => [namespace('orders'), resource('s3/Bucket', name)]);
    const { node } = await pageWith(dev, prod);
    expect(node('orders').verdict.deleted.objects).toEqual([node('ledger').id, node('scratch').id]);
  });

  test('is declared once if they share its unit', async () => {
    const files = {
      'configs/a.yaml': [config('default')],
      'clusters/dev/a.yaml': [legacyBucket('scratch')],
      'clusters/prod/a.yaml': [legacyBucket('ledger')],
    };
    const { verdict } = (await pageOf(files, 'graph', '.')).node('default');
    expect([verdict.deleted.objects.length, verdict.copies]).toEqual([2, 1]);
  });
});

test('an Application destroys what it delivers, and one that does not prune leaves a removed manifest', async () => {
  const files = { 'apps/all.yaml': [application('stores', { prune: false })], 'stores/a.yaml': [DATA] };
  const { node } = await pageOf(files, 'graph', '.');
  expect(node('stores').verdict.deleted).toMatchObject({ type: 'destroys-others', objects: [node('data').id] });
  expect(node('data').verdict.removed).toEqual({ type: 'not-pruned', detail: 'Application/stores' });
  expect(node('data').verdict.tornDown.type).toBe('destroys');
});

test.each([
  ['', 'destroy'],
  ['Delete=false', 'destroy'],
  ['Prune=false', 'leave'],
])('under an Application, removing a manifest with the options "%s" does what plan says', async (options, action) => {
  const bucket = annotated(DATA, { 'argocd.argoproj.io/sync-options': options });
  const revision = (...manifests: object[]) => ({
    'apps/all.yaml': [application('stores')],
    'stores/a.yaml': [resource('s3/Bucket', 'other'), ...manifests],
  });
  const [before, after] = [await pageOf(revision(bucket), 'graph', '.'), await pageOf(revision(), 'graph', '.')];
  const { changes } = JSON.parse((await runCli(['plan', before.cwd, after.cwd, '--format', 'json'])).stdout);
  expect(changes.map((change) => change.action)).toEqual([action]);
  expect(before.node('data').verdict.removed.type).toBe(action === 'leave' ? 'annotated' : 'destroys');
});

describe('with a snapshot', () => {
  const live = async (command: string, revisions: object[][], cluster: object[]) => {
    const shown = snapshot(cluster.map((each) => inCluster(each)));
    const { stdout } = await runWith(command, revisions, shown, '--format', 'html');
    return JSON.parse(/id="graph">(.*)<\/script>/.exec(stdout)![1]).nodes.filter(({ declared }) => declared);
  };
  const typesOf = ({ name, verdict }) =>
    `${name}: ${verdict.deleted.type} ${verdict.removed.type} ${verdict.tornDown.type}`;

  test('an orphan whose policy the cluster lacks is destroyed', async () => {
    const orphan = legacyBucket('data', { deletionPolicy: 'Orphan' });
    expect((await live('graph', [[orphan]], [orphan])).map(typesOf)).toEqual(['data: keeps keeps keeps']);
    expect((await live('graph', [[orphan]], [legacyBucket('data')])).map(typesOf)).toEqual([
      'data: destroys-in-cluster destroys-in-cluster destroys-in-cluster',
    ]);
  });

  test('what only the cluster has survives a teardown, and keeps its config in use', async () => {
    const nodes = await live('graph', [[config('default')]], [config('default'), legacyBucket('user')]);
    expect(nodes.map(typesOf)).toEqual([
      'user: destroys outsider outsider',
      'default: config-in-use config-in-use config-in-use',
    ]);
  });

  test("a plan does not draw the cluster's unrelated objects", async () => {
    const cluster = [legacyBucket('data'), legacyBucket('bystander', { providerConfigRef: { name: 'other' } })];
    const nodes = await live(
      'plan',
      [[legacyBucket('data')], [legacyBucket('data', { deletionPolicy: 'Orphan' })]],
      cluster,
    );
    expect(nodes.map(({ name }) => name)).toEqual(['data']);
  });
});

describe('plan --format html', () => {
  const planOf = (before: object[], after: object[], ...args: string[]) =>
    pageOf({ 'before.yaml': before, 'after.yaml': after }, 'plan', 'before.yaml', 'after.yaml', ...args);

  test('exits as the other formats do', async () => {
    const [before, after] = [[...shop(), DATA], shop()];
    const [refused, approved] = [
      await planOf(before, after),
      await planOf(before, after, '--approve', 'Bucket/orders/data'),
    ];
    expect([refused.status, refused.data.plan.fails]).toEqual([1, true]);
    expect([approved.status, approved.data.plan.fails]).toEqual([0, false]);
  });

  test('draws the composed resources of both revisions', async () => {
    const platform = (...entries: string[]) => [XRD, store(), composition(entries.map((name) => entry(name)))];
    const { data } = await planOf(platform('old', 'same'), platform('new', 'same'));
    const buckets = data.nodes.filter(({ kind }) => kind === 'Bucket');
    expect(buckets.map(({ name, changes, composite }) => [name, changes?.[0].action, composite])).toEqual([
      ['store-<new>', 'create', 'Store.example.org/orders/store'],
      ['store-<old>', 'destroy', 'Store.example.org/orders/store'],
      ['store-<same>', undefined, 'Store.example.org/orders/store'],
    ]);
  });

  test.each([[[]], [['--show-values']]])('with %j has a value only if the text has it', async (args) => {
    const revision = (mark: string) => [
      { ...secret('login'), stringData: { ini: `${SECRET_VALUE}-${mark}` } },
      object('v1', 'ConfigMap', 'orders/settings', { data: { dsn: `dsn-${mark}` } }),
      annotated(resource('s3/Bucket', 'data', { forProvider: { tags: { team: `tag-${mark}` } } }), {
        note: `note-${mark}`,
      }),
      resource('ec2/Instance', 'vm', { forProvider: { userData: `script-${mark}`, password: `password-${mark}` } }),
      { ...usage('keep', DATA), spec: { ...usage('keep', DATA).spec, reason: `see https://wiki/?reason-${mark}` } },
    ];
    const { stdout, cwd } = await planOf(revision('one'), revision('two'), ...args);
    const text = (await runCli(['plan', 'before.yaml', 'after.yaml', ...args], { cwd })).stdout;
    const valuesIn = (output: string) => [...new Set(output.match(/[a-z]+-(one|two)\b/g))].sort();
    expect(valuesIn(stdout)).toEqual(valuesIn(text));
    expect(valuesIn(stdout)).toContain('tag-two');
    expect(valuesIn(stdout).includes('dsn-two')).toBe(args.length > 0);
    expect(stdout).not.toContain(SECRET_VALUE);
  });

  test('check has no such format', async () => {
    expect((await runCli(['check', '-', '--format', 'html'], { stdin: yamlOf(shop()) })).status).toBe(2);
  });
});
