import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CommandError } from '../command-error';

/** How a run of kubectl ended. */
export interface KubectlResult {
  readonly ok: boolean;
  /** The lines of its standard error, without warnings and log lines. There is at least one if it failed. */
  readonly complaints: readonly string[];
}

const NOISE = /^(Warning:|[IWE]\d{4} \d\d:)/;

/** The user's kubectl, held to one context. */
export class Kubectl {
  /** Settles on the current context if none is given, so that a switch in another terminal cannot mix two clusters. */
  public static async open(context: string | undefined): Promise<Kubectl> {
    if (context !== undefined) {
      return new Kubectl(context);
    }
    let current: string | undefined;
    // This fails in a pod, where kubectl needs no context.
    const { ok } = await new Kubectl(undefined).run(['config', 'current-context'], (line) => (current = line));
    return new Kubectl(ok ? current : undefined);
  }

  private constructor(public readonly context: string | undefined) {}

  /** Hands over the output line by line, since all of it together may be longer than a string can be. */
  public async run(args: readonly string[], onLine: (line: string) => void): Promise<KubectlResult> {
    const flags = this.context === undefined ? [] : [`--context=${this.context}`];
    const child = spawn('kubectl', [...args, ...flags], { stdio: ['ignore', 'pipe', 'pipe'], env: process.env });
    await once(child, 'spawn').catch((error: NodeJS.ErrnoException) => {
      throw new CommandError(
        error.code === 'ENOENT'
          ? 'snapshot reads the cluster through kubectl, which is not on your PATH; install it'
          : `cannot run kubectl: ${error.message}`,
      );
    });
    const errors: string[] = [];
    try {
      const [[code, signal]] = await Promise.all([
        once(child, 'close'),
        eachLine(child.stdout.setEncoding('utf8'), onLine),
        eachLine(child.stderr.setEncoding('utf8'), (line) => errors.push(line)),
      ]);
      const complaints = errors.filter((line) => !NOISE.test(line));
      const ok = code === 0;
      return { ok, complaints: ok || complaints.length ? complaints : [`kubectl ended with ${signal ?? code}`] };
    } finally {
      child.kill();
    }
  }

  /** The error for a run that shows the whole cluster to be out of reach. */
  public failure({ complaints }: KubectlResult): CommandError {
    const cluster = this.context === undefined ? 'the cluster' : `the cluster of context ${this.context}`;
    return new CommandError(`cannot read ${cluster}, so no snapshot was printed. kubectl said:`, [
      ...[...new Set(complaints)].slice(0, 5),
      'Log in or choose another --context, and check that `kubectl get namespaces` works.',
    ]);
  }
}

/** Leaves out blank lines. */
async function eachLine(chunks: AsyncIterable<string>, onLine: (line: string) => void): Promise<void> {
  let unfinished = '';
  const emit = (line: string): void => void (line.trim() && onLine(line.trimEnd()));
  for await (const chunk of chunks) {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    lines.forEach(emit);
  }
  emit(unfinished);
}
