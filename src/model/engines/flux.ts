import { Engine } from './engine';

export const FLUX_PREFIX = 'kustomize.toolkit.fluxcd.io/';

const KEEPING = [
  [`${FLUX_PREFIX}prune`, 'disabled'],
  [`${FLUX_PREFIX}reconcile`, 'disabled'],
  [`${FLUX_PREFIX}ssa`, 'ignore'],
] as const;

export const flux: Engine = {
  name: 'flux',
  keeps: (object) =>
    KEEPING.some(
      ([key, value]) => object.annotation(key)?.toLowerCase() === value || object.label(key)?.toLowerCase() === value,
    ),
  orders: () => false,
};
