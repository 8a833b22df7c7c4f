import { readdirSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Yaml } from 'cdk8s';
import { defineApp } from './app';

const outdir = join(__dirname, 'dist');
rmSync(outdir, { recursive: true, force: true });
defineApp({ outdir }).synth();

console.log('The checks passed. Wrote:');
for (const name of readdirSync(outdir)
  .filter((each) => each.endsWith('.yaml'))
  .sort()) {
  const file = join(outdir, name);
  const kinds = Yaml.load(file).map(({ kind }) => kind);
  console.log(`  ${relative(process.cwd(), file)}: ${kinds.length} objects (${[...new Set(kinds)].join(', ')})`);
}
