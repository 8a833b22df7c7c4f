import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

export const ROOT = join(__dirname, '..');

export interface Cost {
  /** User plus system time of the whole process. */
  readonly cpuSeconds: number;
  /** Undefined where other programs do most of the work. */
  readonly peakMegabytes?: number;
}

/** One line of the table: our cost beside a baseline's, from the same run. */
export interface Row {
  readonly name: string;
  readonly baselineName: string;
  readonly ours: Cost;
  readonly baseline: Cost;
  readonly target?: string;
}

/** What each file in bench exports as `bench`. `scratch` is an empty folder; `flags` are the command's arguments. */
export type Bench = (scratch: string, flags: readonly string[]) => Iterable<Row>;

export interface MeasureOptions {
  /** The median run counts. Default 3. */
  readonly runs?: number;
  readonly cwd?: string;
  /** Exit codes that mean the command did its work. Default 0 only. */
  readonly exitCodes?: readonly number[];
}

const PROBE = `process.on('exit', () => {
  require('node:fs').appendFileSync(__dirname + '/usage', JSON.stringify(process.resourceUsage()) + '\\n');
});`;

/** Measures several Node commands in turns. */
export function measureInTurns(commands: readonly (readonly string[])[], options: MeasureOptions = {}): Cost[] {
  return inTurns(
    commands.map((args) => () => measure(args, options)),
    options.runs,
  );
}

/**
 * The median cost of each. They take turns, so that a slow spell of the machine falls on all of them alike. The cheapest
 * run would be no steadier: a shared machine has rare fast spells, which one side of a ratio may catch.
 */
export function inTurns(measurements: readonly (() => Cost)[], runs = 3): Cost[] {
  const rounds = Array.from({ length: runs }, () => measurements.map((once) => once()));
  return measurements.map(
    (_, index) => rounds.map((round) => round[index]).sort((a, b) => a.cpuSeconds - b.cpuSeconds)[Math.floor(runs / 2)],
  );
}

/** Runs `node ARGS` once, in a fresh process. Node processes that it starts are counted too. */
export function measure(args: readonly string[], options: Omit<MeasureOptions, 'runs'> = {}): Cost {
  const folder = mkdtempSync(join(tmpdir(), 'bench-probe-'));
  try {
    writeFileSync(join(folder, 'probe.js'), PROBE);
    const { status, stderr } = spawnSync(process.execPath, args, {
      cwd: options.cwd ?? ROOT,
      // Extra certificates slow every start of node, which would flatter the ratios.
      env: {
        ...process.env,
        NODE_EXTRA_CA_CERTS: undefined,
        NODE_OPTIONS: `--require ${JSON.stringify(join(folder, 'probe.js'))}`,
      },
      stdio: ['ignore', 'ignore', 'pipe'],
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    if (!(options.exitCodes ?? [0]).includes(status ?? -1)) {
      throw new Error(`node ${args.join(' ')} exited with ${status}:\n${stderr.slice(0, 2000)}`);
    }
    const usages = readFileSync(join(folder, 'usage'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as NodeJS.ResourceUsage);
    return {
      cpuSeconds: usages.reduce((sum, usage) => sum + usage.userCPUTime + usage.systemCPUTime, 0) / 1e6,
      peakMegabytes: Math.max(...usages.map((usage) => usage.maxRSS)) / 1024,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Our command line, for a script. */
export const COMMAND = '"$NODE" "$BIN"';

/** The CPU time of shell commands and of every program that they start, taken in turns. */
export function measureScripts(cwd: string, scripts: readonly string[], { runs = 5, programs = '' } = {}): Cost[] {
  const env = {
    ...process.env,
    PATH: [programs, process.env.PATH].filter(Boolean).join(delimiter),
    NODE: process.execPath,
    BIN: join(ROOT, 'lib/cli/bin.js'),
    NODE_EXTRA_CA_CERTS: undefined,
  };
  const once = (script: string): number => {
    const { status, stdout, stderr } = spawnSync('bash', ['-ec', `{ ${script}; } >/dev/null; times`], {
      cwd,
      env,
      encoding: 'utf8',
    });
    if (status !== 0) {
      throw new Error(`${script} exited with ${status}:\n${stderr.slice(0, 2000)}`);
    }
    const times = Array.from(stdout.matchAll(/(\d+)m([\d.,]+)s/g));
    return times.reduce(
      (sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds.replace(',', '.')),
      0,
    );
  };
  return inTurns(
    scripts.map((script) => () => ({ cpuSeconds: once(script) })),
    runs,
  );
}
