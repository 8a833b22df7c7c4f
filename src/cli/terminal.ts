/** The input and output of a command. Tests pass their own implementation. */
export interface Terminal {
  /** Whether standard output may hold colour. */
  readonly color: boolean;
  /** Whether a person is watching standard error, so that progress is welcome. */
  readonly interactive: boolean;
  /** A command sets 1 when it ran and found faults. */
  exitCode: 0 | 1;
  stdin(): AsyncIterable<Uint8Array>;
  out(text: string): void;
  err(text: string): void;
}

export function processTerminal(): Terminal {
  const { env, stdout, stderr } = process;
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early. The exit code is still valid then.
    if (error.code === 'EPIPE') {
      return;
    }
    stderr.write(`error: cannot write the output: ${error.message}\n`);
    process.exitCode = 2;
  });
  stderr.on('error', () => {});
  return {
    color: Boolean(stdout.isTTY ? stdout.hasColors() : env.FORCE_COLOR && !['0', 'false'].includes(env.FORCE_COLOR)),
    interactive: Boolean(stderr.isTTY),
    exitCode: 0,
    stdin: () => process.stdin,
    out: (text) => void stdout.write(text),
    err: (text) => void stderr.write(text),
  };
}
