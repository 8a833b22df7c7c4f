import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { folderWith, runCli } from '../cli/run-cli';

const blocksOf = (page, language) =>
  [
    ...readFileSync(join(__dirname, '../..', page), 'utf8').matchAll(
      new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'),
    ),
  ].map(([, text]) => text);
const unwrapped = (text) => text.replace(/\s+/g, ' ').trim();

/** Runs a sample, and returns the folder that holds its `dist`. */
function run(code: string): string {
  const folder = folderWith({});
  const placed = code.replace('new App()', `new App({ outdir: ${JSON.stringify(join(folder, 'dist'))} })`);
  new Function(
    'require',
    'exports',
    ts.transpile(placed, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 }),
  )(require, {});
  return folder;
}

const plan = (before, after) => runCli(['plan', join(before, 'dist'), 'dist'], { cwd: after });

test("the README's app synthesizes, and without its protections fails as shown", () => {
  const [app] = blocksOf('README.md', 'ts');
  const [shown] = blocksOf('README.md', 'text');
  expect(readFileSync(join(run(app), 'dist/orders.k8s.yaml'), 'utf8')).toContain('kind: Bucket');
  let printed = '';
  try {
    run(app.replace(/^(Delivery|new Guardrails).*/gm, ''));
  } catch (error: any) {
    printed = error.message;
  }
  expect(unwrapped(printed)).toContain(unwrapped(shown));
});

test('the rename of "Getting started" gives the README\'s plan, and passes once the bucket is orphaned', async () => {
  const [app] = blocksOf('docs/getting-started.md', 'ts');
  const renamed = (code) => code.replace("'receipts'", "'invoices'");
  const before = run(app);
  const { stdout, status } = await plan(before, run(renamed(app)));
  expect(status).toBe(1);
  expect(unwrapped(stdout.replace(/\S*dist\//g, 'dist/'))).toContain(unwrapped(blocksOf('README.md', 'text')[1]));

  const orphaning = app
    .replace('Secrets }', 'ManagementPolicy, Secrets }')
    .replace("kind: 'Bucket',", '$& managementPolicy: ManagementPolicy.full({ orphan: true }),');
  expect((await plan(before, run(orphaning))).status).toBe(0);
  expect((await plan(run(orphaning), run(renamed(orphaning)))).status).toBe(0);
});

test('each step of "Adopting" and "Migrating" passes plan, and the move to a namespaced kind fails in one step', async () => {
  const [setUp, observing, owning] = blocksOf('docs/adopting.md', 'ts');
  const [migrating] = blocksOf('docs/migrating.md', 'ts');
  const both = migrating.slice(migrating.indexOf('new ManagedResource'));
  const legacy = 'new ManagedResource(chart, "receipts", { ...bucket, apiVersion: "s3.aws.upbound.io/v1beta2" });';
  const revision = (step) =>
    run(`${setUp.replace('declare const app: App', 'const app = new App()')}${step}app.synth();`);
  const statuses: number[] = [];
  for (const [from, to] of [
    [observing, owning],
    [legacy, both],
    [both, owning],
    [legacy, owning],
  ]) {
    statuses.push((await plan(revision(from), revision(to))).status);
  }
  expect(statuses).toEqual([0, 0, 0, 1]);
});
