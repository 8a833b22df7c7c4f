import { Rule } from '../rule';

export const nonTextMetadata: Rule = {
  id: 'non-text-metadata',
  severity: 'error',
  summary: 'Labels and annotations must be strings, so a number or a boolean needs quotes.',
  *check(model) {
    for (const object of model.objects) {
      if (object.role === 'other') {
        continue;
      }
      for (const block of ['labels', 'annotations'] as const) {
        for (const key in object[block]) {
          const value = object[block][key];
          if (typeof value !== 'number' && typeof value !== 'boolean') {
            continue;
          }
          yield {
            objects: [object],
            field: ['metadata', block, key],
            // Kustomize turns annotations into text, which makes a sync wave work. An id may have lost digits by then.
            severity: block === 'labels' || key.startsWith('crossplane.io/') ? 'error' : 'warning',
            outcome: 'rejected',
            message: `${object} has a ${typeof value} as the value of ${key}, so the API server refuses it`,
            fix: 'put the value in quotes',
          };
        }
      }
    }
  },
};
