// CROSSPLANE_EXAMPLES is a regular expression that chooses some of the examples by their paths.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { dataPath } from './real-crds';
import { Adopted, synthesize, typeErrorsIn } from '../cli/adopt/adopted';
import { folderWith, runCli } from '../cli/run-cli';

/** How many projects one program type-checks. All at once would take gigabytes. */
const BATCH = 400;
const CHOSEN = process.env.CROSSPLANE_EXAMPLES;

const files = globSync('**/*.yaml', { cwd: dataPath('examples', 'aws') })
  .filter((file) => new RegExp(CHOSEN ?? '').test(file))
  .sort();

/** Why the project does not give back the manifests, if it does not. */
async function differenceOf(file: string, project: Adopted) {
  if (project.result.status !== 0) {
    return 'was not adopted';
  }
  try {
    synthesize(project.folder);
  } catch (error) {
    return (error as Error).message;
  }
  const { status, stdout } = await runCli(['plan', file, join(project.folder, 'dist')]);
  return status === 0 && /^No changes\b/m.test(stdout) ? undefined : stdout;
}

test('the upstream examples that pass check are adopted, type-check, and synthesize with no change in the plan', async () => {
  const totals = { examples: files.length, passCheck: 0, unchanged: 0, typedResources: 0, untypedResources: 0 };
  const silent: string[] = [];
  const told: string[] = [];
  const typeErrors: string[] = [];
  for (let start = 0; start < files.length; start += BATCH) {
    const projects: Adopted[] = [];
    for (const name of files.slice(start, start + BATCH)) {
      const file = dataPath('examples', 'aws', name);
      if ((await runCli(['check', file])).status !== 0) {
        continue;
      }
      totals.passCheck++;
      const cwd = folderWith({});
      const project = new Adopted(cwd, await runCli(['adopt', file, '--output', join(cwd, 'app')]));
      const difference = await differenceOf(file, project);
      if (difference === undefined) {
        totals.unchanged++;
      } else {
        // The remarks on secret values that are read from the original file explain no difference.
        const remarks = project.result.stderr.split('\n').filter((line) => line && !line.includes(' secret value'));
        (remarks.length ? told : silent).push(`${name}: ${remarks.join(' ') || difference}`);
      }
      const { code } = project;
      totals.typedResources += code.match(/ new ([a-z]\w*\.\w+|HelmRelease|KubernetesObject)\(/g)?.length ?? 0;
      totals.untypedResources += code.match(/ new ManagedResource\(/g)?.length ?? 0;
      projects.push(project);
    }
    const folders = projects.filter(({ result }) => result.status === 0).map(({ folder }) => folder);
    typeErrors.push(...typeErrorsIn(folders));
    folders.forEach((folder) => rmSync(folder, { recursive: true }));
  }

  process.stdout.write([`adopt: ${JSON.stringify(totals)}`, ...told, ''].join('\n'));
  expect(typeErrors).toEqual([]);
  expect(silent).toEqual([]);
  expect(totals.unchanged / totals.passCheck).toBeGreaterThanOrEqual(0.98);
  expect(totals.typedResources / (totals.typedResources + totals.untypedResources)).toBeGreaterThanOrEqual(0.95);
  expect(totals.passCheck).toBeGreaterThan(CHOSEN ? 0 : 2300);
}, 1_800_000);
