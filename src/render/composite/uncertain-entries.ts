import { Task } from './task';
import { RenderingGap } from '../../model/composed';
import { Composition } from '../composition';
import { Outcome } from '../pipeline/pipeline';

/** A function of Go templates or Sprig that compares values. */
const COMPARISON = /(?:^|[\s(|])(?:eq|ne|[lg][te]|has|hasPrefix|hasSuffix|contains|regexMatch|semverCompare)\s/;

/**
 * An outcome has every entry that a template may make. That would hide an edit which puts an existing resource under a
 * condition that we cannot decide, so such an entry is left out, and its loss needs approval.
 */
export function withoutEntriesPutAtRisk({ earlier, pipeline }: Task, outcome: Outcome): Outcome {
  const wasUncertain = earlier?.uncertainEntries;
  if (!outcome.uncertainEntries.length || !wasUncertain || !earlier.composition) {
    return outcome;
  }
  const existing = outcome.uncertainEntries.filter((entry) =>
    earlier.objects.some(({ composed }) => composed?.entry === entry),
  );
  const atRisk = existing.filter((entry) => !wasUncertain.includes(entry));
  if (atRisk.length) {
    const gap = gapOf(
      `the template now makes ${JSON.stringify(atRisk[0])} only for some values or states, which are not known here`,
    );
    const resources = new Map([...outcome.resources].filter(([entry]) => !atRisk.includes(entry)));
    return { ...outcome, resources, gaps: [...outcome.gaps, gap] };
  }
  if (existing.length && losesAComparison(Composition.of(earlier.composition), pipeline.composition)) {
    const gap = gapOf(
      `a comparison in the template is edited, and ${JSON.stringify(existing[0])} is made only for some values or states, which are not known here`,
    );
    return { ...outcome, gaps: [...outcome.gaps, gap] };
  }
  return outcome;
}

function gapOf(reason: string): RenderingGap {
  const remedy =
    'add composite resources with real values to the input; if the condition is on a status, ' +
    'make it true for a resource that is observed already';
  return { reason, remedy };
}

const comparisons = new WeakMap<Composition, ReadonlySet<string>>();

function losesAComparison(was: Composition, is: Composition): boolean {
  return [...comparisonsIn(was)].some((comparison) => !comparisonsIn(is).has(comparison));
}

function comparisonsIn(composition: Composition): ReadonlySet<string> {
  let found = comparisons.get(composition);
  if (!found) {
    const actions = composition.text.split(/\{\{-?|-?\}\}/).filter((part) => COMPARISON.test(part));
    comparisons.set(composition, (found = new Set(actions.map((action) => action.trim().replace(/\s+/g, ' ')))));
  }
  return found;
}
