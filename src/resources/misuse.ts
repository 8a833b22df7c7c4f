import { type ApiObject, Chart } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { oneLineError } from '../synth/mistake';

/** The error for a mistake in one object. */
export function misuse(object: ApiObject, problem: string): Error {
  return oneLineError(`${object.kind} at ${object.node.path}: ${problem}`);
}

/** The same for an object whose constructor has not run yet. */
export function misuseAt(scope: IConstruct, id: string, kind: string, problem: string): Error {
  return oneLineError(`${kind} at ${scope.node.path ? `${scope.node.path}/` : ''}${id}: ${problem}`);
}

/** cdk8s refuses this too, but names neither the object nor the fix. */
export function checkInChart(scope: IConstruct, id: string, kind: string): void {
  for (let each: IConstruct | undefined = scope; each; each = each.node.scope) {
    if (Chart.isChart(each)) {
      return;
    }
  }
  throw misuseAt(scope, id, kind, 'it is in no chart, so it would not be written: create it under a Chart');
}

/** Refuses a misspelled option, which code that is run without type checking would otherwise lose. */
export function checkOptionNames(owner: string, options: object, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null) {
    throw oneLineError(
      `${owner} was given ${JSON.stringify(options)} as its options, which would be ignored: ` +
        `pass an object with any of ${known.join(', ')}`,
    );
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown) {
    throw oneLineError(`${owner} has no option "${unknown}", so it would be ignored: use one of ${known.join(', ')}`);
  }
}
