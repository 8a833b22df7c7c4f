import { getSystemErrorMap } from 'node:util';
import { printable } from '../report/escape';

/** The command could not run. The program prints the message, with no stack trace, and exits with 2. */
export class CommandError extends Error {
  /** Only `details` start new lines. A line break in a user's name or value is escaped. */
  constructor(problem: string, details: readonly string[] = []) {
    super([problem, ...details].map(printable).join('\n  '));
  }
}

/** Runs a file operation, and turns a refusal by the system into an error that names the path. */
export function accessing<T>(path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw reason ? new CommandError(`cannot read ${path}: ${reason}`) : error;
  }
}
