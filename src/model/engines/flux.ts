import { Engine } from './engine';

export const FLUX_PREFIX = 'kustomize.toolkit.fluxcd.io/';

const KEEPING: readonly (readonly [string, string])[] = [['prune', 'disabled'], ['reconcile', 'disabled'], ['ssa', 'ignore']];

export const flux: Engine = {
  name: 'flux',
  keeps: (object) => KEEPING.some(([name, value]) =>
    [object.annotation(FLUX_PREFIX + name), object.label(FLUX_PREFIX + name)].some((written) => written?.toLowerCase() === value)),
  orders: () => false,
};
