import type { IConstruct } from 'constructs';

/** A mistake in the app that is found during synth. It reads like a finding, since its stack would show only our code. */
export class Mistake extends Error {
  public constructor(construct: IConstruct, problem: string, fix: string) {
    const path = construct.node.path.replace(/(?<=\/.+)\/Resource$/, '');
    super([`error: ${problem}`, `at:  ${path}`, `fix: ${fix}`].join('\n      '));
    withoutStack(this);
  }
}

/** Has Node print only the message of this error. */
export function withoutStack(error: Error): Error {
  error.stack = error.message;
  return error;
}
