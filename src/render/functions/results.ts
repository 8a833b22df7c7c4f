import { CompositionFunction, FunctionFault } from '../function';

/** Thrown where the real function would return a fatal result. */
export class FatalResult extends Error {
  constructor(
    message: string,
    readonly details: Omit<FunctionFault, 'message'> = {},
  ) {
    super(message);
  }

  /** The same fault, with what was being done when it happened. */
  within(activity: string, details: Omit<FunctionFault, 'message'> = {}): FatalResult {
    return new FatalResult(`${activity}: ${this.message}`, { ...details, ...this.details });
  }
}

/** Thrown where the answer cannot be worked out offline. */
export class UnseenResult extends Error {
  constructor(
    reason: string,
    readonly remedy: string,
  ) {
    super(reason);
  }
}

/** Makes a function answer with the results that it throws. */
export function answeringThrownResults(run: CompositionFunction): CompositionFunction {
  return (request) => {
    try {
      return run(request);
    } catch (error) {
      if (error instanceof FatalResult) {
        return { status: 'fatal', message: error.message, ...error.details };
      }
      if (error instanceof UnseenResult) {
        return { status: 'unseen', reason: error.message, remedy: error.remedy };
      }
      throw error;
    }
  };
}

/** A value's type, for a message. */
export function describeType(value: unknown): string {
  if (value === null || value === undefined) {
    return 'null';
  }
  if (typeof value === 'object') {
    return Array.isArray(value) ? 'a list' : 'an object';
  }
  return typeof value === 'bigint' ? 'a number' : `a ${typeof value}`;
}
