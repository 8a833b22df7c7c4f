import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { object, provider } from '../../fixtures';
import { crd, mapping, text } from '../../rules/schema/validate';
import { folderWith, NO_PROGRAMS, runCli } from '../run-cli';

function definition(field) {
  const manifest = crd(mapping({ [field]: text }));
  return JSON.stringify({ ...manifest, spec: { ...manifest.spec, group: 'acme.crossplane.io' } });
}
const [OLD_CRD, NEW_CRD] = [definition('tier'), definition('plan')];
const manifests = (version) =>
  [
    provider('acme', `example.org/acme/provider-acme:${version}`),
    object('acme.crossplane.io/v1', 'Queue', 'ns/orders', { spec: { tier: 'gold' } }),
  ]
    .map((manifest) => JSON.stringify(manifest))
    .join('\n---\n');
const FILES = {
  'old/app.yaml': manifests('v1.0.0'),
  'new/app.yaml': manifests('v1.0.0'),
  'old-crds/queue.yaml': OLD_CRD,
  'new-crds/queue.yaml': NEW_CRD,
};

async function errorsOf(cwd, args: string, path?) {
  const { stdout, stderr } = await runCli(['plan', ...args.split(' '), '--format', 'json'], { cwd, path });
  expect(stderr).toBe('');
  return JSON.parse(stdout)
    .findings.filter(({ severity }) => severity === 'error')
    .map(({ rule }) => rule);
}

test.each([
  ['one set of CRDs and no upgrade: the fault is an old one', {}, '--crds new-crds', []],
  ['--crds-before', {}, '--crds new-crds --crds-before old-crds', ['unknown-field']],
  ['--crds-before, with the same fault in it', {}, '--crds new-crds --crds-before new-crds', []],
  [
    'one set of CRDs and an upgraded Provider',
    { 'new/app.yaml': manifests('v2.0.0') },
    '--crds new-crds',
    ['unknown-field'],
  ],
  ['an upgrade that breaks nothing', { 'new/app.yaml': manifests('v2.0.0') }, '--crds old-crds', []],
  [
    'CRDs among the manifests',
    { 'old/crd.yaml': OLD_CRD, 'new/crd.yaml': NEW_CRD },
    '--crds new-crds',
    ['unknown-field'],
  ],
  [
    'CRDs that each folder has, and that are not read as manifests',
    { 'old/crds.txt': OLD_CRD, 'new/crds.txt': NEW_CRD },
    '--crds new/crds.txt',
    ['unknown-field'],
  ],
])('%s', async (_, files, args, expected) => {
  expect(await errorsOf(folderWith({ ...FILES, ...files }), `old new ${args}`, NO_PROGRAMS)).toEqual(expected);
});

test('with --git, BEFORE has the CRDs of the commit', async () => {
  const cwd = folderWith({ 'app/app.yaml': manifests('v1.0.0'), 'crds/queue.yaml': OLD_CRD });
  for (const command of ['init -q', 'add .', '-c user.name=test -c user.email=test@example.org commit -qm first']) {
    execFileSync('git', command.split(' '), { cwd });
  }
  expect(await errorsOf(cwd, '--git HEAD app --crds crds')).toEqual([]);
  writeFileSync(join(cwd, 'crds/queue.yaml'), NEW_CRD);
  expect(await errorsOf(cwd, '--git HEAD app --crds crds')).toEqual(['unknown-field']);
});
