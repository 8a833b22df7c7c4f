import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, devNull, tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { sha256 } from '../../model/sha256';
import { MAX_BUILD_SECONDS, MAX_FILE_MEGABYTES } from '../limits';
import { GIT_OFFLINE } from '../trees/git';

/** Stands for the temporary folder in a job's arguments. */
export const STAGE = '\0stage';

/**
 * One run of Kustomize or Helm. It gets a temporary folder with copies of just these files, so that it can build any
 * revision, sees none of the entries that we took out, and cannot write to the repository.
 */
export interface Job {
  /** Each is a program and its arguments. The first one that is installed is run. */
  readonly commands: readonly (readonly string[])[];
  /** By path in the temporary folder. */
  readonly files: ReadonlyMap<string, Buffer | string>;
}

export type Outcome =
  | { readonly status: 'built'; readonly output: string }
  | { readonly status: 'failed'; readonly problem: string }
  | { readonly status: 'missing' };

/** A second guard against downloads. No port has this number, so a request fails before it opens a socket. */
const NO_WAY_OUT = 'http://localhost:99999';
const OFFLINE = {
  ...GIT_OFFLINE,
  ...Object.fromEntries(['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'].map((name) => [name, NO_WAY_OUT])),
  NO_PROXY: '',
  no_proxy: '',
  KUBECONFIG: devNull,
};
const LONGEST_PROBLEM = 300;

/** Runs the user's Kustomize and Helm, a few at a time. A job that two units or two revisions share is run once. */
export class Programs {
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private readonly missing = new Set<string>();
  private readonly waiting: (() => void)[] = [];
  private running = 0;
  private finished = 0;

  constructor(private readonly onProgress: (finished: number, total: number) => void = () => {}) {}

  public run(job: Job): Promise<Outcome> {
    const hash = sha256().update(JSON.stringify(job.commands));
    for (const [path, content] of job.files) {
      hash.update(`\0${path}\0${content.length}\0`).update(content);
    }
    const key = hash.digest('base64');
    const outcome = this.outcomes.get(key) ?? this.inTurn(job);
    this.outcomes.set(key, outcome);
    return outcome;
  }

  private async inTurn(job: Job): Promise<Outcome> {
    if (this.running < availableParallelism()) {
      this.running++;
    } else {
      await new Promise<void>((resume) => this.waiting.push(resume));
    }
    try {
      return await this.staged(job);
    } finally {
      this.onProgress(++this.finished, this.outcomes.size);
      const next = this.waiting.shift();
      this.running -= next ? 0 : 1;
      next?.();
    }
  }

  private async staged({ commands, files }: Job): Promise<Outcome> {
    const stage = realpathSync(mkdtempSync(join(tmpdir(), 'cdk8s-crossplane-')));
    try {
      for (const [path, content] of files) {
        mkdirSync(dirname(join(stage, path)), { recursive: true });
        writeFileSync(join(stage, path), content);
      }
      for (const [program, ...args] of commands.filter(([name]) => !this.missing.has(name))) {
        const outcome = await execute(program, args, stage);
        if (outcome.status !== 'missing') {
          return outcome;
        }
        this.missing.add(program);
      }
      return { status: 'missing' };
    } finally {
      rmSync(stage, { recursive: true, force: true });
    }
  }
}

function execute(program: string, args: readonly string[], stage: string): Promise<Outcome> {
  if (args.some((arg) => arg.replaceAll(STAGE, '').includes('\0'))) {
    return Promise.resolve({ status: 'failed', problem: 'a setting holds a NUL character' });
  }
  const options = {
    // Go collects garbage less often with GOGC, which saves a short run much of its time.
    env: { GOGC: '400', ...process.env, ...OFFLINE, HELM_PLUGINS: join(stage, '.no-plugins'), HELM_NAMESPACE: '' },
    maxBuffer: MAX_FILE_MEGABYTES * 2 ** 20,
    timeout: MAX_BUILD_SECONDS * 1000,
  };
  return new Promise((resolve) => {
    const staged = args.map((arg) => arg.replaceAll(STAGE, stage));
    execFile(program, staged, options, (error, output, stderr) => {
      if (!error) {
        resolve({ status: 'built', output });
      } else if (error.code === 'ENOENT') {
        resolve({ status: 'missing' });
      } else {
        const ended = error.killed ? `it ran for more than ${MAX_BUILD_SECONDS} seconds, or printed too much` : '';
        resolve({ status: 'failed', problem: ended || problemIn(stderr, stage) || `it ended with ${error.code}` });
      }
    }).stdin?.end();
  });
}

/** The program's complaint, cut off where it starts to quote a manifest, which may be a Secret. */
function problemIn(stderr: string, stage: string): string {
  const lines = stderr.split('\n').filter((line) => line.trim() && !/^(# Warning|WARNING|level=)/.test(line));
  const start = Math.max(
    0,
    lines.findIndex((line) => /^error/i.test(line)),
  );
  const problem = (lines[start] ?? '')
    .replace(/^error: /i, '')
    .replaceAll(`${stage}${sep}`, '')
    .replace(/(\s\[|map\[|\{"|&?\w+\{|\\n|`).*/, '...');
  return problem.length > LONGEST_PROBLEM ? `...${problem.slice(-LONGEST_PROBLEM)}` : problem;
}
