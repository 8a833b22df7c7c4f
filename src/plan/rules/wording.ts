import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';
import { Comparison } from '../comparison';

/** A safe sequence, one commit to a line. */
export function commits(lead: string, ...steps: string[]): string[] {
  return [
    `${lead}, letting each commit sync before the next:`,
    ...steps.map((step, position) => `${position + 1}. ${step}`),
  ];
}

/** How to give a new object the external resource of this one. */
export function externalNameSetting(resource: Managed): string {
  const name = resource.externalName;
  return name
    ? `the annotation crossplane.io/external-name: ${name}`
    : `the crossplane.io/external-name that ${resource.object} has in the cluster`;
}

/** `Secret a/b is removed`, or `Secret a/b is deleted with Namespace a`. */
export function going(comparison: Comparison, object: ModelObject): string {
  const root = comparison.deletions.rootOf(object);
  if (root === object && comparison.next(object)) {
    return `${object} may be deleted while it moves from one unit to another`;
  }
  return root === object ? `${object} is removed` : `${object} is deleted with ${root}`;
}

/** The removed object to put back first, then the others, each once. */
export function involved(
  comparison: Comparison,
  object: ModelObject,
  ...others: (readonly ModelObject[])[]
): ModelObject[] {
  return [
    ...new Set([comparison.deletions.rootOf(object), object, ...others.flat()].map((each) => comparison.latest(each))),
  ];
}

/** Names the object, with its API group if the other object would otherwise have the same description. */
export function apart(object: ModelObject, other: ModelObject): string {
  return String(object) === String(other) ? `${object} of ${object.group}` : String(object);
}

/** The verb for one or for many: `agree(users, 'needs', 'need')`. */
export function agree(subjects: readonly unknown[], one: string, many: string): string {
  return subjects.length === 1 ? one : many;
}

export const ORDERING = 'or sync a Delivery beforehand, which makes it safe to do this in one commit';
