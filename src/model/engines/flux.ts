import { Fields, NO_FIELDS, scalarText } from '../manifest';
import { Engine } from './engine';

export const FLUX_PREFIX = 'kustomize.toolkit.fluxcd.io/';

const KEEPING = [
  { key: `${FLUX_PREFIX}prune`, value: 'disabled' },
  { key: `${FLUX_PREFIX}reconcile`, value: 'disabled' },
  { key: `${FLUX_PREFIX}ssa`, value: 'ignore' },
];

function asksToKeep(entries: Fields): boolean {
  return entries !== NO_FIELDS && KEEPING.some((each) => scalarText(entries[each.key])?.toLowerCase() === each.value);
}

export const flux: Engine = {
  name: 'flux',
  keeps: (object) => asksToKeep(object.annotations) || asksToKeep(object.labels),
  orders: () => false,
};
