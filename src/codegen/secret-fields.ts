import { KindDefinition } from '../catalog/definitions';
import { legacyGroupOf } from '../catalog/groups';
import { fieldNamesOf, fieldOf, listOf, Schema } from '../catalog/schema';

const SECRET_FIELD = /(?:^s|S)ecret(?:Key)?Refs?$/;
/** What a Secret stands for, and so the fields that its shared type replaces. */
export const SECRET_IDENTITY = ['name', 'namespace'];

/**
 * Whether a field names a Secret in the very shape that the owner writes a Secret in. Any other shape keeps a struct of its
 * own, since a Secret would render there as something the API server refuses.
 */
export function takesSecret(owner: KindDefinition, name: string, element: Schema): boolean {
  if (!SECRET_FIELD.test(name) || !fieldOf(element, 'name')) return false;
  if (!fieldNamesOf(element).every((field) => [...SECRET_IDENTITY, 'key', 'optional'].includes(field))) return false;
  const isSql = legacyGroupOf(owner.group).endsWith('.sql.crossplane.io');
  const writesNamespace = !owner.namespaced || (owner.category === 'config' && !isSql);
  return writesNamespace ? fieldOf(element, 'namespace') !== undefined : !listOf(element.required).includes('namespace');
}
