import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Adopted, sorted, synthesize, typeErrorsIn, yaml } from './adopted';
import { bucket, core, end, network, object, region, usage, wrapping } from './manifests';
import { RECORD_TYPE, SNAPSHOT_HEADING } from '../../../src/input/snapshot/record';
import { managed, NET, text } from '../../codegen/crds';
import { filesIn } from '../../scratch';
import { folderWith, NO_PROGRAMS, runCli } from '../run-cli';

const BUCKET = yaml(bucket('receipts'));
const XRD = object('apiextensions.crossplane.io/v2', 'CompositeResourceDefinition', 'stores.example.org', {
  group: 'example.org',
  names: { kind: 'Store', plural: 'stores' },
  versions: [
    {
      name: 'v1',
      served: true,
      referenceable: true,
      schema: {
        openAPIV3Schema: {
          type: 'object',
          properties: {
            spec: {
              type: 'object',
              properties: { most: { type: 'integer' }, size: { type: 'string', enum: ['small', 'large'] } },
            },
          },
        },
      },
    },
  ],
});
const store = (spec: object, metadata = {}) =>
  object('example.org/v1', 'Store', 'east', spec, { namespace: 'shop', ...metadata });

async function expectFreshImports(project: Adopted, script: string) {
  expect(JSON.parse(project.text('package.json')).scripts.import).toBe(`cdk8s-crossplane ${script}`);
  expect(await runCli([...script.split(' '), '--check'], { cwd: project.folder })).toMatchObject({ status: 0 });
}

