import { KindDefinition } from '../catalog/definitions';
import { providerOf } from '../catalog/groups';
import { fieldNamesOf, fieldOf, Schema } from '../catalog/schema';

const SECRET_FIELD = /(?:^s|S)ecret(?:Key)?Refs?$/;
/** What a Secret stands for, and so the fields that its shared type replaces. */
export const SECRET_IDENTITY = ['name', 'namespace'];

/**
 * Whether a field names a Secret in a shape that the owner can write a Secret in. Any other shape keeps a struct of its
 * own, since a Secret would render there as something the API server refuses, or could not say all that the field can.
 */
export function takesSecret(owner: KindDefinition, name: string, element: Schema): boolean {
  if (!SECRET_FIELD.test(name) || !fieldOf(element, 'name')) {
    return false;
  }
  if (!fieldNamesOf(element).every((field) => [...SECRET_IDENTITY, 'key', 'optional'].includes(field))) {
    return false;
  }
  return fieldOf(element, 'namespace') ? writesNamespace(owner) : owner.namespaced;
}

/** Whether the owner has to be told to leave out the namespace, in a field that takes a Secret. */
export function isLocalSecret(owner: KindDefinition, element: Schema): boolean {
  return writesNamespace(owner) && !fieldOf(element, 'namespace');
}

function writesNamespace({ namespaced, category, group }: KindDefinition): boolean {
  return !namespaced || (category === 'config' && providerOf(group)?.credentialsLookup !== 'local');
}
