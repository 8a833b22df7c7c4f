import { CompositionFunction, FunctionRequest } from '../../../src/render/function';

export function composite(spec: object = {}, status?: object) {
  return { apiVersion: 'example.org/v1', kind: 'XApp', metadata: { name: 'shop' }, spec, ...(status && { status }) };
}

export function ready(resource: object, status: object = {}) {
  return { resource: { ...resource, status: { conditions: [{ type: 'Ready', status: 'True' }], ...status } } };
}

export interface Given {
  readonly xr?: any;
  readonly observed?: any;
  readonly desired?: any;
  readonly context?: any;
  readonly required?: any;
}

/** Runs a function on a frozen request, so that a function that changes what it is given fails. */
export function call(run: CompositionFunction, input: any, given: Given = {}): any {
  const request: FunctionRequest = {
    input,
    observed: { composite: { resource: given.xr ?? composite() }, resources: given.observed ?? {} },
    desired: { composite: { resource: {} }, resources: given.desired ?? {} },
    context: given.context ?? {},
    requiredResources: given.required ?? {},
  };
  return run(deepFreeze(request));
}

function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null) {
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  }
  return value;
}