describe('the project', () => {
  test('inside the input, is compared with the cluster, since a plan would read it twice', async () => {
    const { result } = await Adopted.of({ 'shop.yaml': BUCKET }, ['.']);
    expect(result.stdout).toContain('\n  kubectl diff --recursive --filename app/dist\n');
  });

  test('has its files, and plan finds no change', async () => {
    const project = await Adopted.of({ 'shop.yaml': BUCKET });
    expect(project.result).toEqual({
      status: 0,
      stderr: '',
      stdout:
        'Adopted 1 object into 1 chart in app.\nNext:\n  npm install --prefix app\n  npm run synth --prefix app\n' +
        '  cdk8s-crossplane plan shop.yaml app/dist\n',
    });
    expect(readdirSync(project.folder).sort()).toEqual(
      ['.gitignore', 'cdk8s.yaml', 'charts', 'imports', 'main.ts', 'package.json', 'tsconfig.json'].sort(),
    );
    synthesize(project.folder);
    expect((await runCli(['plan', 'shop.yaml', 'app/dist'], { cwd: project.cwd })).stdout).toContain('No changes');
    await expectFreshImports(project, 'import built-in:aws --kind Bucket.s3.aws.m.upbound.io');
  });

  test('has classes for the kinds of --crds, and for those that it defines itself', async () => {
    const objects = [object(`${NET}/v1`, 'VPC', 'main', { forProvider: { cidr: 'x' } }), XRD, store({ size: 'small' })];
    const files = {
      'shop.yaml': yaml(...objects),
      'crds/vpc.yaml': yaml(JSON.parse(JSON.stringify(managed(NET, 'VPC', { cidr: text })))),
    };
    const project = await Adopted.of(files, ['shop.yaml', '--crds', 'crds']);
    expect(project.code).toMatch(/new net\.Vpc\(.*new example\.Store\(.*size: example\.Store\.Size\.SMALL/);
    expect(sorted(project.synthesized())).toEqual(sorted(objects));
    expect(typeErrorsIn([project.folder])).toEqual([]);
    await expectFreshImports(project, `import ../crds dist --kind Store.example.org,VPC.${NET}`);
  }, 60_000);

  test('keeps the digits of a large integer', async () => {
    const composition = object('apiextensions.crossplane.io/v1', 'Composition', 'stores', {
      compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'Store' },
      pipeline: [
        {
          step: 'render',
          functionRef: { name: 'function-go-templating' },
          input: {
            apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
            kind: 'GoTemplate',
            source: 'Inline',
            inline: { template: '# none' },
          },
        },
      ],
    });
    const counted = { ...store({}), spec: { most: 9223372036854775807n } };
    const stdin = yaml(XRD, composition, counted);
    const project = await Adopted.of({}, ['-'], stdin);
    synthesize(project.folder);
    expect(project.text('dist/*.yaml')).toContain('most: 9223372036854775807\n');
  });

  test('gives each Application a folder, and its objects the namespace that they got from it', async () => {
    const application = (name: string) =>
      object('argoproj.io/v1alpha1', 'Application', name, {
        source: { repoURL: 'https://git.example.org/platform.git', path: name },
        destination: { server: 'https://kubernetes.default.svc', namespace: name },
      });
    const project = await Adopted.of(
      {
        'apps/apps.yaml': yaml(application('east'), application('west')),
        'east/bucket.yaml': yaml({ ...bucket('a'), metadata: { name: 'a' } }),
        'west/bucket.yaml': yaml({ ...bucket('b'), metadata: { name: 'b' } }),
      },
      ['.'],
    );
    expect(project.result.stderr).toContain('Application east still delivers the old files');
    synthesize(project.folder);
    expect(project.text('dist/application-east/*.yaml')).toContain('name: a\n  namespace: east\n');
    expect(project.text('dist/application-west/*.yaml')).toContain('name: b\n  namespace: west\n');
  });

  test('is written for objects with errors, with a word on what synth refuses', async () => {
    const project = await Adopted.objects(bucket('b', { managementPolicies: ['Observe', 'Update', 'Delete'] }));
    expect(project.result.stderr).toMatch(
      /have 1 error\. Synth will fail.*\n {2}objects\.yaml:\d+: rejected-policy-set: /,
    );
    expect(() => project.synthesized()).toThrow('rejected-policy-set');
  });
});

describe('secret values', () => {
  const VALUE = 'correct-horse';
  const ENCODED = Buffer.from(VALUE).toString('base64');
  const login = core('Secret', 'login', { stringData: { ini: VALUE, empty: '' }, data: { key: ENCODED } });
  const objects = [
    login,
    wrapping('remote', core('Secret', 'copy', { data: { key: ENCODED } })),
    core('ConfigMap', 'script', { data: { 'secret.yaml': yaml(login) } }),
    object('helm.m.crossplane.io/v1beta1', 'Release', 'db', {
      forProvider: {
        chart: { url: 'https://charts.example.org/db.tgz' },
        values: { auth: { password: VALUE, pin: { token: 4711 } } },
      },
    }),
  ];
  afterEach(() => Object.keys(process.env).forEach((name) => name.startsWith('SECRET_') && delete process.env[name]));

  test('are in no file and no message, and synth reads them from where they were', async () => {
    const copy = { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(login) } };
    const project = await Adopted.objects({ ...login, metadata: { ...login.metadata, ...copy } }, ...objects.slice(1));
    expect(JSON.stringify([filesIn(project.folder), project.result])).not.toMatch(
      new RegExp(`${VALUE}|${ENCODED}|4711`),
    );
    expect(project.text('.gitignore')).toContain('/dist');
    expect(sorted(project.synthesized())).toEqual(sorted(objects));
    expect(typeErrorsIn([project.folder])).toEqual([]);
  }, 60_000);

  test('come from the environment once the file is gone, and are never blanked', async () => {
    const project = await Adopted.objects(login);
    rmSync(join(project.cwd, 'objects.yaml'));
    expect(() => project.synthesized()).toThrow('the secret value SECRET_LOGIN_INI is missing');
    Object.assign(process.env, { SECRET_LOGIN_INI: '', SECRET_LOGIN_KEY_BASE64: VALUE });
    expect(() => project.synthesized()).toThrow('the secret value SECRET_LOGIN_INI is missing');
    process.env.SECRET_LOGIN_INI = VALUE;
    expect(() => project.synthesized()).toThrow('SECRET_LOGIN_KEY_BASE64 is not base64');
    expect(existsSync(join(project.folder, 'dist', 'shop.k8s.yaml'))).toBe(false);
    process.env.SECRET_LOGIN_KEY_BASE64 = ENCODED;
    expect(project.synthesized()).toEqual([login]);
  });

  test('are written as they were, even if that is no base64', async () => {
    const sample = core('Secret', 'sample', { data: { key: '<REPLACE ME>' } });
    expect((await Adopted.objects(sample)).synthesized()).toEqual([sample]);
  });

  test('that another command has hidden are never delivered', async () => {
    const project = await Adopted.objects(wrapping('o', core('Secret', 'copy', { stringData: { key: '(hidden)' } })));
    expect(project.result.stderr).toContain('Synth fails until the environment variable SECRET_O_KEY gives it');
    expect(() => project.synthesized()).toThrow('SECRET_O_KEY is missing');
  });

  test('under SOPS stay in their file', async () => {
    const project = await Adopted.objects(bucket('b'), { ...login, sops: { mac: 'ENC[x]' } });
    expect(project.result.stderr).toMatch(/^warning: left out 1 object \(Secret shop\/login\): SOPS/);
    expect(project.synthesized()).toEqual([bucket('b')]);
  });
});

