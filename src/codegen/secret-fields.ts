import { KindDefinition } from '../catalog/definitions';
import { providerOf } from '../catalog/groups';
import { fieldNamesOf, fieldOf, Schema } from '../catalog/schema';

const SECRET_FIELD = /(?:^s|S)ecret(?:Key)?Refs?$/;
/** The fields of a Secret reference that the library fills in from the Secret itself. */
export const SECRET_IDENTITY = ['name', 'namespace'];

/**
 * Whether the generated prop for this field can take a Secret. If the field's schema differs from what the library
 * writes for a Secret, the prop keeps a struct of its own. Otherwise the API server would reject the result, or some of
 * the field's options could not be set.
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
