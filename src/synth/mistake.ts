import type { IConstruct } from 'constructs';
import { indented } from './finding-text';
import { printable } from '../report/escape';

/** A mistake in the app that is found during synth. It reads like a finding, since its stack would show only our code. */
export class Mistake extends Error {
  public constructor(construct: IConstruct, problem: string, fix: string) {
    super(indented([`error: ${problem}`, `at:  ${pathOf(construct)}`, `fix: ${fix}`]));
    withoutStack(this);
  }
}

/** An error whose message quotes the user's text, such as a construct id, with its control characters escaped. */
export function oneLineError(message: string): Error {
  const error = new Error(printable(message));
  explained.add(error);
  return error;
}

const explained = new WeakSet<Error>();

/** Whether the message of this error says where the fault is and how to fix it. */
export function explainsItself(error: unknown): error is Error {
  return explained.has(error as Error) || /^Validation failed/.test((error as Error)?.message);
}

/** The path by which users know a construct, which leaves out the ApiObject inside it. */
export function pathOf(construct: IConstruct): string {
  return construct.node.path.replace(/(?<=\/.+)\/Resource$/, '');
}

/** Has Node print only the message of this error. */
export function withoutStack(error: Error): Error {
  error.stack = error.message;
  return error;
}
