import * as fs from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { globSync } from 'tinyglobby';
import { run } from '../../../src/cli/program';
import { ACME, crd, LEGACY_NET, managed, NET, object, STORE, text, version } from '../../codegen/crds';
import { folderWith, runCli } from '../run-cli';

jest.mock('node:fs', () => {
  const real = jest.requireActual('node:fs');
  return { ...real, renameSync: jest.fn(real.renameSync), writeFileSync: jest.fn(real.writeFileSync) };
});

const yaml = (...manifests: unknown[]) =>
  manifests.map((manifest) => dump(JSON.parse(JSON.stringify(manifest)))).join('---\n');
const VPC = managed(NET, 'VPC');
const BUCKET = managed(STORE, 'Bucket');

function outputOf(cwd: string) {
  const paths = globSync('**', { cwd: join(cwd, 'imports'), dot: true }).sort();
  return Object.fromEntries(paths.map((path) => [path, fs.readFileSync(join(cwd, 'imports', path), 'utf8')]));
}
const classesOf = (cwd: string) =>
  Object.entries(outputOf(cwd))
    .filter(([, source]) => source.includes('public constructor'))
    .map(([path]) => path);
const importText = (cwd: string, stdin: string | Buffer, ...flags: string[]) =>
  runCli(['import', '-', ...flags], { cwd, stdin });

async function imported(...manifests: unknown[]) {
  const cwd = folderWith({});
  expect((await importText(cwd, yaml(...manifests))).status).toBe(0);
  return cwd;
}

