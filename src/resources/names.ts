import { nameProblem, namespaceProblem } from '../model/names';
import { oneLineError } from '../synth/mistake';

export { isLiteral, kebabCase, labelValueOf, nameProblem, namespaceProblem, namespacesDiffer } from '../model/names';

/** Throws if the name or namespace of an object defined elsewhere cannot be right. */
export function checkReferencedName(kind: string, name: string, namespace?: string): void {
  const problem = nameProblem(name) ?? namespaceProblem(namespace);
  if (problem) {
    throw oneLineError(`cannot refer to this ${kind}: ${problem}`);
  }
}
