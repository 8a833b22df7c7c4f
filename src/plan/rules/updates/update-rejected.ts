import { memoized, memoizedWeakly } from '../../../catalog/memoized';
import { formatPath } from '../../../model/manifest';
import { knownVersionsOf, restingOn } from '../../../rules/schema/known-versions';
import { brokenRules } from '../../../rules/schema/validation/cel';
import { isWellFormed, walkManifest } from '../../../rules/schema/validation/structure';
import { immutableFieldsOf } from '../../changes/immutable-fields';
import { PlanRule } from '../plan-rule';
import { commits } from '../wording';

/** Few schemas have such a rule, so most edits need no walk. */
const comparesWithOld = memoizedWeakly((schema: object): boolean => JSON.stringify(schema).includes('oldSelf'));

export const updateRejected: PlanRule = {
  id: 'update-rejected',
  severity: 'error',
  summary: 'The API server rejects an edit that breaks a rule of the schema which compares the new value with the old.',
  *check(comparison) {
    const versionsOf = memoized((group: string) =>
      memoized((kind: string) => knownVersionsOf(comparison.after, { group, kind })),
    );
    for (const { before, after } of comparison.edited) {
      // Across versions only the cluster knows how the old value is converted. A sample's values are invented.
      const source = before.version === after.version && !after.origin.sample && versionsOf(after.group)(after.kind);
      const schema = source && source.versions.find(({ name }) => name === after.version)?.schema;
      if (!schema || !comparesWithOld(schema)) {
        continue;
      }
      const walk = walkManifest(schema, after.manifest, before.manifest);
      const reportedElsewhere = immutableFieldsOf(before);
      for (const { field, says } of isWellFormed(walk) ? brokenRules(walk.sites, 'update') : []) {
        const path = formatPath(field);
        if (reportedElsewhere.some((other) => other === path || other.startsWith(`${path}.`))) {
          continue;
        }
        yield restingOn(source, {
          objects: [after],
          field,
          outcome: 'rejected',
          message: `${after} changes ${path || 'its fields'} in a way that its schema forbids, so the API server rejects the update: ${says}`,
          fix: commits(
            'undo the edit; or, to replace it',
            'add a second object with the new value, and move its users over',
            'remove the old object',
          ),
        });
      }
    }
  },
};
