import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

export const ROOT = join(__dirname, '..');
/** Long enough for a machine that has downloaded and compiled nothing yet. */
export const INSTALL_TIMEOUT = 20 * 60_000;

export interface Result {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An empty folder outside the repository, removed after the test file has run. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'cdk8s-crossplane-')));
  folders.push(folder);
  return folder;
}

/** Runs a program to its end, whatever its exit code. */
export function attempt(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv = {}): Result {
  const options = { cwd, env: { ...process.env, ...env }, timeout: INSTALL_TIMEOUT, maxBuffer: 2 ** 28 };
  const { status, stdout, stderr, error } = spawnSync(program, args, { ...options, encoding: 'utf8' });
  if ((error as NodeJS.ErrnoException)?.code === 'ENOENT') {
    throw new Error(`this test needs ${program}, which is not on the PATH: install it`);
  }
  if (error) {
    throw error;
  }
  return { status, stdout, stderr };
}

/** Runs a program that has to succeed, and gives what it printed. */
export function run(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv = {}): string {
  const { status, stdout, stderr } = attempt(program, args, cwd, env);
  if (status !== 0) {
    throw new Error(
      `${program} ${args.join(' ')} exited with ${status}:\n${stdout.slice(-4000)}\n${stderr.slice(-4000)}`,
    );
  }
  return stdout;
}

/** The text of every file below a folder, by path. */
export function filesIn(folder: string): Record<string, string> {
  return Object.fromEntries(
    globSync('**', { cwd: folder, dot: true })
      .sort()
      .map((path) => [path, readFileSync(join(folder, path), 'utf8')]),
  );
}
