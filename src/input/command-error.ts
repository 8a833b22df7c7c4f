import { getSystemErrorMap } from 'node:util';

/** The command could not run. The program prints the message, with no stack trace, and exits with 2. */
export class CommandError extends Error {}

/** Runs a file operation, and turns a refusal by the system into an error that names the path. */
export function accessing<T>(path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw reason ? new CommandError(`cannot read ${path}: ${reason}`) : error;
  }
}
