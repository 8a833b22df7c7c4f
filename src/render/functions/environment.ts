import { Fields, fieldsOf } from '../../model/manifest';
import { ENVIRONMENT_KEY } from '../function';

/** The environment that earlier steps passed on. */
export function environmentOf(context: Fields): Fields {
  return fieldsOf(context[ENVIRONMENT_KEY]);
}

/** The environment as the functions pass it on, which is as a Kubernetes object. */
export function asEnvironment(data: Fields): Fields {
  return data.apiVersion || data.kind
    ? data
    : { ...data, apiVersion: 'internal.crossplane.io/v1alpha1', kind: 'Environment' };
}
