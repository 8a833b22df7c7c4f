// Usage: npm run bench [-- SUITE... --FLAG...]. With no suite named, all of them run.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Bench, Cost, Row } from './measure';

const SUITES = ['synth', 'import', 'check', 'plan', 'graph', 'compositions', 'repository'];

function format({ name, baselineName, ours, baseline, target }: Row): string {
  const cost = ({ cpuSeconds, peakMegabytes }: Cost): string =>
    `${cpuSeconds.toFixed(2)} s${peakMegabytes ? `, ${peakMegabytes.toFixed(0)} MB` : ''}`;
  const ratio = (left: number, right: number): string => `${(left / right).toPrecision(3)}x`;
  const cpu = ratio(ours.cpuSeconds, baseline.cpuSeconds);
  const memory = ours.peakMegabytes && baseline.peakMegabytes ? ratio(ours.peakMegabytes, baseline.peakMegabytes) : '';
  return `| ${[name, baselineName, cpu, memory, cost(ours), cost(baseline), target ?? ''].join(' | ')} |`;
}

async function main(args: string[]): Promise<void> {
  const flags = args.filter((arg) => arg.startsWith('--'));
  const named = args.filter((arg) => !flags.includes(arg));
  const unknown = named.find((name) => !SUITES.includes(name));
  if (unknown) {
    throw new Error(`no suite "${unknown}": choose from ${SUITES.join(', ')}`);
  }

  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}\n`);
  console.log("| Case | Baseline | CPU | Peak memory | Ours | Baseline's | Target |\n|---|---|---|---|---|---|---|");
  for (const suite of named.length ? named : SUITES) {
    const { bench } = (await import(`./${suite}.ts`)) as { bench: Bench };
    const scratch = mkdtempSync(join(tmpdir(), `bench-${suite}-`));
    try {
      for (const row of bench(scratch, flags)) {
        console.log(format(row));
      }
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }
}

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