describe('a snapshot', () => {
  const live = ({ metadata, ...rest }: any, { labels, annotations, ...more }: any = {}) => ({
    ...rest,
    metadata: {
      ...metadata,
      uid: 'u',
      resourceVersion: '1',
      generation: 2,
      creationTimestamp: '2026-01-01T00:00:00Z',
      labels: { ...metadata.labels, ...labels },
      annotations: {
        ...metadata.annotations,
        ...annotations,
        'kubectl.kubernetes.io/last-applied-configuration': '{}',
      },
      ...more,
    },
    status: { atProvider: { id: 'x' } },
  });
  const ownedBy = (kind: string, controller = true) => ({
    ownerReferences: [{ kind, name: 'x', uid: 'u', controller }],
  });
  const vpc = network('VPC', 'main', {}, { annotations: { 'crossplane.io/external-name': 'vpc-0a1b' } });
  const subnet = (vpcIdRef: object) => network('Subnet', 'a', { vpcId: 'vpc-0a1b', vpcIdRef });
  const order = usage('order', { of: end(vpc), by: end(subnet({})) }, { labels: { 'crossplane.io/composite': 'any' } });
  const choice = { compositionRef: { name: 'stores' }, compositionUpdatePolicy: 'Automatic' };
  const kept = [
    vpc,
    subnet({ name: 'main' }),
    order,
    XRD,
    store({ crossplane: choice }),
    core('Namespace', 'shop', {}, {}),
  ];
  const cluster = [
    live(vpc, {
      finalizers: ['finalizer.managedresource.crossplane.io'],
      labels: { 'crossplane.io/in-use': 'true' },
      annotations: { 'crossplane.io/external-create-pending': 't', 'crossplane.io/external-create-succeeded': 't' },
    }),
    live(subnet({ name: 'main', namespace: 'shop' })),
    live(order, { ...ownedBy('Subnet', false), finalizers: ['usage.apiextensions.crossplane.io'] }),
    live(XRD),
    live(store({ crossplane: { ...choice, compositionRevisionRef: { name: 'r' }, resourceRefs: [] } }), {
      labels: { 'crossplane.io/composite': 'east' },
      finalizers: ['composite.apiextensions.crossplane.io'],
    }),
    live(core('Namespace', 'shop', { spec: { finalizers: ['kubernetes'] } }, {}), {
      labels: { 'kubernetes.io/metadata.name': 'shop' },
    }),
    live(core('Namespace', 'kube-system', {}, {})),
    live(bucket('east-x7k2p'), { ...ownedBy('Store'), labels: { 'crossplane.io/composite': 'east' } }),
    live(bucket('going'), { deletionTimestamp: '2026-01-02T00:00:00Z' }),
    live(object('aws.m.upbound.io/v1beta1', 'ProviderConfigUsage', 'u')),
    live(core('Secret', 'connection', { data: { password: 'c2VjcmV0' } }), ownedBy('Instance')),
    live(core('Secret', 'login', { data: { ini: 'c2VjcmV0' } })),
  ];
  const record = {
    ...RECORD_TYPE,
    listed: {},
    leftOut: {},
    unlisted: [{ group: 'sns.aws.m.upbound.io', kind: 'Topic', reason: 'forbidden' }],
    objects: cluster.length,
  };
  const snapshot = `${SNAPSHOT_HEADING}\n---\n${yaml(...cluster, record)}`;

  test.each([
    ['of ours', snapshot],
    ['by kubectl', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: cluster })],
  ])('%s gives what a person would have applied', async (_name, written) => {
    const project = await Adopted.of({ 'live.yaml': written });
    expect(sorted(project.synthesized())).toEqual(sorted(kept));
    expect(project.code).toContain("externalName: 'vpc-0a1b'");
    expect(project.result.stderr).toContain('warning: left out 1 object (Secret shop/login): the project only refers');
    expect(project.result.stderr).toContain('warning: left out 1 object (Bucket shop/going): these are being deleted');
    expect(project.result.stderr.includes('forbidden')).toBe(written === snapshot);
  });

  test('that is cut short is refused', async () => {
    const { result } = await Adopted.of({}, ['-'], snapshot.slice(0, snapshot.lastIndexOf('---')));
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('whose end is missing') });
  });
});

