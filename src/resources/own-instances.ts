/** Gives a subclass of ApiObject the usual `instanceof`. It would inherit cdk8s' own, which every ApiObject passes. */
export function countOnlyOwnInstances(type: object): void {
  Object.defineProperty(type, Symbol.hasInstance, { value: Function.prototype[Symbol.hasInstance] });
}
