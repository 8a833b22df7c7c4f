import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { APPS, pacmak } from './bindings';
import { behavesLikeTypeScript } from './same-as-typescript';
import { ACME } from '../codegen/crds';
import { attempt, INSTALL_TIMEOUT, ROOT, run, scratchFolder } from '../scratch';

const project = scratchFolder();
const python = join(project, 'venv/bin/python');

beforeAll(() => {
  run('python3', ['-m', 'venv', 'venv'], project);
  const built = pacmak('python', ROOT);
  const wheel = readdirSync(built).find((file) => file.endsWith('.whl'))!;
  run(python, ['-m', 'pip', 'install', join(built, wheel)], project);
}, INSTALL_TIMEOUT);

behavesLikeTypeScript((args) => attempt(python, [join(APPS, 'app.py'), ...args], project));

test(
  'import --language python gives classes that take references and refuse the wrong kind',
  () => {
    writeFileSync(join(project, 'crds.json'), JSON.stringify({ apiVersion: 'v1', kind: 'List', items: ACME }));
    run(process.execPath, [join(ROOT, 'lib/cli/bin.js'), 'import', 'crds.json', '--language', 'python'], project);

    const { manifests, refusal } = JSON.parse(
      run(python, [join(APPS, 'imported.py')], project, { PYTHONPATH: project }),
    );

    expect(
      manifests.filter(({ kind }: any) => kind !== 'Usage').map(({ kind, spec }: any) => [kind, spec.forProvider]),
    ).toEqual([
      ['VPC', { region: 'north', cidr: '10.0.0.0/16' }],
      ['Subnet', { vpcIdRef: { name: 'main' } }],
      ['Database', { backupBucketRef: { name: 'backups' }, passwordSecretRef: { name: 'login', key: 'password' } }],
    ]);
    expect(refusal).toMatch(/vpc_?id_?ref/i);
  },
  INSTALL_TIMEOUT,
);
