import { hasPlaceholder } from '../../model/manifest';
import { Rule } from '../rule';
import { quotedWord } from '../wording';

export const invalidDeletionPolicy: Rule = {
  id: 'invalid-deletion-policy',
  severity: 'error',
  summary: '`deletionPolicy` exists only on legacy resources, directly under `spec`, as `Delete` or `Orphan`.',
  *check(model) {
    for (const { object, forProvider } of model.resources) {
      const written = object.spec.deletionPolicy ?? undefined;
      const keep = object.namespaced
        ? 'write spec.managementPolicies: [Observe, Create, Update, LateInitialize]'
        : 'write spec.deletionPolicy: Orphan';
      if (written !== undefined && object.namespaced) {
        yield {
          objects: [object],
          field: ['spec', 'deletionPolicy'],
          outcome: written === 'Delete' ? 'rejected' : 'unprotected',
          message:
            `${object} sets deletionPolicy, which namespaced resources do not have: ` +
            'the API server refuses or drops it, and it protects nothing',
          fix: written === 'Delete' ? 'remove the field' : `remove the field; to keep the external resource, ${keep}`,
        };
      } else if (written !== undefined && written !== 'Delete' && written !== 'Orphan' && !hasPlaceholder(written)) {
        yield {
          objects: [object],
          field: ['spec', 'deletionPolicy'],
          outcome: 'rejected',
          message: `${object} has deletionPolicy ${quotedWord(written)}, so the API server refuses it`,
          fix: 'write Orphan or Delete',
        };
      }
      // Some GCP kinds have a parameter of this name, but Orphan is none of its values.
      if (forProvider.deletionPolicy === 'Orphan') {
        yield {
          objects: [object],
          field: ['spec', 'forProvider', 'deletionPolicy'],
          outcome: 'unprotected',
          message:
            `${object} has deletionPolicy: Orphan under forProvider, where Crossplane does not read it, ` +
            'so it protects nothing',
          fix: `remove it, and ${keep}`,
        };
      }
    }
  },
};
