import { FLUX_PREFIX } from './flux';
import { scalarText } from '../manifest';
import { ModelObject } from '../model-object';

const SKIPPING = [
  { key: `${FLUX_PREFIX}ssa`, value: 'ifnotpresent' },
  { key: `${FLUX_PREFIX}ssa`, value: 'ignore' },
  { key: `${FLUX_PREFIX}reconcile`, value: 'disabled' },
  { key: 'kapp.k14s.io/update-strategy', value: 'skip' },
];

/** The annotation or label, as `key: value`, that tells an engine not to apply edits to this object. */
export function settingThatSkipsUpdates({ annotations, labels }: ModelObject): string | undefined {
  const [setting] = SKIPPING.flatMap(({ key, value }) =>
    [annotations[key], labels[key]].flatMap((written) =>
      scalarText(written)?.toLowerCase() === value ? `${key}: ${written}` : [],
    ),
  );
  return setting;
}
