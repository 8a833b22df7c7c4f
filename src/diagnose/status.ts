import { MANAGED_FINALIZER } from '../model/keys';
import { Fields, fieldsOf, listOf, textOf, valueAt } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { hidesText } from '../model/parameters/secrecy';

/** A provider sets it before it creates an external resource, and stops if it later finds no result beside it. */
export const CREATE_PENDING_ANNOTATION = 'crossplane.io/external-create-pending';
/** Errors of steps that a deletion skips, and a write conflict, which the next attempt gets past. */
const NO_OBSTACLE = /^(async )?(create|update) failed|^cannot resolve references|the object has been modified/;
const LONGEST_QUOTE = 600;
/** A colon before a sentence, as in `ExpiredToken: The token has expired`, or a value that is hidden already. */
const NO_VALUE = /: (?=([A-Z][a-z]+|[45]\d\d|cannot|failed|unable|operation|open) )|[:=] ?\(hidden\)/g;

export function deletedAt({ metadata }: ModelObject): string | undefined {
  return textOf(metadata.deletionTimestamp);
}

export function isTerminating(object: ModelObject): boolean {
  return deletedAt(object) !== undefined;
}

export function finalizersOf({ metadata }: ModelObject): string[] {
  return listOf(metadata.finalizers).map(String);
}

/** Whether its provider has to act before it can go. */
export function waitsForProvider(object: ModelObject): boolean {
  return finalizersOf(object).includes(MANAGED_FINALIZER);
}

export function conditionsOf({ manifest }: ModelObject): Fields[] {
  return listOf(valueAt(manifest, 'status', 'conditions')).map(fieldsOf);
}

export function conditionOf(object: ModelObject, type: string): Fields {
  return fieldsOf(conditionsOf(object).find((condition) => condition.type === type));
}

/** The last error of the object's controller, or the empty string. Upjet reports a failed delete in a condition of its own. */
export function lastErrorOf(object: ModelObject): string {
  return errorsOf(object)[0] ?? '';
}

/** The same, unless the error cannot be what blocks a deletion. */
export function errorOf(object: ModelObject): string {
  return errorsOf(object).find((error) => !NO_OBSTACLE.test(error)) ?? '';
}

function errorsOf(object: ModelObject): string[] {
  const [synced, operation] = [conditionOf(object, 'Synced'), conditionOf(object, 'LastAsyncOperation')];
  const failed = [
    ...(synced.status === 'False' ? [synced] : []),
    ...(/(Delete|Destroy)Failure$/.test(String(operation.reason)) ? [operation] : []),
  ];
  return failed.flatMap(({ message }) => textOf(message) ?? []);
}

/** An error without the names and ids that differ from one object to the next. */
export function gistOf(error: string, names: readonly (string | undefined)[]): string {
  const words = error.replace(/"[^"]*"|\([^()]*\)/g, '').match(/[\w./-]+/g) ?? [];
  return words.filter((word) => !/[\d/]/.test(word) && !names.includes(word.replace(/\.$/, ''))).join(' ');
}

/** Whether the provider has written a status since the resource was deleted. A deletion raises the generation. */
export function providerHasReacted(resource: ModelObject): boolean {
  const { observedGeneration } = conditionOf(resource, 'Synced');
  const isCurrent =
    observedGeneration === undefined ? errorOf(resource) !== '' : observedGeneration === resource.metadata.generation;
  return isCurrent || conditionOf(resource, 'Ready').reason === 'Deleting';
}

/** A provider that finds other finalizers beside its own waits for them without a word. */
export function isUnanswered(resource: ModelObject): boolean {
  return isTerminating(resource) && finalizersOf(resource).length === 1 && !providerHasReacted(resource);
}

/** A controller's message, fit for a report. */
export function quoted(message: string): string {
  if (hidesText(message.replace(NO_VALUE, ' '))) {
    return '(a message that may contain a secret; read it with kubectl describe)';
  }
  const line = message.replace(/\s+/g, ' ').trim();
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}...` : line}"`;
}
