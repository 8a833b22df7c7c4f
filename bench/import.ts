// Needs CROSSPLANE_DATA, as the data tests do. --full adds all of AWS against `cdk8s import`, which takes minutes.
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Bench, Cost, inTurns, measure, ROOT, Row } from './measure';

const BIN = join(ROOT, 'lib/cli/bin.js');
const CDK8S = join(ROOT, 'node_modules/cdk8s-cli/bin/cdk8s');
const PARSE = `const fs = require('node:fs'), yaml = require('js-yaml'), folder = process.argv[1];
  for (const file of fs.readdirSync(folder)) yaml.loadAll(fs.readFileSync(folder + '/' + file, 'utf8'));`;
const OUTPUT = 'imports';
/** About what one service has. */
const USUAL_KINDS = 25;

function megabytesIn(folder: string): number {
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) =>
    statSync(join(folder, path)),
  );
  return entries.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) / 1e6;
}

/** Each run starts with an empty output, so that every file is really written. */
function measureImport(args: readonly string[], scratch: string): Cost {
  const output = join(scratch, OUTPUT);
  rmSync(output, { recursive: true, force: true });
  return measure([...args, '--output', output], { cwd: scratch });
}

/** The size of the last import's output. */
function written(scratch: string): string {
  return `${megabytesIn(join(scratch, OUTPUT)).toPrecision(3)} MB written`;
}

/** `cdk8s import` reads no folders, so both get the CRDs joined into one file. */
function againstCdk8s(name: string, files: readonly string[], scratch: string, target?: string): Row {
  const joined = join(scratch, 'crds.yaml');
  writeFileSync(joined, files.map((file) => readFileSync(file, 'utf8')).join('\n'));
  const [ours] = inTurns([() => measureImport([BIN, 'import', joined], scratch)]);
  const ourSize = written(scratch);
  const baseline = measureImport(
    [CDK8S, 'import', joined, '--language', 'typescript', '--no-save', '--no-check-upgrade'],
    scratch,
  );
  return {
    name: `import ${name} (${ourSize})`,
    baselineName: `cdk8s import (${written(scratch)})`,
    ours,
    baseline,
    target,
  };
}

export const bench: Bench = function* (scratch, flags): Iterable<Row> {
  if (!process.env.CROSSPLANE_DATA) {
    console.error('import is not measured: set CROSSPLANE_DATA to the folder that holds crds/aws');
    return;
  }
  const folder = join(process.env.CROSSPLANE_DATA, 'crds', 'aws');
  const files = readdirSync(folder)
    .sort()
    .map((file) => join(folder, file));
  const namespaced = files.filter((file) => file.includes('.aws.m.upbound.io_'));
  for (const count of [USUAL_KINDS, USUAL_KINDS * 10]) {
    const spread = Array.from(
      { length: count },
      (_, index) => namespaced[Math.floor((index * namespaced.length) / count)],
    );
    yield againstCdk8s(`${count} AWS kinds`, spread, scratch);
  }

  const [all, parsing] = inTurns(
    [() => measureImport([BIN, 'import', folder], scratch), () => measure(['-e', PARSE, folder])],
    5,
  );
  yield {
    name: `import all of AWS (${written(scratch)})`,
    baselineName: 'parsing its YAML',
    ours: all,
    baseline: parsing,
    target: 'CPU at most 2x; 30 MB; 1 GB of memory',
  };
  if (flags.includes('--full')) {
    yield againstCdk8s('all of AWS', files, scratch, 'CPU at most 0.05x');
  }
};