describe('sources', () => {
  test('a folder is imported, and references without a target are reported', async () => {
    const cwd = folderWith({
      'crds/all.yaml': yaml(...ACME),
      'crds/other.yaml': 'apiVersion: v1\nkind: ConfigMap\n',
      'crds/notes.md': '{',
    });
    expect(await runCli(['import', 'crds'], { cwd })).toEqual({
      status: 0,
      stdout: 'imported 12 kinds of 5 groups, with 5 typed references, into imports: 25 files written, 0 removed\n',
      stderr: `warning: Database of ${STORE}: the CRD does not say what ownerRef refers to, so it takes any managed resource\n`,
    });
  });

  test.each<[string, string | Buffer]>([
    ["kubectl's JSON", JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [BUCKET, VPC] }, null, 4)],
    ['UTF-16 with CRLF', Buffer.from(`\ufeff${yaml(VPC, BUCKET).replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['a definition twice', yaml(VPC, BUCKET, VPC)],
    [
      'ManagedResourceDefinitions',
      yaml(
        ...[VPC, BUCKET].map((each) => ({
          ...each,
          apiVersion: 'apiextensions.crossplane.io/v1alpha1',
          kind: 'ManagedResourceDefinition',
        })),
      ),
    ],
  ])('%s gives the same output as plain YAML', async (_, stdin) => {
    const cwd = folderWith({});
    expect((await importText(cwd, stdin)).status).toBe(0);
    expect(outputOf(cwd)).toEqual(outputOf(await imported(VPC, BUCKET)));
  });

  test('an XRD wins over the CRD made from it, in either order', async () => {
    const [authored, derived] = [
      ACME.find(({ spec }) => spec.names.kind === 'App'),
      crd('platform.example.org', 'App', object({ image: text })),
    ];
    const expected = outputOf(await imported(authored));
    expect(outputOf(await imported(authored, derived))).toEqual(expected);
    expect(outputOf(await imported(derived, authored))).toEqual(expected);
  });

  test('a ManagedResourceDefinition wins over the CRD made from it', async () => {
    const authored = { ...VPC, apiVersion: 'apiextensions.crossplane.io/v1alpha1', kind: 'ManagedResourceDefinition' };
    expect(outputOf(await imported(managed(NET, 'VPC', { earlier: text }), authored))).toEqual(
      outputOf(await imported(VPC)),
    );
  });

  const deep = (depth: number): object => (depth ? { type: 'array', items: deep(depth - 1) } : text);
  test.each([
    [
      'a group that leaves the folder',
      yaml(managed('../../out.side', 'Bad')),
      /bads\.\.\.\/\.\.\/out.side was not imported: spec.group is/,
    ],
    ['a kind that is code', yaml(managed(NET, 'A{};throw 1')), /spec.names.kind is "A{};throw 1"/],
    [
      'a version that is a path',
      yaml(crd(NET, 'Bad', {}, { versions: [version('../v1', {})] })),
      /bads.net.* the name of a version is "..\/v1"/,
    ],
    ['no versions', yaml(crd(NET, 'Bad', {}, { versions: [] })), /bads.net.* has no served version/],
    ['no schema', yaml(crd(NET, 'Bad', {}, { versions: [{ name: 'v1' }] })), /bads.net.* version v1 has no schema/],
    [
      'a malformed schema',
      yaml(managed(NET, 'Bad', { a: { type: 'strnig' } })),
      /bads.net.* the unknown type "strnig" at spec.forProvider.a/,
    ],
    ['a runaway schema', yaml(managed(NET, 'Bad', { a: deep(120) })), /bads.net.* nests more than 100 deep/],
    [
      'a second, different definition',
      yaml(managed(NET, 'VPC', { other: text })),
      /vpcs.net.* defines VPC differently/,
    ],
    ['broken YAML', 'a: [\n', /:\d+: invalid YAML/],
  ])('%s is named, and the rest are imported', async (_, bad, message) => {
    const cwd = folderWith({});
    const { status, stderr } = await importText(cwd, `${yaml(VPC)}---\n${bad}---\n${yaml(BUCKET)}`);
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(message) });
    expect(outputOf(cwd)).toEqual(outputOf(await imported(VPC, BUCKET)));
  });

  test.each([
    [['-'], '', 2, 'found no CRDs, ManagedResourceDefinitions or XRDs in standard input'],
    [['missing.yaml'], '', 2, 'cannot read missing.yaml'],
    [['-'], 'a: [\n', 1, 'nothing could be imported'],
    [['-', '--kind', 'Bukcet'], yaml(BUCKET), 2, '--kind Bukcet matches nothing in the sources: did you mean Bucket?'],
    [['-', '--group', 'stroe'], yaml(BUCKET), 2, 'did you mean store?'],
    [['-', '--group', 'net', '--kind', 'Bucket'], yaml(VPC, BUCKET), 2, 'matches nothing in the chosen groups'],
    [['-', '--output', 'imports/index.ts'], yaml(BUCKET), 2, 'is not a folder'],
    [
      ['-', '--language', 'python', '--output', 'my-imports'],
      yaml(BUCKET),
      2,
      'Python cannot import a package named "my-imports"',
    ],
  ])('%j with nothing to import leaves the output alone', async (args, stdin, status, message) => {
    const cwd = await imported(VPC);
    const before = outputOf(cwd);
    expect(await runCli(['import', ...args], { cwd, stdin })).toEqual({
      status,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
    expect(outputOf(cwd)).toEqual(before);
  });
});

test.each([
  [
    ['--group', LEGACY_NET],
    [`${LEGACY_NET}/subnet.ts`, `${LEGACY_NET}/vpc.ts`],
  ],
  [
    ['--group', 'net', '--kind', 'vpc'],
    [`${LEGACY_NET}/vpc.ts`, `${NET}/vpc.ts`],
  ],
  [
    ['--group', '*.m.example.org', '--kind', 'Bucket', '--kind', 'Sub*'],
    [`${NET}/bucket.ts`, `${NET}/subnet.ts`, `${STORE}/bucket.ts`],
  ],
  [
    ['--kind', 'Bucket.store,Queue'],
    ['platform.example.org/queue.ts', `${STORE}/bucket.ts`],
  ],
])('the filter %j chooses its kinds, and ignores a bad one outside it', async (flags, expected) => {
  const cwd = folderWith({});
  expect(
    (await importText(cwd, yaml(...ACME, crd('other.example.org', 'Bad', {}, { versions: [] })), ...flags)).status,
  ).toBe(0);
  expect(classesOf(cwd)).toEqual(expected);
});

describe('importing again', () => {
  test('removes only what was generated there', async () => {
    const cwd = await imported(VPC, BUCKET, managed(LEGACY_NET, 'VPC'));
    const own = {
      'k8s.ts': '// generated by cdk8s',
      [`${STORE}/copy.ts`]: outputOf(cwd)[`${STORE}/bucket.ts`],
      'notes.md': 'mine',
    };
    for (const [path, content] of Object.entries(own)) {
      fs.writeFileSync(join(cwd, 'imports', path), content);
    }
    await importText(cwd, yaml(BUCKET), '--output', 'imports/nested');
    const nested = Object.entries(outputOf(cwd)).filter(([path]) => path.startsWith('nested/'));

    expect((await importText(cwd, yaml(VPC))).stdout).toContain('2 files written, 6 removed');
    expect(outputOf(cwd)).toEqual({ ...outputOf(await imported(VPC)), ...own, ...Object.fromEntries(nested) });
    expect(fs.existsSync(join(cwd, 'imports', LEGACY_NET))).toBe(false);
  });

  test("refuses to overwrite a file of the user's", async () => {
    const cwd = folderWith({ 'imports/index.ts': 'export {};' });
    expect(await importText(cwd, yaml(VPC))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('index.ts was not generated by this command'),
    });
    expect(outputOf(cwd)).toEqual({ 'index.ts': 'export {};' });
  });

  test.each([
    ['writeFileSync', 2],
    ['renameSync', 2],
    ['renameSync', 6],
  ] as const)('a full disk at %s after %d calls leaves the old output whole', async (name, calls) => {
    const cwd = await imported(VPC);
    const before = outputOf(cwd);
    const operation = fs[name] as jest.Mock;
    for (let call = 0; call < calls; call++) {
      operation.mockImplementationOnce(jest.requireActual('node:fs')[name]);
    }
    operation.mockImplementationOnce(() => {
      throw Object.assign(new Error('ENOSPC'), { errno: -28 });
    });
    expect(await importText(cwd, yaml(BUCKET))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('the output is as it was'),
    });
    expect(outputOf(cwd)).toEqual(before);
    expect(fs.readdirSync(join(cwd, 'imports')).sort()).toEqual(['index.ts', 'interfaces', NET]);
  });
});

describe('--check', () => {
  test('passes on fresh output, also after Git has changed its line ends', async () => {
    const cwd = await imported(VPC);
    fs.writeFileSync(join(cwd, 'imports/index.ts'), outputOf(cwd)['index.ts'].replaceAll('\n', '\r\n'));
    expect(await importText(cwd, yaml(VPC), '--check')).toEqual({
      status: 0,
      stdout: 'imports is up to date\n',
      stderr: '',
    });
  });

  test.each([
    [[managed(NET, 'VPC', { added: text }), BUCKET], 'vpc.ts: differs'],
    [[VPC, BUCKET, managed(NET, 'Subnet')], 'subnet.ts: missing'],
    [[VPC], 'bucket.ts: no longer generated'],
  ])('fails on stale output, and writes nothing (%#)', async (manifests, line) => {
    const cwd = await imported(VPC, BUCKET);
    const before = outputOf(cwd);
    expect(await importText(cwd, yaml(...manifests), '--check')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(line),
    });
    expect(outputOf(cwd)).toEqual(before);
  });
});

test('a terminal shows progress, and is left clean', async () => {
  const folder = folderWith({ 'vpc.yaml': yaml(VPC) });
  let shown = '';
  const err = (line: string) => (shown += line);
  const terminal = {
    color: false,
    interactive: true,
    exitCode: 0 as const,
    stdin: () => process.stdin,
    out: () => {},
    err,
  };
  await run(['import', join(folder, 'vpc.yaml'), '--output', join(folder, 'imports')], terminal);
  expect(shown).toBe('\r\x1b[Kreading: 1 kind\r\x1b[K\r\x1b[Kgenerating: 1 of 1 group\r\x1b[K');
});

describe('a built-in source', () => {
  const importBuiltIn = (cwd: string, ...args: string[]) =>
    runCli(['import', ...args, '--kind', 'Subnet.ec2.aws.m'], { cwd });

  test('gives typed references and required parameters without CRDs', async () => {
    const cwd = folderWith({});
    expect(await importBuiltIn(cwd, 'built-in:aws')).toMatchObject({ status: 0, stderr: '' });
    expect(classesOf(cwd)).toEqual(['ec2.aws.m.upbound.io/subnet.ts']);
    expect(outputOf(cwd)['ec2.aws.m.upbound.io/subnet.ts']).toContain('readonly vpcIdRef?: ec2Kinds.IVpc;');
  });

  test('yields to a CRD of the same kind', async () => {
    const cwd = folderWith({ 'crd.yaml': yaml(managed('ec2.aws.m.upbound.io', 'Subnet', { newer: text })) });
    expect(await importBuiltIn(cwd, 'built-in:aws', 'crd.yaml')).toMatchObject({ status: 0 });
    expect(outputOf(cwd)['ec2.aws.m.upbound.io/subnet.ts']).toContain('readonly newer?: string;');
  });

  test('that does not exist is refused', async () => {
    expect(await importBuiltIn(folderWith({}), 'built-in:gitlab')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no provider named gitlab is built in: give its CRDs, or one of built-in:aws'),
    });
  });
});
