import { PlanRule } from './plan-rule';
import { apart, externalNameSetting } from './wording';
import { generationOf, typeOf } from '../../catalog/groups';
import { loreOf } from '../../catalog/lore/kind-lore';
import { groupBy } from '../../model/collections/multimap';
import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';
import { wrappedBy } from '../../model/views/wrapped';
import { Violation } from '../../rules/rule';
import { listed } from '../../rules/wording';
import { Comparison } from '../comparison';

const MOST_CANDIDATES = 10;

export const orphanRecreated: PlanRule = {
  id: 'orphan-recreated',
  severity: 'warning',
  errorIf: 'for a move to the other API generation, or with --live',
  summary:
    'An object that replaces an orphaned one needs its external name, or the provider creates a second resource.',
  *check(comparison) {
    const { before, after, successors, destroyed } = comparison;
    const isNameless = (object: ModelObject): boolean => {
      const resource = after.managed(object);
      return resource?.naming === 'provider' && !resource.externalName;
    };
    const nameless = groupBy(
      comparison.added.filter((object) => isNameless(object) && !successors.originOf(object)),
      typeOf,
    );
    const twinOf = twinFinder(comparison);
    for (const object of new Set([...comparison.dropped, ...comparison.deletedWith('managed')])) {
      const old = before.managed(object);
      if (!old || destroyed.has(object) || !old.deletion.hasExternalResource || successors.holdersOf(old).length) {
        continue;
      }
      // One that a cascade deletes while Git still has it comes back as its own successor, without what the provider
      // had saved.
      const comesBack = old.naming === 'provider' && !old.writtenExternalName ? comparison.next(object) : undefined;
      const likely = comesBack ?? successors.renameOf(object);
      const creates = (candidate: ModelObject): boolean => after.managed(candidate)?.allows('Create') === true;
      const twin = twinOf(object);
      if (twin && isNameless(twin.object) && !hasCreated(comparison, twin)) {
        yield violationOf(old, [twin.object], twin);
      } else if (likely ? creates(likely) : old.writes) {
        const candidates = likely
          ? [likely]
          : (nameless.get(typeOf(object)) ?? []).slice(0, MOST_CANDIDATES).filter(creates);
        if (candidates.length) {
          yield violationOf(old, candidates, likely && after.managed(likely));
        }
      }
    }
    // The same mistake, one commit earlier: the twin is made while the old object is still there.
    for (const { before: old, after: now } of comparison.editedResources) {
      const twin = old.deletion.destroys && !now.deletion.destroys ? twinOf(old.object) : undefined;
      if (twin?.allows('Create') && isNameless(twin.object) && !hasCreated(comparison, twin)) {
        yield violationOf(now, [twin.object], twin);
      }
    }
  },
};

/** Finds the only resource of AFTER with the same kind and name in the other API generation. */
function twinFinder({ after }: Comparison): (object: ModelObject) => Managed | undefined {
  let byName: Map<string, Managed[]> | undefined;
  const keyOf = (object: ModelObject): string => `${typeOf(object)}/${object.name}`;
  return (object) => {
    byName ??= groupBy(after.resources, (each) => (each.naming === 'provider' ? keyOf(each.object) : undefined));
    const twins = byName.get(keyOf(object))?.filter((each) => each.object.group !== object.group) ?? [];
    return twins.length === 1 ? twins[0] : undefined;
  };
}

/** One that could create before this change has an external resource of its own by now. */
function hasCreated(comparison: Comparison, { object }: Managed): boolean {
  const previous = comparison.previous(object);
  return previous !== undefined && comparison.before.managed(previous)?.allows('Create') === true;
}

/** @param heir the candidate, if there is one that is clearly meant to replace the old object */
function violationOf(old: Managed, candidates: readonly ModelObject[], heir: Managed | undefined): Violation {
  const { object } = old;
  const sameName = old.externalName !== undefined && heir?.externalName === old.externalName;
  const subject = heir
    ? `${apart(heir.object, object)} looks like ${object}`
    : `${listed(candidates)} may be ${object}`;
  const when = heir && !heir.allows('Create') ? 'once it may, ' : '';
  return {
    objects: [...new Set([...candidates, object])],
    field: ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION],
    ...(heir && !sameName && isSureToDuplicate(old, heir) && { severity: 'error' }),
    outcome: 'leaked',
    message:
      `${subject} created again, but ` +
      `${sameName ? 'may look in another place or account' : 'does not name its external resource'}: ` +
      `${when}the provider creates a second one, and the first stays with nothing to manage it`,
    fix:
      'to take the old one over, give the new object ' +
      `${wrappedBy(old) || sameName ? 'the same target and credentials' : externalNameSetting(old)}`,
  };
}

/** Within one generation a rename may be meant to start afresh, unless a snapshot shows what would be left behind. */
function isSureToDuplicate(old: Managed, heir: Managed): boolean {
  const isMove = generationOf(old.object.group) !== generationOf(heir.object.group);
  // With the same key, the cloud overwrites the resource or refuses to create it.
  const { key, singleton } = loreOf(old.object).identity ?? {};
  return old.naming === 'provider' && !key && !singleton && (isMove || old.liveExternalName !== undefined);
}
