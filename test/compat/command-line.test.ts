// Users' pipelines read these. `toMatchObject` lets a field be added, but not removed or changed.
import { dump } from 'js-yaml';
import { folderWith, runCli } from '../cli/run-cli';

const text = expect.any(String);
const yaml = (...manifests: object[]) => manifests.map((manifest) => dump(manifest)).join('---\n');
const CONFIG = {
  apiVersion: 'aws.m.upbound.io/v1beta1',
  kind: 'ClusterProviderConfig',
  metadata: { name: 'default' },
  spec: { credentials: { source: 'IRSA' } },
};

function bucket(name: string, spec: object = {}, annotations: object = {}) {
  return {
    apiVersion: 's3.aws.m.upbound.io/v1beta1',
    kind: 'Bucket',
    metadata: { name, namespace: 'shop', annotations },
    spec: { forProvider: { region: 'eu-west-1' }, ...spec },
  };
}

const place = (name: string, file: string, line: unknown = expect.any(Number)) => ({
  apiVersion: 's3.aws.m.upbound.io/v1beta1',
  kind: 'Bucket',
  namespace: 'shop',
  name,
  file,
  line,
});
const UNKNOWN_ACTION = { managementPolicies: ['Observe', 'Destroy'] };
const ORPHAN = { managementPolicies: ['Observe', 'Create', 'Update', 'LateInitialize'] };
const FINDING = { rule: 'unknown-management-action', severity: 'error', outcome: 'rejected', message: text, fix: text };

const cwd = folderWith({
  'sound.yaml': yaml(bucket('logs'), CONFIG),
  'doubtful.yaml': yaml(bucket('logs', {}, { 'crossplane.io/paused': 'yes' }), CONFIG),
  'faulty.yaml': yaml(
    bucket('logs', UNKNOWN_ACTION),
    bucket('known', UNKNOWN_ACTION, { 'cdk8s-crossplane/acknowledge.unknown-management-action': 'a fork' }),
    CONFIG,
  ),
  'before.yaml': yaml(bucket('logs'), bucket('scratch'), bucket('archive', ORPHAN), CONFIG),
  'after.yaml': yaml(
    bucket('logs', { forProvider: { region: 'eu-west-1', tags: { team: 'shop' } } }),
    bucket('fresh', { forProvider: { region: 'us-east-1', forceDestroy: true } }),
    CONFIG,
  ),
});

const jsonOf = async (...args: string[]) => JSON.parse((await runCli([...args, '--format', 'json'], { cwd })).stdout);

test.each([
  ['check sound.yaml --strict', 0],
  ['check doubtful.yaml', 0],
  ['check doubtful.yaml --strict', 1],
  ['check faulty.yaml', 1],
  ['check absent.yaml', 2],
  ['check sound.yaml --no-such-flag', 2],
  ...['text', 'json', 'markdown', 'sarif', 'github'].flatMap((format) => [
    [`check faulty.yaml --format ${format}`, 1],
    [`plan sound.yaml sound.yaml --format ${format}`, 0],
  ]),
  ['plan before.yaml after.yaml', 1],
  ['plan before.yaml after.yaml --approve Bucket/scratch', 0],
  ['plan before.yaml absent.yaml', 2],
  ...['text', 'mermaid', 'dot', 'json'].map((format) => [`graph sound.yaml --format ${format}`, 0]),
  ['graph sound.yaml --users-of ClusterProviderConfig/default', 0],
  ['graph absent.yaml', 2],
  ['explain two-owners', 0],
  ['explain no-such-rule', 2],
  ['import absent.yaml', 2],
] as [string, number][])('%s exits with %d', async (line, status) => {
  expect((await runCli(line.split(' '), { cwd })).status).toBe(status);
});

test.each([
  ['check', '--crds --config --strict --format'],
  ['plan', '--crds --config --strict --format --git --approve'],
  ['graph', '--format --users-of'],
  ['import', '--output --group --kind --language --no-descriptions --check'],
])('the flags of %s', async (command, flags) => {
  expect((await runCli([command, '--help'])).stdout.match(/--[\w-]+/g)).toEqual(
    expect.arrayContaining(flags.split(' ')),
  );
});

test('the JSON of check', async () => {
  expect(await jsonOf('check', 'faulty.yaml')).toMatchObject({
    findings: expect.arrayContaining([
      expect.objectContaining({ ...FINDING, objects: [expect.objectContaining(place('logs', 'faulty.yaml', 10))] }),
    ]),
    acknowledged: [{ ...FINDING, reason: 'a fork', objects: [place('known', 'faulty.yaml')] }],
    notJudged: expect.any(Array),
    summary: { objects: 3, files: 1, errors: 1, warnings: expect.any(Number), notes: expect.any(Number) },
  });
});

test('the JSON of plan', async () => {
  expect(await jsonOf('plan', 'before.yaml', 'after.yaml')).toMatchObject({
    findings: expect.arrayContaining([
      expect.objectContaining({ severity: 'error', outcome: 'destroyed', message: text, fix: text }),
    ]),
    changes: [
      { action: 'destroy', object: place('scratch', 'before.yaml'), approved: false },
      { action: 'orphan', object: place('archive', 'before.yaml') },
      {
        action: 'update',
        object: place('logs', 'after.yaml', 1),
        fields: [{ path: 'spec.forProvider.tags.team', change: 'added', after: 'shop' }],
      },
      { action: 'create', object: place('fresh', 'after.yaml') },
    ],
    preexisting: 0,
    acknowledged: [],
    notJudged: expect.any(Array),
    summary: { errors: 1 },
  });
});

test('the JSON of graph', async () => {
  const [logs, config] = ['Bucket.s3.aws.m.upbound.io/shop/logs', 'ClusterProviderConfig.aws.m.upbound.io/default'];
  const containing = (...items: object[]) => expect.arrayContaining(items.map((item) => expect.objectContaining(item)));

  expect(await jsonOf('graph', 'sound.yaml')).toMatchObject({
    nodes: containing(
      {
        id: logs,
        label: text,
        group: 's3.aws.m.upbound.io',
        kind: 'Bucket',
        namespace: 'shop',
        name: 'logs',
        depth: expect.any(Number),
      },
      { id: logs, role: 'managed', declared: true, file: 'sound.yaml', line: 1, fate: 'destroyed' },
      { id: config, role: 'config' },
    ),
    edges: containing({ from: logs, to: config, kind: 'config', strength: 'strands', field: 'spec.providerConfigRef' }),
    steps: [[logs], [config]],
    cycles: [],
    findings: [],
    caveats: expect.any(Array),
  });
});
