import { ModelObject } from './model-object';

/** Whether the object is a managed resource, or a composite resource, which may compose some. */
export function isResource({ role }: ModelObject): boolean {
  return role === 'managed' || role === 'composite';
}
