import { hasPlaceholder } from '../../model/manifest';
import { Rule } from '../rule';

export const unservedVersion: Rule = {
  id: 'unserved-version',
  severity: 'error',
  summary: 'An object uses an API version that its definition does not serve.',
  *check(model) {
    for (const object of model.objects) {
      const served = model.catalog.servedVersions(object.group, object.kind);
      if (!served || served.includes(object.version) || hasPlaceholder(object.version)) {
        continue;
      }
      yield {
        objects: [object],
        field: ['apiVersion'],
        outcome: 'rejected',
        message:
          `${object} uses version ${object.version}, which its definition does not serve, ` +
          'so the API server rejects it',
        fix: `use ${served.map((version) => `${object.group}/${version}`).join(' or ')}`,
      };
    }
  },
};
