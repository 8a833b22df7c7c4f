import { Blame, blameOf, faultKeys } from './composed-faults';
import type { RuleViolation } from './violations';
import { groupBy } from '../model/collections/multimap';
import { isSample, Rendering } from '../model/composed';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';

/**
 * Turns what the rules found among samples into one violation for each fault of a Composition. A fault that only some
 * samples have is at most a warning, since no such composite may exist, and it says which values lead to it. So is one
 * of a Composition whose real composites are in the input, because they report it themselves if they have it.
 *
 * @param areEdits whether the violations are about a change, which also reaches composites that are kept elsewhere
 */
export function faultsOfSamples(
  samples: Model,
  violations: readonly RuleViolation[],
  areEdits: boolean = false,
): RuleViolation[] {
  const telling = violations.filter(({ rule, violation }) => {
    // A plan has each sample in both revisions, so samples are told apart by their keys.
    const roots = new Set(violation.objects.filter(isSample).map(({ delivered }) => delivered.key));
    return (
      roots.size === 1 &&
      (violation.severity ?? rule.severity) !== 'note' &&
      blameOf(violation) &&
      isSample((blameOf(violation) as Blame).composite)
    );
  });
  const keys = faultKeys(telling);
  const renderings = groupBy(samples.renderings, ({ composition }) => composition?.key);
  return Array.from(groupBy(telling, (each) => keys.get(each)).values(), (alike) => {
    const [{ rule, violation }] = alike;
    const { composition, pattern } = blameOf(violation) as Blame;
    const failing = new Set(alike.map((each) => (blameOf(each.violation) as Blame).composite));
    const hasEntry = ({ objects }: Rendering): boolean =>
      !pattern || objects.some(({ composed }) => composed?.pattern === pattern);
    const failingKeys = new Set([...failing].map(({ key }) => key));
    const others = (renderings.get(composition.key) ?? []).filter(({ composite }) => !failingKeys.has(composite.key));
    const when = conditionOf(
      [...failing],
      others.map(({ composite }) => composite),
    );
    const isBesideComposites =
      !areEdits && [...failing].every(({ delivered }) => delivered.origin.sample?.besideComposites);
    const isProven = violation.provenOnSamples || (!isBesideComposites && !others.some(hasEntry));
    return {
      rule,
      violation: {
        ...violation,
        message: `${violation.message}${when}`,
        severity: isProven ? violation.severity : 'warning',
      },
    };
  });
}

/** Says what tells some samples from the others: ` (when spec.size is "large")`. Empty if there are no others. */
export function conditionOf(some: readonly ModelObject[], others: readonly ModelObject[]): string {
  const valuesOf = ({ delivered }: ModelObject): ReadonlyMap<string, string> =>
    delivered.origin.sample?.values ?? new Map();
  const describe = (chosen: readonly ModelObject[]): string[] | undefined => {
    const wanted = [...valuesOf(chosen[0]).keys()].map((path) => ({
      path,
      values: new Set(chosen.map((each) => valuesOf(each).get(path))),
    }));
    const clauses: string[] = [];
    let left = others;
    while (left.length) {
      const narrowed = wanted.map(({ path, values }) => left.filter((other) => values.has(valuesOf(other).get(path))));
      const best = narrowed.reduce((least, { length }, index) => (length < narrowed[least].length ? index : least), 0);
      if (!wanted.length || narrowed[best].length === left.length) {
        return undefined;
      }
      clauses.push(`${wanted[best].path} ${[...wanted[best].values].join(' or ')}`);
      left = narrowed[best];
    }
    return clauses;
  };
  const exact = describe(some);
  const clauses = exact ?? describe(some.slice(-1)) ?? [];
  return clauses.length ? ` (${exact ? '' : 'for example '}when ${clauses.join(' and ')})` : '';
}
