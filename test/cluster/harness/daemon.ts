import { ChildProcess, spawn } from 'child_process';
import * as fs from 'fs';
import * as net from 'net';
import { Hopeless, waitFor } from './wait';

/** A background program that writes to a log file and cannot outlive this process. */
export class Daemon {
  private readonly child: ChildProcess;
  private readonly exit: Promise<void>;
  private running = true;

  constructor(
    private readonly program: string,
    args: string[],
    private readonly logFile: string,
    env: Record<string, string> = {},
  ) {
    const log = fs.openSync(logFile, 'w');
    // An empty environment keeps out the user's KUBECONFIG and proxies. Rarer collections save a third of the CPU.
    this.child = spawn(program, args, { stdio: ['ignore', log, log], env: { GOGC: '400', ...env } });
    fs.closeSync(log);

    // If this process dies, even by SIGKILL, the pipe closes with no line and the watchdog ends the child.
    const watchdog = spawn('/bin/sh', ['-c', 'read -r line || kill -9 "$0"', String(this.child.pid)], {
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
    });
    this.exit = new Promise((resolve) => {
      watchdog.once('exit', () => resolve());
      this.child.once('close', () => {
        this.running = false;
        watchdog.stdin.end('\n');
      });
      this.child.once('error', (error) => fs.appendFileSync(logFile, error.message));
    });
  }

  get log(): string {
    return fs.readFileSync(this.logFile, 'utf8');
  }

  /** Waits for the probe, and fails with the end of the log if the program exits first. */
  async waitUntil(probe: () => unknown): Promise<void> {
    await waitFor(`${this.program} to start`, () => {
      if (!this.running) {
        throw new Hopeless(`${this.program} exited:\n${this.log.slice(-2000)}`);
      }
      return probe();
    });
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exit;
  }
}

export async function freePort(): Promise<number> {
  const server = net.createServer();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as net.AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}
