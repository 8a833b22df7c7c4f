import { ModelObject } from './model-object';

/** Whether the object stands for something outside the cluster: a managed resource, or a composite one that holds some. */
export function isResource({ role }: ModelObject): boolean {
  return role === 'managed' || role === 'composite';
}
