import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { ACME, NET, ODD_KINDS } from '../../codegen/crds';
import { folderWith, runCli } from '../run-cli';

const ROOT = join(__dirname, '../../..');
const MODULES = join(ROOT, 'node_modules');
const stdin = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [...ACME, ...ODD_KINDS] });

const appImporting = (index: string) => `
import { App, Chart } from 'cdk8s';
import { Subnet } from './imports/${NET}${index}';
import * as all from './imports${index}';
const app = new App();
const chart = new Chart(app, 'shop', { namespace: 'shop' });
new Subnet(chart, 'a', { forProvider: { vpcIdRef: all.net_acme_m_example_org.Vpc.fromName('main') } });
app.synth();`;

async function projectWith(files: Record<string, string>) {
  const cwd = folderWith(files);
  mkdirSync(join(cwd, 'node_modules'));
  for (const name of ['cdk8s', 'constructs']) {
    symlinkSync(join(MODULES, name), join(cwd, 'node_modules', name), 'junction');
  }
  symlinkSync(ROOT, join(cwd, 'node_modules', 'cdk8s-crossplane'), 'junction');
  expect((await runCli(['import', '-'], { cwd, stdin })).status).toBe(0);
  return cwd;
}

function node(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  expect({ status, output: status === 0 ? '' : stdout + stderr }).toEqual({ status: 0, output: '' });
}

const parametersIn = (cwd: string) =>
  (load(readFileSync(join(cwd, 'dist', 'shop.k8s.yaml'), 'utf8')) as any).spec.forProvider;

test('the output runs in a project from cdk8s init', async () => {
  const template = readFileSync(join(MODULES, 'cdk8s-cli/templates/typescript-app/tsconfig.json'), 'utf8');
  const cwd = await projectWith({ 'package.json': '{}', 'tsconfig.json': template, 'main.ts': appImporting('') });
  node(cwd, join(MODULES, 'ts-node/dist/bin.js'), 'main.ts');
  expect(parametersIn(cwd)).toEqual({ vpcIdRef: { name: 'main' } });
});

test('the output compiles and runs in a project of ES modules', async () => {
  const compilerOptions = {
    module: 'nodenext',
    strict: true,
    verbatimModuleSyntax: true,
    skipLibCheck: true,
    types: [],
    lib: ['es2022'],
    outDir: 'out',
  };
  const cwd = await projectWith({
    'package.json': '\ufeff{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'main.ts': appImporting('/index.js'),
  });
  node(cwd, join(MODULES, 'typescript/bin/tsc'));
  node(cwd, 'out/main.js');
  expect(parametersIn(cwd)).toEqual({ vpcIdRef: { name: 'main' } });
});

test('the package.json nearest to the output decides the module system', async () => {
  const cwd = folderWith({ 'package.json': '{ "type": "module" }', 'old/package.json': '{}' });
  const indexIn = async (output: string) => {
    await runCli(['import', '-', '--kind', 'Database', '--output', output], { cwd, stdin });
    return readFileSync(join(cwd, output, 'store.acme.m.example.org', 'index.ts'), 'utf8');
  };
  expect(await indexIn('src/imports')).toContain('"./database.js"');
  expect(await indexIn('old/src/imports')).toContain('"./database"');
});

test('a broken package.json is named', async () => {
  const { status, stderr } = await runCli(['import', '-'], { cwd: folderWith({ 'package.json': '{' }), stdin });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('package.json is not valid JSON') });
});

test('a file from cdk8s import that hides a group is reported, and kept', async () => {
  const cwd = folderWith({ [`imports/${NET}.ts`]: 'export class Vpc {}', 'imports/k8s.ts': '' });
  const { status, stderr } = await runCli(['import', '-', '--group', NET], { cwd, stdin });
  expect(status).toBe(0);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(`${NET}.ts hides the folder of its name`)]);
  expect(readFileSync(join(cwd, 'imports', `${NET}.ts`), 'utf8')).toBe('export class Vpc {}');
});
