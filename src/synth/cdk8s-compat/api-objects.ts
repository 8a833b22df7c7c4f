import { ApiObject } from 'cdk8s';
import { Fields } from '../../model/manifest';

/**
 * Passes everything that an object renders through `change`. The public hooks, resolvers and `Lazy`, run before the
 * user's JSON patches, which could undo them.
 *
 * @returns false if that is impossible, because jsii locks a method that Python, Java or Go overrides
 */
export function afterToJson(object: ApiObject, change: (manifest: Fields) => Fields): boolean {
  const render = object.toJson.bind(object);
  return Reflect.defineProperty(object, 'toJson', {
    value: () => change(render()),
    configurable: true,
    writable: true,
  });
}

/**
 * Overrides the namespace that cdk8s takes from the chart, which its props cannot do when there should be none. A JSON
 * patch or a `Lazy` would correct the manifest, but not what users read from `metadata.namespace`.
 */
export function placeIn(object: ApiObject, namespace: string | undefined): void {
  (object.metadata as { namespace?: string }).namespace = namespace;
}

/** Gives a subclass of ApiObject the usual `instanceof`. It would inherit cdk8s' own, which every ApiObject passes. */
export function countOnlyOwnInstances(type: object): void {
  Object.defineProperty(type, Symbol.hasInstance, { value: Function.prototype[Symbol.hasInstance] });
}
