import { kindsInUse, restingOn } from './known-versions';
import { hasPlaceholder } from '../../model/manifest';
import { Rule } from '../rule';

export const unservedVersion: Rule = {
  id: 'unserved-version',
  severity: 'error',
  summary: 'An object uses an API version that its definition does not serve.',
  *check(model) {
    for (const [source, objects] of kindsInUse(model)) {
      const served = source.versions.map(({ name }) => name);
      for (const object of objects.filter(({ version }) => !served.includes(version) && !hasPlaceholder(version))) {
        yield restingOn(source, {
          objects: [object],
          field: ['apiVersion'],
          outcome: 'rejected',
          message:
            `${object} uses version ${object.version}, which its definition does not serve, ` +
            'so the API server rejects it',
          fix: `use ${served.map((version) => `${object.group}/${version}`).join(' or ')}`,
        });
      }
    }
  },
};
