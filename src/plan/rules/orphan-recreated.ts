import { PlanRule } from './plan-rule';
import { apart, externalNameSetting } from './wording';
import { typeOf } from '../../catalog/groups';
import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { ModelObject } from '../../model/model-object';
import { groupBy } from '../../model/collections/multimap';
import { wrappedBy } from '../../model/views/wrapped';
import { listed } from '../../rules/wording';

export const orphanRecreated: PlanRule = {
  id: 'orphan-recreated',
  severity: 'warning',
  summary:
    'An object that replaces an orphaned one needs its external name, or the provider creates a second resource.',
  *check(comparison) {
    const { before, after, successors, destroyed } = comparison;
    const nameless = groupBy(
      comparison.added.filter((object) => {
        const resource = after.managed(object);
        return resource?.naming === 'provider' && !resource.writtenExternalName && !successors.originOf(object);
      }),
      typeOf,
    );

    for (const object of new Set([...comparison.dropped, ...comparison.deletedWith('managed')])) {
      const old = before.managed(object);
      if (!old || destroyed.has(object) || !old.deletion.hasExternalResource || successors.holdersOf(old).length) {
        continue;
      }
      // One that a cascade deletes while Git still has it comes back as its own successor, without what the provider
      // had saved.
      const comesBack = old.naming === 'provider' && !old.writtenExternalName ? comparison.next(object) : undefined;
      const likely = comesBack ?? successors.renameOf(object);
      const candidates: ModelObject[] = (
        likely ? [likely] : old.writes ? (nameless.get(typeOf(object))?.slice(0, 10) ?? []) : []
      ).filter((candidate) => after.managed(candidate)?.allows('Create'));
      if (!candidates.length) {
        continue;
      }
      const sameName =
        old.externalName !== undefined && after.managed(candidates[0])?.externalName === old.externalName;
      const subject = likely
        ? `${apart(likely, object)} looks like ${object}`
        : `${listed(candidates)} may be ${object}`;
      yield {
        objects: [...new Set([...candidates, object])],
        field: ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION],
        outcome: 'leaked',
        message:
          `${subject} created again, but ` +
          `${sameName ? 'may look in another place or account' : 'does not name its external resource'}: ` +
          'the provider creates a second one, and the first stays with nothing to manage it',
        fix:
          'to take the old one over, give the new object ' +
          `${wrappedBy(old) || sameName ? 'the same target and credentials' : externalNameSetting(old)}`,
      };
    }
  },
};
