import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { run } from '../../src/cli/program';

export interface CliResult {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** A PATH without Kustomize, kubectl or Helm, so that a test gives the same result on every machine. */
export const NO_PROGRAMS = join(tmpdir(), 'cdk8s-crossplane-no-programs');

/** Runs the command line in this process. */
export async function runCli(
  args: string[],
  options: { stdin?: string | Buffer; cwd?: string; color?: boolean; path?: string } = {},
): Promise<CliResult> {
  const output = { stdout: '', stderr: '' };
  const before = process.cwd();
  const { PATH } = process.env;
  process.chdir(options.cwd ?? before);
  process.env.PATH = options.path ?? PATH;
  try {
    const status = await run(args, {
      color: options.color ?? false,
      interactive: false,
      exitCode: 0,
      stdin: () => Readable.from([Buffer.from(options.stdin ?? '')]),
      out: (text) => (output.stdout += text),
      err: (text) => (output.stderr += text),
    });
    return { status, ...output };
  } finally {
    process.chdir(before);
    process.env.PATH = PATH;
  }
}

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

/** A temporary folder with these files, removed after the test file has run. */
export function folderWith(files: Record<string, string | Buffer>): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'cdk8s-crossplane-')));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