describe('nothing is written', () => {
  const other = yaml(bucket('receipts', { forProvider: { region: `${region}a` } }));

  test.each<[string, Record<string, string>, string, string]>([
    ['over a file', { 'a.yaml': BUCKET, 'app/main.ts': 'mine' }, 'a.yaml', 'app/main.ts would be overwritten'],
    ['where a synth would overwrite', { 'app/dist/shop.k8s.yaml': BUCKET }, 'app/dist', 'app/dist has files'],
    ['if a file is in the way of a folder', { 'a.yaml': BUCKET, 'app/charts': '' }, 'a.yaml', 'app/charts'],
    ['to a file', { 'a.yaml': BUCKET, 'app': '' }, 'a.yaml', 'app is not a folder'],
    ['for bad YAML', { 'a.yaml': `${BUCKET}  - [` }, 'a.yaml', 'invalid YAML'],
    ['for a path that is missing', {}, 'a.yaml', 'cannot read a.yaml'],
    [
      'for two environments at once',
      { 'all/prod/a.yaml': BUCKET, 'all/test/a.yaml': other },
      'all',
      'adopt each folder',
    ],
    [
      'for an overlay that cannot be built',
      { 'prod/kustomization.yaml': 'namePrefix: prod-\nresources: [a.yaml]\n', 'prod/a.yaml': BUCKET },
      'prod',
      'could rename or lose objects',
    ],
  ])('%s', async (_name, files, path, message) => {
    const cwd = folderWith(files);
    const result = await runCli(['adopt', path, '--output', 'app'], { cwd, path: NO_PROGRAMS });
    expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
    expect(filesIn(cwd)).toEqual(files);
  });

  test('through a link that leads nowhere', async () => {
    const cwd = folderWith({ 'a.yaml': BUCKET, 'app/.gitignore': 'mine' });
    symlinkSync('../elsewhere.ts', join(cwd, 'app/main.ts'));
    expect(await runCli(['adopt', 'a.yaml', '--output', 'app'], { cwd })).toMatchObject({ status: 2 });
    rmSync(join(cwd, 'app/main.ts'));
    expect(await runCli(['adopt', 'a.yaml', '--output', 'app'], { cwd })).toMatchObject({ status: 0 });
    expect(filesIn(cwd)['app/.gitignore']).toBe('mine');
  });
});
