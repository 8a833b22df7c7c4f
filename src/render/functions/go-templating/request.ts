import { Fields } from '../../../model/manifest';
import { FunctionRequest, ResourceState, State } from '../../function';

/**
 * What a template's dot holds, apart from `input`, which the engine adds.
 * It is the JSON form of a protobuf message, which leaves out empty maps and lists.
 */
export function requestJson({ observed, desired, context, requiredResources }: FunctionRequest): string {
  const required = requiredResourcesJson(requiredResources);
  return JSON.stringify({
    meta: {},
    observed: stateJson(observed),
    desired: stateJson(desired),
    context,
    requiredResources: required,
    extraResources: required,
  });
}

export function requiredResourcesJson(required: FunctionRequest['requiredResources']): Fields | undefined {
  return mapValues(required, (found) => (found.length ? { items: found.map((resource) => ({ resource })) } : {}));
}

function stateJson({ composite, resources }: State): Fields {
  return { composite: resourceJson(composite), resources: mapValues(resources, resourceJson) };
}

function resourceJson({ resource, connectionDetails = {}, ready }: ResourceState): Fields {
  return {
    resource,
    connectionDetails: mapValues(connectionDetails, (value) => value),
    ready: ready === undefined ? undefined : `READY_${ready ? 'TRUE' : 'FALSE'}`,
  };
}

function mapValues<T>(record: Readonly<Record<string, T>>, convert: (value: T) => unknown): Fields | undefined {
  const entries = Object.entries(record);
  return entries.length ? Object.fromEntries(entries.map(([name, value]) => [name, convert(value)])) : undefined;
}
