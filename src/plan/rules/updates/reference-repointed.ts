import { groupBy } from '../../../model/collections/multimap';
import { formatPath } from '../../../model/manifest';
import { isShadowed, Reference, resolvedTargets } from '../../../model/parameters/parameters';
import { resolvedInCluster } from '../../../model/parameters/resolved';
import { sameValue } from '../../../model/parameters/same-value';
import { listed } from '../../../rules/wording';
import { leavesOf } from '../../changes/field-changes';
import { fieldOf, resolvesAlways } from '../../children';
import { Comparison } from '../../comparison';
import { PlanRule } from '../plan-rule';

export const referenceRepointed: PlanRule = {
  id: 'reference-repointed',
  severity: 'warning',
  errorIf: 'with --live',
  summary: 'Pointing a reference at another resource changes nothing, because the provider has already resolved it.',
  *check(comparison) {
    for (const { before, after } of comparison.editedResources) {
      if (
        after.references.length === before.references.length &&
        after.references.every((each, position) => isSameAim(comparison, before.references[position], each))
      ) {
        continue;
      }
      const old = byField(before.references);
      for (const [field, references] of byField(after.references)) {
        const was = old.get(field);
        if (!was || references.some(resolvesAlways) || aimOf(comparison, was) === aimOf(comparison, references)) {
          continue;
        }
        const [{ path, facts }] = references;
        const saved = resolvedInCluster(before, was[0]);
        if (before.inCluster && facts && !saved) {
          continue;
        }
        const written = typeof path.at(-1) === 'number' ? path.slice(0, -1) : path;
        const targets = [...new Set(was.flatMap(resolvedTargets).map(String))].sort();
        yield {
          objects: [after.object],
          field: written,
          ...(saved && { severity: 'error' }),
          outcome: 'ignored',
          message:
            `${after.object} points ${formatPath(written.slice(1))} elsewhere, ` +
            'but the provider saved the value when it first resolved it, ' +
            `and stays with ${listed(targets) || 'the old target'}`,
          fix: `add policy: { resolve: Always } to it, or set ${facts?.valueField ?? 'the value'} directly`,
        };
      }
    }
  },
};

/** A quick test for the usual case, in which a reference and what it leads to are as they were. */
function isSameAim(comparison: Comparison, was: Reference, is: Reference): boolean {
  const [old, current] = [resolvedTargets(was), resolvedTargets(is)];
  return (
    sameValue(was.path, is.path) &&
    sameValue(was.body, is.body) &&
    isShadowed(was) === isShadowed(is) &&
    old.length === current.length &&
    old.every((target, position) => comparison.next(target) === current[position])
  );
}

function byField(references: readonly Reference[]): Map<string, Reference[]> {
  return groupBy(references, (reference) =>
    isShadowed(reference) ? undefined : fieldOf(reference).replace(/\.0(?=\.)/g, ''),
  );
}

/** What a field's references lead to. A target that was handed over to a new object is still the same target. */
function aimOf(comparison: Comparison, references: readonly Reference[]): string {
  const named = references.filter(({ form }) => form === 'name');
  return (named.length ? named : references)
    .flatMap((reference) => {
      const targets = resolvedTargets(reference);
      if (!targets.length) {
        return [`${reference.namespace} ${reference.body.name ?? leavesOf(reference.body.matchLabels).sort()}`];
      }
      return targets.map((target) => {
        const resource = comparison.next(target) ? undefined : comparison.before.managed(target);
        const [heir] = resource && !comparison.destroyed.has(target) ? comparison.successors.holdersOf(resource) : [];
        return (heir?.object ?? target).key;
      });
    })
    .sort()
    .join('\n');
}
